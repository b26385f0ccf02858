#include "core/read/formats.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/base/words.h"
#include "core/read/database/address.h"
#include "core/read/text.h"

namespace coppice {
namespace reading {
namespace {

struct Ending {
    std::string_view text;
    Format format;
};

constexpr std::array<Ending, 16> kEndings{{{"csv", Format::Csv},
                                           {"tsv", Format::Csv},
                                           {"txt", Format::Csv},
                                           {"xlsx", Format::Workbook},
                                           {"xlsm", Format::Workbook},
                                           {"ods", Format::Workbook},
                                           {"arff", Format::Arff},
                                           {"names", Format::C45},
                                           {"data", Format::C45},
                                           {"test", Format::C45},
                                           {"cases", Format::C45},
                                           {"tab", Format::Orange},
                                           {"sqlite", Format::Sqlite},
                                           {"sqlite3", Format::Sqlite},
                                           {"db", Format::Sqlite},
                                           {"db3", Format::Sqlite}}};

std::string endingOf(const std::filesystem::path& file) {
    return folded(file.extension().string()).erase(0, 1);
}

void refuseUnreadable(const std::filesystem::path& file, Format format, const Settings& settings) {
    const bool isDatabase = format == Format::Sqlite || format == Format::Server;
    if (!isDatabase && (!settings.query.empty() || settings.sampleRows || settings.sampleShare)) {
        throw Fault(words("\"query\" and \"sample\" are for a database, and this is not one."));
    }
    if (format != Format::Csv) return;
    const std::string ending = endingOf(file);
    if (ending == "xls" || ending == "xlsb")
        throw Fault(words("This kind of workbook cannot be read. Save it as xlsx."));
    if (ending == "coppice") throw Fault(words("This is a project, not a file of cases."));
}

std::unique_ptr<Source> openSource(const std::filesystem::path& file, const Settings& settings, const Job& job) {
    const Format format = formatOf(file);
    refuseUnreadable(file, format, settings);
    if (format == Format::Csv || format == Format::Orange) return openCsv(file, settings);
    if (format == Format::Arff) return openArff(file, settings);
    if (format == Format::C45) return openC45(file, settings);

    return format == Format::Workbook ? openWorkbook(file, settings, job) : openDatabase(file, settings, job);
}

std::string shownName(const std::filesystem::path& file) {
    if (isServerAddress(file)) return "PostgreSQL";
    return (file.has_filename() ? file.filename() : file).string();
}

}  // namespace

Format formatOf(const std::filesystem::path& file) {
    if (isServerAddress(file)) return Format::Server;
    const auto* ending = std::ranges::find(kEndings, endingOf(file), &Ending::text);
    return ending == kEndings.end() ? Format::Csv : ending->format;
}

std::filesystem::path beside(const std::filesystem::path& file, std::string ending) {
    const auto small = std::filesystem::path(file).replace_extension(ending);
    for (char& letter : ending) letter = isLetter(letter) ? static_cast<char>(letter & ~0x20) : letter;
    const auto capital = std::filesystem::path(file).replace_extension(ending);
    std::error_code absent;
    return !exists(small, absent) && exists(capital, absent) ? capital : small;
}

std::filesystem::path casesFileOf(const std::filesystem::path& file) {
    return !isServerAddress(file) && endingOf(file) == "names" ? beside(file, ".data") : file;
}

std::string messageOf(const Fault& fault, std::string_view name) {
    return fault.line == 0 ? fmt::format("{}: {}", name, fault.what())
                           : say("{}, line {}: {}", name, fault.line, fault.what());
}

void reportingFaults(const std::filesystem::path& file, const std::function<void()>& work) {
    try {
        work();
    } catch (const Fault& fault) {
        if (fault.setting.empty()) throw Error(messageOf(fault, shownName(file)));
        throw NeedsSetting(messageOf(fault, shownName(file)), fault.setting);
    } catch (const std::bad_alloc&) {
        throw Error(say("{}: There is not enough memory to read this file.", shownName(file)));
    }
}

void withSource(const std::filesystem::path& file, const Settings& settings, const std::function<void(Source&)>& use,
                const Job& job) {
    const std::filesystem::path cases = casesFileOf(file);
    reportingFaults(cases, [&] { use(*openSource(cases, settings, job)); });
}

}  // namespace reading

std::vector<std::string_view> dataFileEndings() {
    std::vector<std::string_view> endings(reading::kEndings.size());
    std::ranges::transform(reading::kEndings, endings.begin(), &reading::Ending::text);
    return endings;
}

}  // namespace coppice
