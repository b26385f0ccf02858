#include "core/project/assumptions.h"

#include <algorithm>

#include "core/base/words.h"
#include "core/read/formats.h"
#include "core/read/infer.h"

namespace coppice {
namespace {

using namespace reading;

// The choices of each setting are in this order after its "auto".
std::string choiceOf(std::string_view setting, std::size_t place) {
    return std::string(std::ranges::find(readSettings(), setting, &ReadSetting::name)->choices.at(place + 1));
}

}  // namespace

ReadChoices assumedSettings(const std::filesystem::path& file, const ReadChoices& settings, const Job& job) {
    ReadChoices assumed;
    const Settings given(ReadOptions{.settings = settings});
    const auto assume = [&](std::string_view setting, std::size_t place) {
        const auto [entry, isNew] = assumed.emplace(setting, choiceOf(setting, place));
        if (entry->second != choiceOf(setting, place)) entry->second = words("by column");
    };
    const auto look = [&](Source& source) {
        const Header& header = source.header();
        if (const auto place = std::string_view(",;\t| ").find(header.separator); place != std::string_view::npos)
            assume(kSeparatorSetting, place);
        const bool hasNames = !std::ranges::all_of(header.columns, &std::string::empty, &SourceColumn::name);
        assumed.emplace(kHeaderSetting, hasNames ? words("the table's first row") : "none");
        const Inference inference(source, given, job);
        for (std::size_t column = 0; column < header.columns.size(); ++column) {
            const Spelling spelling = inference.guess(column, inference.evidence(column).likelyType(false));
            if (spelling.decimalMark) assume(kDecimalSetting, spelling.decimalMark == '.' ? 0 : 1);
            if (spelling.dateOrder) assume(kDateOrderSetting, static_cast<std::size_t>(*spelling.dateOrder));
        }
    };
    withSource(file, given, look, job);
    std::erase_if(assumed, [&](const auto& entry) { return settings.contains(entry.first); });
    return assumed;
}

Project withSettings(const Project& project, const ReadChoices& settings, const Job& job) {
    ReadOptions options{project.source.options.columns, settings};
    try {
        return withReadOptions(project, options, job);
    } catch (const Error&) {
        if (options.columns.empty()) throw;
    }
    const Project plain = withReadOptions(project, {.settings = settings}, job);
    std::erase_if(options.columns, [&](const auto& entry) { return !plain.schema().find(entry.first); });
    return withReadOptions(project, options, job);
}

std::vector<std::string> identifiersLeftOut(const Project& project) {
    std::vector<std::string> names;
    const auto& choices = project.source.options.columns;
    for (const Attribute& attribute : project.schema().attributes) {
        if (attribute.role != Role::Identifier) continue;
        const auto choice = choices.find(attribute.name);
        if (choice == choices.end() || !choice->second.role) names.push_back(attribute.name);
    }
    return names;
}

}  // namespace coppice
