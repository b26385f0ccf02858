#include "core/project/json.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/words.h"

namespace coppice::json {

std::string quoted(std::string_view text) {
    return Value(text).dump(-1, ' ', false, Value::error_handler_t::replace);
}

std::string listOf(std::span<const std::string> texts) {
    std::string list = "[";
    for (const std::string& text : texts) list += (list.size() > 1 ? ", " : "") + json::quoted(text);
    return list + ']';
}

std::string listOf(std::span<const double> numbers) {
    return fmt::format("[{}]", fmt::join(numbers, ", "));
}

Lines& Lines::add(std::string_view entry) {
    text_.append(text_.size() > 1 ? ",\n" : "\n").append(2 * (depth_ + 1), ' ').append(entry);
    return *this;
}

Lines& Lines::add(std::string_view key, std::string_view entry) {
    add(json::quoted(key));
    text_.append(": ").append(entry);
    return *this;
}

std::string Lines::close() {
    if (text_.size() > 1) text_.append("\n").append(2 * depth_, ' ');
    return std::move(text_ += brackets_.back());
}

Field Field::operator[](const char* key) const {
    const auto found = value_->find(key);
    if (found == value_->end()) throw Error(say("\"{}\" lacks \"{}\".", name_, key));
    return {*found, key};
}

std::vector<Field> Field::items() const {
    if (!value_->is_array()) reject(words("a list"));
    std::vector<Field> fields;
    fields.reserve(value_->size());
    for (const Value& item : *value_) fields.emplace_back(item, name_);
    return fields;
}

std::vector<std::pair<std::string, Field>> Field::members() const {
    if (!value_->is_object()) reject(words("an object"));
    std::vector<std::pair<std::string, Field>> fields;
    for (const auto& [key, member] : value_->get_ref<const Value::object_t&>())
        fields.emplace_back(key, Field(member, key));
    return fields;
}

const std::string& Field::text() const {
    if (!isText()) reject(words("text"));
    return value_->get_ref<const std::string&>();
}

std::vector<std::string> Field::texts() const {
    std::vector<std::string> found;
    std::ranges::transform(items(), std::back_inserter(found), &Field::text);
    return found;
}

double Field::number() const {
    if (!value_->is_number()) reject(words("a number"));
    return value_->get<double>();
}

std::vector<double> Field::numbers() const {
    std::vector<double> found;
    std::ranges::transform(items(), std::back_inserter(found), &Field::number);
    return found;
}

std::vector<double> Field::counts(int size) const {
    constexpr double kSummable = 1e290;
    auto found = numbers();
    const auto isCount = [](double count) { return count >= 0 && count < kSummable; };
    if (std::ssize(found) != size || !std::ranges::all_of(found, isCount))
        reject(say("{} numbers of zero or more", size));
    return found;
}

std::int64_t Field::integer(std::int64_t least, std::int64_t greatest) const {
    if (!value_->is_number_integer() || number() < static_cast<double>(least) ||
        number() > static_cast<double>(greatest)) {
        reject(say("a whole number from {} to {}", least, greatest));
    }
    return value_->get<std::int64_t>();
}

bool Field::flag(const char* key) const {
    if (!has(key)) return false;
    const Field field = (*this)[key];
    if (!field.value_->is_boolean()) field.reject(words("true or false"));
    return field.value_->get<bool>();
}

void Field::reject(std::string_view expected) const {
    throw Error(say("\"{}\" should be {}.", name_, expected));
}

}  // namespace coppice::json
