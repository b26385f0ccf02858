#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <string>

// Text for people, in their language. xgettext finds the literals given to these. Whatever a program reads, such as a
// key, a flag or code, must not pass through them.
namespace coppice {

// From now on, text comes from FOLDER/LANGUAGE/LC_MESSAGES/coppice.mo. Without this call it is English.
void useTranslations(const std::string& folder);

const char* words(const char* english);
const char* words(const char* one, const char* many, std::size_t count);

// Marks a constant, which is given to words() where it is shown.
constexpr const char* forWords(const char* english) {
    return english;
}

std::string saidWith(const char* english, const char* translated, fmt::format_args arguments);

// As fmt::format. A translation may reorder the arguments with {0} and {1}.
template <typename... Arguments>
std::string say(fmt::format_string<Arguments...> literal, Arguments&&... arguments) {
    const char* english = fmt::string_view(literal).data();
    return saidWith(english, words(english), fmt::make_format_args(arguments...));
}

// The same for a sentence whose form depends on a count.
template <typename... Arguments>
std::string sayFor(std::size_t count, const char* one, const char* many, const Arguments&... arguments) {
    return saidWith(count == 1 ? one : many, words(one, many, count), fmt::make_format_args(arguments...));
}

}  // namespace coppice
