
#include "core/base/words.h"
#include "core/read/formats.h"
#include "core/read/names.h"
#include "core/read/row_filter.h"
#include "core/read/text.h"
#include "core/read/workbook/worksheet.h"

namespace coppice::reading {
namespace {

// Returns the names of all the sheets.
std::vector<std::string> readSheets(const std::filesystem::path& file, const SheetChooser& choose, const Job& job) {
    std::vector<std::string> names;
    const auto chooseAndList = [&](std::string_view name, bool isHidden) {
        names.emplace_back(name);
        return choose(name, isHidden);
    };
    Package package(file);
    (package.has("content.xml") ? readOds : readXlsx)(package, chooseAndList, job);
    return names;
}

}  // namespace

std::vector<std::string> sheetsOf(const std::filesystem::path& file) {
    return readSheets(file, [](std::string_view, bool) { return nullptr; }, {});
}

std::unique_ptr<Source> openWorkbook(const std::filesystem::path& file, const Settings& settings, const Job& job) {
    // With no choice made, it is the first visible sheet that could be a table, or failing that has any cells.
    struct Candidate {
        std::string name;
        Worksheet cells;
    };
    std::optional<Candidate> best;
    std::optional<Candidate> latest;
    const auto keepBetter = [&] {
        if (latest && (!best || best->cells.isEmpty() || latest->cells.couldBeTable())) best.swap(latest);
        latest.reset();
    };
    const auto choose = [&](std::string_view name, bool isHidden) -> Worksheet* {
        keepBetter();
        const bool isWanted = settings.sheet.empty() ? !isHidden : folded(name) == folded(settings.sheet);
        if (!isWanted || (best && best->cells.couldBeTable())) return nullptr;
        return &latest.emplace(Candidate{std::string(name)}).cells;
    };
    std::vector<std::string> names = readSheets(file, choose, job);
    keepBetter();

    if (names.empty()) refuseDamaged(words("it has no sheets"));
    if (!best || best->cells.isEmpty()) {
        const std::string cause = best                     ? say("The sheet {} is empty.", shown(best->name))
                                  : settings.sheet.empty() ? words("No sheet is visible.")
                                                           : say("There is no sheet named {}.", shown(settings.sheet));
        throw Fault(say("{} The \"sheet\" setting can be {}.", cause, listed(names)), 0, kSheetSetting);
    }
    std::vector<std::string> notes;
    if (std::erase(names, best->name); settings.sheet.empty() && !names.empty()) {
        notes.push_back(
            say("Read the sheet {}. The \"sheet\" setting chooses another: {}.", shown(best->name), listed(names)));
    }
    return tableAmong(std::move(best->cells).rows(std::move(notes), settings), settings);
}

}  // namespace coppice::reading
