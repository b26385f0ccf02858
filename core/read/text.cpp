#include "core/read/text.h"

#include <fmt/core.h>
#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "core/base/words.h"
#include "core/read/settings.h"
#include "core/read/source.h"

namespace coppice::reading {
namespace {

bool isAscii(std::string_view text) {
    std::uint64_t seen = 0;
    std::size_t at = 0;
#pragma GCC unroll 8
    for (std::uint64_t word = 0; at + sizeof word <= text.size(); at += sizeof word) {
        std::memcpy(&word, text.data() + at, sizeof word);
        seen |= word;
    }
    for (; at < text.size(); ++at) seen |= static_cast<unsigned char>(text[at]);
    return (seen & 0x8080808080808080) == 0;
}

bool isUtf8(std::string_view text) {
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8(nullptr, 0, nullptr, text.data(), static_cast<std::int32_t>(text.size()), &status);
    return status != U_INVALID_CHAR_FOUND;
}

[[noreturn]] void refuseBytes(std::string_view text, std::size_t firstLine) {
    std::size_t at = 0;
    while (at < text.size()) {
        const std::string_view line = text.substr(at, text.find_first_of("\r\n", at) - at);
        if (line.find('\0') != std::string_view::npos || !isUtf8(line)) break;
        at += line.size() + 1;
    }
    throw Fault(words("These bytes are not valid text in the encoding used, which is UTF-8 unless you name another. "
                      "Save the file as UTF-8, or name its encoding, such as windows-1252, in the \"encoding\" "
                      "setting."),
                firstLine + countLineEnds(text.substr(0, at)), kEncodingSetting);
}

}  // namespace

bool takePrefix(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

bool takeSuffix(std::string_view& text, std::string_view suffix) {
    if (!text.ends_with(suffix)) return false;
    text.remove_suffix(suffix.size());
    return true;
}

std::string_view trimmed(std::string_view text) {
    static constexpr std::array<std::string_view, 9> kSpaces{" ",      "\t",     "\r",     "\n",    "\u00A0",
                                                             "\u200B", "\u202F", "\u3000", "\uFEFF"};
    const auto mayPad = [](char byte) { return static_cast<signed char>(byte) <= ' '; };
    while (!text.empty() && (mayPad(text.front()) || mayPad(text.back()))) {
        const auto take = [&](std::string_view space) { return takePrefix(text, space) || takeSuffix(text, space); };
        if (std::ranges::none_of(kSpaces, take)) break;
    }
    return text;
}

bool isKeyword(std::string_view text, std::string_view keyword) {
    return std::ranges::equal(text, keyword, {},
                              [](char letter) { return isLetter(letter) ? static_cast<char>(letter | 0x20) : letter; });
}

std::string folded(std::string_view text) {
    UErrorCode status = U_ZERO_ERROR;
    const auto* folding = icu::Normalizer2::getNFKCCasefoldInstance(status);
    std::string result;
    return folding->normalize(icu::UnicodeString::fromUTF8(trimmed(text)), status).toUTF8String(result);
}

std::size_t countLineEnds(std::string_view text) {
    std::size_t count = 0;
    char before = 0;
    for (const char byte : text) {
        if (byte == '\r' || (byte == '\n' && before != '\r')) ++count;
        before = byte;
    }
    return count;
}

void normalise(std::string& text, std::size_t firstLine) {
    if (text.find('\0') != std::string::npos) refuseBytes(text, firstLine);
    if (isAscii(text)) return;
    if (!isUtf8(text)) refuseBytes(text, firstLine);
    UErrorCode status = U_ZERO_ERROR;
    std::string composed;
    icu::StringByteSink<std::string> sink(&composed, static_cast<std::int32_t>(text.size()));
    icu::Normalizer2::getNFCInstance(status)->normalizeUTF8(0, text, sink, nullptr, status);
    text = std::move(composed);
}

std::string shown(std::string_view text) {
    constexpr std::size_t kLongest = 60;
    std::size_t end = std::min({text.size(), text.find_first_of("\r\n"), kLongest});
    while (end > 0 && end < text.size() && U8_IS_TRAIL(text[end])) --end;
    return fmt::format("\"{}{}\"", text.substr(0, end), end < text.size() ? "…" : "");
}

}  // namespace coppice::reading
