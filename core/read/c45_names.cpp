#include "core/read/c45_names.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "core/base/words.h"
#include "core/data/value_text.h"
#include "core/read/c45_text.h"
#include "core/read/lines.h"
#include "core/read/numbers.h"
#include "core/read/text.h"

namespace coppice::reading {
namespace {

using End = C45Text::End;
using Place = C45Text::Place;

constexpr std::size_t kMaxNamesBytes = std::size_t{64} << 20;

// "name: a, b." or, for the classes, "a, b."
struct Entry {
    std::size_t line = 0;
    std::string name;
    std::vector<std::string> items;
    bool isFormula = false;
};

Entry takeEntry(C45Text& text) {
    Entry entry{text.line()};
    const std::string_view first = text.word(Place::Name).text();
    const bool isNamed = text.lastEnd() == End::Colon;
    if (isNamed) entry.name = first;
    entry.items.emplace_back(isNamed ? text.word(Place::Declaration).text() : first);
    entry.isFormula = isNamed && entry.items.front().starts_with('=');
    while (entry.isFormula && text.lastEnd() != End::Stop && !text.atEnd()) text.word(Place::Declaration);
    while (text.lastEnd() == End::Comma) entry.items.emplace_back(text.word(Place::Declaration).text());
    std::erase(entry.items, std::string());
    return entry;
}

std::vector<Entry> entriesOf(const std::filesystem::path& file, const std::string& encoding) {
    Lines lines(file, encoding);
    if (lines.atEnd()) throw Fault(words("The file is empty."));
    std::string all;
    for (std::size_t line = 1; !lines.atEnd(); ++line) {
        appendC45Line(all, lines.next(line));
        if (all.size() > kMaxNamesBytes) throw Fault(words("The file is larger than the limit of 64 MB."));
    }
    normalise(all);
    std::vector<Entry> entries;
    for (C45Text text(all); !text.atEnd();) {
        Entry entry = takeEntry(text);
        if (!entry.name.empty() || !entry.items.empty()) entries.push_back(std::move(entry));
        if (entries.size() > kMaxColumns) throw Fault(say("The limit is {} columns.", kMaxColumns), text.line());
    }
    return entries;
}

// The column, if the entry gives a keyword in place of a list of values.
std::optional<SourceColumn> keywordColumn(const Entry& entry) {
    if (entry.items.size() != 1) return std::nullopt;
    const std::string_view word = entry.items.front();
    SourceColumn column{entry.name, AttributeType::Nominal};
    if (isKeyword(word, "continuous")) {
        column.type = AttributeType::Numeric;
        if (entry.name == "case weight") column.role = Role::Weight;
    } else if (isKeyword(word, "date") || isKeyword(word, "timestamp")) {
        column.type = AttributeType::Date;
    } else if (isKeyword(word, "time")) {
        column.type = AttributeType::Time;
    } else if (isKeyword(word, "label")) {
        column.role = Role::Identifier;
    } else if (isKeyword(word, "ignore")) {
        column.type.reset();
        column.role = Role::Ignored;
    } else if (!isKeyword(word.substr(0, word.find(' ')), "discrete")) {
        return std::nullopt;
    }
    return column;
}

bool isProse(std::span<const Entry> entries) {
    const auto declares = [](const Entry& entry) {
        return !entry.name.empty() && (entry.items.size() > 1 || entry.isFormula || keywordColumn(entry));
    };
    return entries.empty() || 2 * std::ranges::count_if(entries.subspan(1), declares) < std::ssize(entries);
}

SourceColumn listColumn(const std::string& name, std::vector<std::string> values) {
    SourceColumn column{name, AttributeType::Nominal};
    if (std::string_view first = values.front(); takePrefix(first, "[ordered]")) {
        column.type = AttributeType::Ordered;
        values.front() = std::string(trimmed(first));
        std::erase(values, std::string());
    }
    column.values = std::move(values);
    return column;
}

bool isSelection(const Entry& entry) {
    return entry.name == "attributes excluded" || entry.name == "attributes included";
}

void declare(const Entry& entry, Header& header) {
    if (entry.name.empty() || entry.items.empty()) {
        throw Fault(say("{} is not a declaration such as \"age: continuous.\" or \"size: small, large.\" Put a "
                        "backslash before a full stop that is part of a name.",
                        shown(entry.name.empty() ? entry.items.front() : entry.name)),
                    entry.line);
    }
    if (entry.isFormula) {
        header.notes.push_back(say("{} is left out, as it is defined by a formula.", shown(entry.name)));
    } else if (!isSelection(entry)) {
        auto column = keywordColumn(entry);
        header.columns.push_back(column ? std::move(*column) : listColumn(entry.name, entry.items));
    }
}

void select(const Entry& entry, Header& header) {
    const std::unordered_set<std::string_view> named(entry.items.begin(), entry.items.end());
    for (SourceColumn& column : header.columns) {
        if (!column.role && named.contains(column.name) == entry.name.ends_with("excluded"))
            column.role = Role::Ignored;
    }
}

void cutIntoClasses(const Entry& entry, C45Names& names) {
    SourceColumn& target = names.header.columns[names.target];
    std::vector<std::string> classes;
    for (const std::string& item : entry.items) {
        const auto threshold = readNumber(item).value_or(WrittenNumber()).withPoint;
        if (target.type != AttributeType::Numeric || !threshold ||
            (!classes.empty() && *threshold <= names.thresholds.back())) {
            throw Fault(words("The target's thresholds must be rising numbers, and the target continuous."),
                        entry.line);
        }
        classes.push_back(classes.empty() ? fmt::format("up to {}", numberText(*threshold))
                                          : fmt::format("over {} up to {}", numberText(names.thresholds.back()),
                                                        numberText(*threshold)));
        names.thresholds.push_back(*threshold);
    }
    classes.push_back(fmt::format("over {}", numberText(names.thresholds.back())));
    target = listColumn(target.name, std::move(classes));
}

// The first entry lists the classes, which are then the last column, or it names the attribute that holds them.
void findTarget(const Entry& first, C45Names& names) {
    auto& columns = names.header.columns;
    if (first.name.empty() && first.items.size() > 1) {
        columns.push_back(listColumn("class", first.items));
        names.target = columns.size() - 1;
    } else {
        const std::string& name = first.name.empty() ? first.items.front() : first.name;
        names.target = std::ranges::find(columns, name, &SourceColumn::name) - columns.begin();
        if (names.target == columns.size()) {
            throw Fault(
                say("The first entry must list the classes or name a column of the data, and {} is none.", shown(name)),
                first.line);
        }
        if (!first.name.empty() && !first.items.empty()) cutIntoClasses(first, names);
    }
    columns[names.target].role = Role::Target;
}

}  // namespace

std::optional<C45Names> readC45Names(const std::filesystem::path& file, const std::string& encoding) {
    const std::vector<Entry> entries = entriesOf(file, encoding);

    if (isProse(entries)) return std::nullopt;
    C45Names names;
    for (const Entry& entry : std::span(entries).subspan(1)) declare(entry, names.header);
    findTarget(entries.front(), names);
    if (const auto selection = std::ranges::find_if(entries, isSelection); selection != entries.end()) {
        select(*selection, names.header);
    }
    return names;
}

}  // namespace coppice::reading
