#include "core/project/columns_json.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "core/base/words.h"
#include "core/data/hierarchy_limits.h"
#include "core/read/choices.h"
#include "core/read/measurement_cost.h"

namespace coppice {
namespace {

using json::Field;
using json::Lines;

// An object on one line.
class Line {
public:
    void add(std::string_view key, std::string_view entry) { parts_.push_back(fmt::format(R"("{}": {})", key, entry)); }
    void addAny(std::string_view key, std::span<const std::string> texts) {
        if (!texts.empty()) add(key, json::listOf(texts));
    }
    void add(const Ranges& ranges) {
        if (!ranges.breaks.empty()) add("breaks", json::listOf(ranges.breaks));
        addAny("range_names", ranges.names);
    }
    void addMerged(const Attribute& attribute) {
        std::vector<std::string> pairs;
        pairs.reserve(attribute.merged.size());
        for (const auto& [spelling, value] : attribute.merged)
            pairs.push_back(fmt::format("{}: {}", json::quoted(spelling), json::quoted(value)));
        if (!pairs.empty()) add("merged", fmt::format("{{{}}}", fmt::join(pairs, ", ")));
    }
    void addCost(double cost) {
        if (cost > 0) add("cost", fmt::format("{}", cost));
    }
    void addSeparator(char separator) { add("separator", json::quoted({&separator, 1})); }
    std::string close() const { return fmt::format("{{{}}}", fmt::join(parts_, ", ")); }

private:
    std::vector<std::string> parts_;
};

template <typename Choice>
Choice choiceFrom(const Field& field, std::optional<Choice> (*named)(std::string_view)) {
    const auto choice = named(field.text());
    if (!choice) throw Error(say("\"{}\" is no type or role of a column.", field.text()));
    return *choice;
}

std::vector<std::string> anyTexts(const Field& field, const char* key) {
    return field.has(key) ? field[key].texts() : std::vector<std::string>{};
}

Ranges rangesFrom(const Field& column, std::string_view name) {
    Ranges ranges{column.has("breaks") ? column["breaks"].numbers() : std::vector<double>{},
                  anyTexts(column, "range_names")};
    reading::checkRanges(ranges, name);
    return ranges;
}

double measurementCostFrom(const Field& column, std::string_view name) {
    const double cost = column.has("cost") ? column["cost"].number() : 0;
    checkMeasurementCost(cost, name);
    return cost;
}

std::optional<char> separatorFrom(const Field& column) {
    if (!column.has("separator")) return std::nullopt;
    const Field separator = column["separator"];
    if (separator.text().size() != 1) separator.reject(words("one character"));
    return separator.text().front();
}

// A line for the top level, and one for each category.
std::string jsonOf(const Hierarchy& hierarchy, int depth) {
    const Nesting& nesting = hierarchy.nesting();
    Lines block(depth, "[]");
    for (Code code = kTopLevel; code < nesting.size(); ++code) {
        if (!nesting.isCategory(code)) continue;
        std::vector<std::string> members;
        for (Code member = code + 1; member < nesting.end(code); member = nesting.end(member))
            members.push_back(hierarchy.names()[member]);
        Line line;
        if (code != kTopLevel) line.add("category", json::quoted(hierarchy.names()[code]));
        line.add("members", json::listOf(members));
        block.add(line.close());
    }
    return block.close();
}

Hierarchy hierarchyFrom(const Field& field) {
    std::vector<Hierarchy::Link> links;
    for (const Field& line : field.items()) {
        const std::string category = line.has("category") ? line["category"].text() : "";
        for (const Field& member : line["members"].items()) links.push_back({category, member.text()});
    }
    return withinLimits(Hierarchy(links));
}

bool isMadeFrom(const Attribute& attribute, const Hierarchy& hierarchy) {
    const auto& parents = attribute.nesting.parents();
    const auto [own, rest] = std::ranges::mismatch(hierarchy.nesting().parents(), parents);
    return own == hierarchy.nesting().parents().end() &&
           std::count(rest, parents.end(), kTopLevel) == parents.end() - rest &&
           std::equal(hierarchy.names().begin(), hierarchy.names().end(), attribute.values.begin());
}

void addValues(Line& line, const Attribute& attribute, SavedHierarchies& hierarchies) {
    std::span<const std::string> values = attribute.values;
    if (attribute.hasHierarchy()) {
        const std::size_t place = hierarchies.placeOf(attribute);
        line.add("hierarchy", std::to_string(place));
        values = values.subspan(hierarchies[place].names().size());
    }
    line.add("values", json::listOf(values));
    std::vector<std::string> vague;
    vague.reserve(attribute.vagueValues.size());
    for (const Code code : attribute.vagueValues) vague.push_back(attribute.values[code]);
    line.addAny("vague", vague);
}

void readHierarchy(const Field& column, Attribute& attribute, const Hierarchy& hierarchy) {
    if (attribute.type != AttributeType::Nominal) column["hierarchy"].reject(words("given only to a nominal column"));
    attribute.values.insert(attribute.values.begin(), hierarchy.names().begin(), hierarchy.names().end());
    std::vector<Code> parents = hierarchy.nesting().parents();
    parents.resize(attribute.values.size(), kTopLevel);
    attribute.nesting = Nesting(std::move(parents));

    const std::vector<std::string> listed = anyTexts(column, "vague");
    const std::unordered_set<std::string_view> vague(listed.begin(), listed.end());
    for (Code code = 0; code < attribute.nesting.size(); ++code) {
        if (attribute.nesting.isCategory(code) && vague.contains(attribute.values[code]))
            attribute.vagueValues.push_back(code);
    }
    if (attribute.vagueValues.size() != listed.size())
        column["vague"].reject(words("a list of the column's categories"));
}

}  // namespace

SavedHierarchies::SavedHierarchies(const Field& project) {
    if (!project.has("hierarchies")) return;
    std::ranges::transform(project["hierarchies"].items(), std::back_inserter(all_), hierarchyFrom);
}

std::size_t SavedHierarchies::placeOf(const Hierarchy& hierarchy) {
    const auto place = static_cast<std::size_t>(std::ranges::find(all_, hierarchy) - all_.begin());
    if (place == all_.size()) all_.push_back(hierarchy);
    return place;
}

std::size_t SavedHierarchies::placeOf(const Attribute& attribute) {
    const auto found = std::ranges::find_if(all_, [&](const Hierarchy& saved) { return isMadeFrom(attribute, saved); });
    return found != all_.end() ? found - all_.begin() : placeOf(Hierarchy(attribute.values, attribute.nesting));
}

const Hierarchy& SavedHierarchies::at(const Field& place) const {
    if (all_.empty()) place.reject(words("a place in \"hierarchies\", and there are none"));
    return all_[place.integer(0, std::ssize(all_) - 1)];
}

void SavedHierarchies::addTo(Lines& project) const {
    if (all_.empty()) return;
    Lines block(1, "[]");
    for (const Hierarchy& hierarchy : all_) block.add(jsonOf(hierarchy, 2));
    project.add("hierarchies", block.close());
}

std::string jsonOf(const ReadOptions& options, int depth, SavedHierarchies& hierarchies) {
    Lines settings(depth + 1, "{}");
    for (const auto& [name, value] : options.settings) settings.add(name, json::quoted(value));
    Lines columns(depth + 1, "{}");
    for (const auto& [name, choice] : options.columns) {
        Line line;
        if (choice.type) line.add("type", json::quoted(nameOf(*choice.type)));
        if (choice.role) line.add("role", json::quoted(nameOf(*choice.role)));
        if (!choice.hierarchy.empty()) line.add("hierarchy", std::to_string(hierarchies.placeOf(choice.hierarchy)));
        if (!choice.clusteredOn.empty()) line.add("clustered_on", json::quoted(choice.clusteredOn));
        line.addAny("order", choice.order);
        line.add(choice.ranges);
        line.addCost(choice.cost);
        if (choice.isPartial) line.add("partial", "true");
        if (choice.separator) line.addSeparator(*choice.separator);
        columns.add(name, line.close());
    }
    return Lines(depth, "{}").add("settings", settings.close()).add("columns", columns.close()).close();
}

ReadOptions readOptionsFrom(const Field& field, const SavedHierarchies& hierarchies) {
    ReadOptions options;
    for (const auto& [name, value] : field["settings"].members()) options.settings[name] = value.text();
    for (const auto& [name, column] : field["columns"].members()) {
        ColumnChoice& choice = options.columns[name];
        if (column.has("type")) choice.type = choiceFrom(column["type"], attributeTypeNamed);
        if (column.has("role")) choice.role = choiceFrom(column["role"], roleNamed);
        if (column.has("hierarchy")) choice.hierarchy = hierarchies.at(column["hierarchy"]);
        if (column.has("clustered_on")) choice.clusteredOn = column["clustered_on"].text();
        choice.order = anyTexts(column, "order");
        choice.ranges = rangesFrom(column, name);
        choice.cost = measurementCostFrom(column, name);
        choice.separator = separatorFrom(column);
        choice.isPartial = column.flag("partial");
    }
    return options;
}

std::string jsonOf(const Schema& schema, int depth, SavedHierarchies& hierarchies) {
    Lines columns(depth, "[]");
    for (const Attribute& attribute : schema.attributes) {
        Line line;
        line.add("name", json::quoted(attribute.name));
        line.add("type", json::quoted(nameOf(attribute.type)));
        line.add("role", json::quoted(nameOf(attribute.role)));
        // The values of other columns may be private, and the model has no use for them.
        if (!attribute.isNumber() && (attribute.role == Role::Input || attribute.role == Role::Target))
            addValues(line, attribute, hierarchies);
        line.add(attribute.ranges);
        line.addCost(attribute.cost);
        line.addMerged(attribute);
        if (attribute.isPartial) line.add("partial", "true");
        if (!attribute.unit.empty()) line.add("unit", json::quoted(attribute.unit));
        if (attribute.isSet()) line.addSeparator(attribute.separator);
        columns.add(line.close());
    }
    return columns.close();
}

Schema schemaFrom(const Field& columns, const SavedHierarchies& hierarchies) {
    Schema schema;
    for (const Field& column : columns.items()) {
        Attribute attribute{column["name"].text(), choiceFrom(column["type"], attributeTypeNamed),
                            choiceFrom(column["role"], roleNamed)};
        if (attribute.isNumber()) {
            attribute.ranges = rangesFrom(column, attribute.name);
            if (column.has("unit")) attribute.unit = column["unit"].text();
        } else {
            attribute.values = anyTexts(column, "values");
        }
        if (column.has("merged")) {
            for (const auto& [spelling, value] : column["merged"].members())
                attribute.merged.emplace_back(spelling, value.text());
        }
        if (column.has("hierarchy")) readHierarchy(column, attribute, hierarchies.at(column["hierarchy"]));
        attribute.cost = measurementCostFrom(column, attribute.name);
        attribute.isPartial = attribute.isNominal() && column.flag("partial");
        attribute.separator = separatorFrom(column).value_or(attribute.separator);
        if (attribute.role == Role::Target && schema.withRole(Role::Target))
            columns.reject(words("a list with one target"));
        schema.attributes.push_back(std::move(attribute));
    }
    if (!schema.predictsNumber() && schema.classCount() == 0) throw Error(words("The target has no classes."));
    return schema;
}

}  // namespace coppice
