#include "core/export/quoting.h"

#include <fmt/core.h>

#include <algorithm>

#include <cmath>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/data/value_text.h"
#include "core/model/wording.h"

namespace coppice::exporting {
namespace {

bool isControl(char byte) {
    return static_cast<unsigned char>(byte) < ' ';
}

}  // namespace

std::string filled(std::string_view pattern, Fillings fillings) {
    std::string text;
    for (std::size_t open = 0; (open = pattern.find('{')) != std::string_view::npos;) {
        text += pattern.substr(0, open);
        pattern.remove_prefix(open + 1);
        const auto* found = std::ranges::find_if(fillings, [&](const auto& filling) {
            return pattern.starts_with(filling.first) && pattern.substr(filling.first.size()).starts_with('}');
        });
        text += found == fillings.end() ? "{" : found->second;
        if (found != fillings.end()) pattern.remove_prefix(found->first.size() + 1);
    }
    text += pattern;
    return text;
}

std::string joined(std::span<const std::string> parts, std::string_view between) {
    std::string text;
    for (const std::string& part : parts) {
        if (&part != parts.data()) text += between;
        text += part;
    }
    return text;
}

std::string flowed(std::span<const std::string> parts, std::string_view lineBreak) {
    constexpr std::size_t kWidth = 88;
    std::string text;
    std::size_t lineStart = 0;
    for (const std::string& part : parts) {
        if (&part != parts.data()) {
            const bool isFull = text.size() - lineStart + part.size() > kWidth;
            (text += ',') += isFull ? lineBreak : " ";
            if (isFull) lineStart = text.size();
        }
        text += part;
    }
    return text;
}

std::string replaced(std::string_view text, std::string_view part, std::string_view replacement) {
    std::string result;
    for (std::size_t at = 0; (at = text.find(part)) != std::string_view::npos; text.remove_prefix(at + part.size()))
        (result += text.substr(0, at)) += replacement;
    result += text;
    return result;
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    return lower;
}

std::string backslashed(std::string_view text, char quote, std::string (*control)(int code)) {
    std::string quoted(1, quote);
    for (const char byte : text) {
        if (byte == quote || byte == '\\') quoted += '\\';
        isControl(byte) ? quoted += control(byte) : quoted += byte;
    }
    return quoted + quote;
}

std::string doubled(std::string_view text, char quote) {
    std::string quoted(1, quote);
    for (const char byte : text) quoted.append(byte == quote ? 2 : 1, byte);
    return quoted + quote;
}

std::string jsonString(std::string_view text) {
    return backslashed(text, '"', [](int code) { return code == '\n' ? "\\n" : fmt::format("\\u{:04x}", code); });
}

std::string xmlText(std::string_view text) {
    std::string escaped;
    for (const char byte : text) {
        if (byte == '&') {
            escaped += "&amp;";
        } else if (byte == '<' || byte == '>') {
            escaped += byte == '<' ? "&lt;" : "&gt;";
        } else if (byte == '"') {
            escaped += "&quot;";
        } else if (byte == '\t' || byte == '\n' || byte == '\r') {
            escaped += fmt::format("&#{};", static_cast<int>(byte));
        } else if (isControl(byte)) {
            throw Error(say("XML cannot hold the control character in \"{}\".", oneLine(text)));
        } else {
            escaped += byte;
        }
    }
    return escaped;
}

std::string regexFor(std::string_view text) {
    std::string pattern;
    for (const char byte : text) {
        if (std::string_view("\\^$.|?*+()[]{}").find(byte) != std::string_view::npos) pattern += '\\';
        pattern += byte;
    }
    return pattern;
}

void requireNoZeroByte(std::string_view text, std::string_view language) {
    if (text.find('\0') != std::string_view::npos)
        throw Error(say("{} cannot hold the zero byte in \"{}\".", language, oneLine(text)));
}

std::string commentText(std::string_view text) {
    std::string line;
    for (const char byte : oneLine(text)) {
        // C has trigraphs, and Spark substitutes ${variables} even in comments.
        const char last = line.empty() ? ' ' : line.back();
        if ((last == '*' && byte == '/') || (last == '/' && byte == '*') || (last == '?' && byte == '?') ||
            (last == '$' && byte == '{'))
            line += ' ';
        line += byte;
    }
    line.erase(line.find_last_not_of(' ') + 1);
    return line.ends_with('\\') ? line + '.' : line;
}

std::string commentLines(std::span<const std::string> sentences, std::string_view mark) {
    std::string text;
    for (const std::string& sentence : sentences) text += fmt::format("{} {}\n", mark, commentText(sentence));
    return text;
}

std::string realText(double number) {
    std::string text = numberText(number);
    if (text.find('.') == std::string::npos) text.insert(std::min(text.find('e'), text.size()), ".0");
    return text;
}

std::string momentText(AttributeType type, double cut) {
    double milliseconds = std::round(cut * 1000);
    if (milliseconds / 1000 > cut) --milliseconds;
    const std::string_view zeros = type == AttributeType::Date ? "0000-00-00 00:00:00.000" : "00:00:00.000";
    std::string text = valueText(type, milliseconds / 1000);
    text += zeros.substr(std::min(text.size(), zeros.size()));
    return text;
}

std::string commentedSeconds(AttributeType type, double cut) {
    return fmt::format("{} /* {} */", realText(cut), valueText(type, cut));
}

std::string identifierFor(std::string_view name) {
    constexpr std::size_t kLongest = 50;
    std::string word;
    for (const char byte : lowerCase(name.substr(0, kLongest))) {
        if ((byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9')) {
            word += byte;
        } else if (!word.empty() && !word.ends_with('_')) {
            word += '_';
        }
    }
    if (word.empty() || word.front() <= '9') word.insert(0, "column_");
    if (word.ends_with('_')) word.pop_back();
    return word;
}

Names::Names(std::string_view reserved) {
    while (!reserved.empty()) {
        const std::size_t end = std::min(reserved.find(' '), reserved.size());
        taken_.emplace(reserved.substr(0, end));
        reserved.remove_prefix(std::min(end + 1, reserved.size()));
    }
}

std::string Names::take(const std::string& wanted) {
    std::string name = wanted;
    while (!taken_.insert(lowerCase(name)).second) name = fmt::format("{}_{}", wanted, ++repeats_);
    return name;
}

}  // namespace coppice::exporting
