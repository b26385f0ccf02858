#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/data/nesting.h"

namespace coppice {

// A date is held as seconds since 1970-01-01 00:00, in no time zone, and a time of day as seconds since midnight.
enum class AttributeType { Numeric, Date, Time, Nominal, Ordered, Set };

enum class Role { Input, Target, Weight, Identifier, Ignored };

// The only thresholds that may be learned for an attribute. Range i holds the numbers up to breaks[i], inclusive.
struct Ranges {
    std::vector<double> breaks;      // ascending and finite
    std::vector<std::string> names;  // none, or one more than there are breaks

    bool operator==(const Ranges&) const = default;
};

struct Attribute {
    std::string name;
    AttributeType type = AttributeType::Numeric;
    Role role = Role::Input;
    // Nominal: as declared, else in order of first appearance; with a hierarchy, its categories too, in its order.
    // Ordered: lowest first. Set: the items.
    std::vector<std::string> values;
    Nesting nesting;                // of the values, if they have a hierarchy
    std::vector<Code> vagueValues;  // the categories that some case carries as its value, ascending
    Ranges ranges;
    double cost = 0;       // of finding out its value for one case, which CLS weighs against mistakes
    char separator = ';';  // between a set's items
    std::string unit;      // that its numbers were written with
    // Other spellings, each with the value that it counts as. None of them is among the values.
    std::vector<std::pair<std::string, std::string>> merged;
    bool isPartial = false;  // its cells are read as partial values where they look like them

    // A cell holds a code, a number or a set of codes.
    bool isNominal() const { return type == AttributeType::Nominal || type == AttributeType::Ordered; }
    bool isNumber() const { return !isNominal() && !isSet(); }
    bool isSet() const { return type == AttributeType::Set; }

    bool hasHierarchy() const { return !nesting.empty(); }
    // Whether its tests are RunTests, not GroupTests.
    bool hasRuns() const { return hasHierarchy() || type == AttributeType::Ordered; }
    bool operator==(const Attribute&) const = default;
};

struct Schema {
    std::vector<Attribute> attributes;

    int size() const { return static_cast<int>(attributes.size()); }
    const Attribute& operator[](int attribute) const { return attributes[attribute]; }
    std::optional<int> find(std::string_view name) const;
    std::optional<int> withRole(Role role) const;
    std::vector<int> inputs() const;

    // Throws Error unless there is a target of classes or of numbers.
    int target() const;
    bool predictsNumber() const;
    // These throw Error unless it is one of classes.
    int classTarget() const;
    const std::vector<std::string>& classes() const { return attributes[classTarget()].values; }
    int classCount() const { return static_cast<int>(classes().size()); }

    bool operator==(const Schema&) const = default;
};

// The words used in project files and on the command line.
std::string_view nameOf(AttributeType type);
std::string_view nameOf(Role role);
std::optional<AttributeType> attributeTypeNamed(std::string_view name);
std::optional<Role> roleNamed(std::string_view name);

}  // namespace coppice
