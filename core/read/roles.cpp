#include "core/read/roles.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/words.h"
#include "core/data/count_text.h"
#include "core/read/lookalikes.h"
#include "core/read/text.h"

namespace coppice::reading {
namespace {

// In fewer rows, an ordinary attribute can easily differ in each.
constexpr Row kLeastRowsForIdentifier = 8;

bool isRowNumber(const Attribute& attribute, const Column& column) {
    const auto numbers = column.numbers();
    if (attribute.type != AttributeType::Numeric || (numbers.front() != 0 && numbers.front() != 1)) return false;
    return std::ranges::adjacent_find(numbers, [](double one, double next) { return next != one + 1; }) ==
           numbers.end();
}

bool isIdentifier(const Attribute& attribute, const Column& column) {
    const auto& values = attribute.values;
    if (10 * values.size() < 9 * column.size()) return false;

    std::vector<bool> seen(values.size());
    std::size_t known = 0;
    for (const Code code : column.codes()) {
        if (code == kUnknownCode) continue;
        if (seen[code]) return false;
        seen[code] = true;
        ++known;
    }
    return 10 * known >= 9 * column.size();
}

std::string identifierNote(const Attribute& about, bool isUsed) {
    const std::string name = shown(about.name);
    if (about.isNominal()) {
        return isUsed ? say("{} differs in every row and looks like an identifier, but is used, as there is no other "
                            "input.",
                            name)
                      : say("{} differs in every row and looks like an identifier, so it is not used.", name);
    }
    return isUsed
               ? say("{} counts up by one and looks like a row number, but is used, as there is no other input.", name)
               : say("{} counts up by one and looks like a row number, so it is not used.", name);
}

void remarkOnClasses(const Table& table, int target, std::vector<std::string>& notes) {
    const Attribute& about = table.schema()[target];
    const auto codes = table.column(target).codes();
    const std::size_t unknown = table.column(target).countUnknown();
    if (unknown > 0) {
        const std::string count = groupedText(unknown);
        notes.push_back(
            about.isNumber()
                ? sayFor(unknown, "{} row has no value in {} and is left out of learning.",
                         "{} rows have no value in {} and are left out of learning.", count, shown(about.name))
                : sayFor(unknown, "{} row has no class in {} and is left out of learning.",
                         "{} rows have no class in {} and are left out of learning.", count, shown(about.name)));
    }
    const auto isKnown = [](Code code) { return code != kUnknownCode; };
    const auto first = std::ranges::find_if(codes, isKnown);
    if (first != codes.end() &&
        std::ranges::none_of(codes, [&](Code code) { return isKnown(code) && code != *first; })) {
        notes.push_back(
            say("The data has only one class, {}, so there is nothing to tell apart.", shown(about.values[*first])));
    }
}

void remarkOnLookalikes(const Attribute& attribute, std::vector<std::string>& notes) {
    const auto groups = lookalikes(attribute);
    if (groups.empty()) return;
    // Not translated: the window recognises this note by how it ends.
    notes.push_back(fmt::format("In {}, {} and {} {}", shown(attribute.name), shown(attribute.values[groups[0][0]]),
                                shown(attribute.values[groups[0][1]]), kLookalikesEnding));
}

}  // namespace

void markIdentifiers(Schema& schema, std::span<const Column> columns, const std::vector<bool>& open,
                     std::vector<std::string>& notes) {
    if (columns.empty() || columns.front().size() < kLeastRowsForIdentifier) return;
    const std::vector<int> inputs = schema.inputs();
    std::vector<int> found;
    for (const int input : inputs) {
        const Attribute& about = schema[input];
        const auto test = about.isNominal() ? isIdentifier : isRowNumber;
        if (open[input] && test(about, columns[input])) found.push_back(input);
    }
    if (found.empty()) return;

    // Something must be left to learn from. The last input is the least likely to be a mere label.
    const int spared = found.size() == inputs.size() ? found.back() : -1;
    for (const int input : found) {
        Attribute& about = schema.attributes[input];
        if (input != spared) about.role = Role::Identifier;
        notes.push_back(identifierNote(about, input == spared));
    }
}

void addRemarks(const Table& table, std::vector<std::string>& notes) {
    for (int attribute = 0; attribute < table.schema().size(); ++attribute) {
        const Attribute& about = table.schema()[attribute];
        if (about.role == Role::Target) remarkOnClasses(table, attribute, notes);
        if (about.role == Role::Target || about.role == Role::Input) remarkOnLookalikes(about, notes);
    }
}

}  // namespace coppice::reading
