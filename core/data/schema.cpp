#include "core/data/schema.h"

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/base/words.h"

namespace coppice {
namespace {

constexpr std::array<std::string_view, 6> kTypeNames{"numeric", "date", "time", "nominal", "ordered", "set"};
constexpr std::array<std::string_view, 5> kRoleNames{"input", "target", "weight", "identifier", "ignored"};

template <typename Place, typename Range, typename Value, typename Projection = std::identity>
std::optional<Place> placeOf(const Range& range, const Value& value, Projection projection = {}) {
    const auto found = std::ranges::find(range, value, projection);
    if (found == range.end()) return std::nullopt;
    return static_cast<Place>(found - range.begin());
}

}  // namespace

std::optional<int> Schema::find(std::string_view name) const {
    return placeOf<int>(attributes, name, &Attribute::name);
}

std::optional<int> Schema::withRole(Role role) const {
    return placeOf<int>(attributes, role, &Attribute::role);
}

std::vector<int> Schema::inputs() const {
    std::vector<int> found;
    for (int attribute = 0; attribute < size(); ++attribute) {
        if (attributes[attribute].role == Role::Input) found.push_back(attribute);
    }
    return found;
}

int Schema::target() const {
    const auto found = withRole(Role::Target);
    if (!found) throw Error(words("No column is chosen as the one to predict."));
    if (const Attribute& about = attributes[*found]; !about.isNominal() && about.type != AttributeType::Numeric) {
        if (about.isSet())
            throw Error(
                say("\"{}\" holds sets of items. Choose a column of classes or of numbers to predict.", about.name));
        throw Error(
            about.type == AttributeType::Time
                ? say("\"{}\" holds times of day. Choose a column of classes or of numbers to predict.", about.name)
                : say("\"{}\" holds dates. Choose a column of classes or of numbers to predict.", about.name));
    }
    return *found;
}

bool Schema::predictsNumber() const {
    const auto found = withRole(Role::Target);
    return found && attributes[*found].type == AttributeType::Numeric;
}

int Schema::classTarget() const {
    const int found = target();
    if (attributes[found].isNominal()) return found;
    throw Error(say("This needs classes, and \"{}\" holds numbers.", attributes[found].name));
}

std::string_view nameOf(AttributeType type) {
    return kTypeNames.at(static_cast<std::size_t>(type));
}

std::string_view nameOf(Role role) {
    return kRoleNames.at(static_cast<std::size_t>(role));
}

std::optional<AttributeType> attributeTypeNamed(std::string_view name) {
    return placeOf<AttributeType>(kTypeNames, name);
}

std::optional<Role> roleNamed(std::string_view name) {
    return placeOf<Role>(kRoleNames, name);
}

}  // namespace coppice
