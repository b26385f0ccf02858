#include "core/base/words.h"

#include <fmt/format.h>
#include <libintl.h>

#include <atomic>

namespace coppice {
namespace {

constexpr const char* kCatalogue = "coppice";

std::atomic<bool> isTranslating = false;

}  // namespace

void useTranslations(const std::string& folder) {
    bindtextdomain(kCatalogue, folder.c_str());
    bind_textdomain_codeset(kCatalogue, "UTF-8");
    isTranslating = true;
}

const char* words(const char* english) {
    // gettext keeps a catalogue's header under the empty text.
    return isTranslating && *english != '\0' ? dgettext(kCatalogue, english) : english;
}

const char* words(const char* one, const char* many, std::size_t count) {
    if (isTranslating) return dngettext(kCatalogue, one, many, count);
    return count == 1 ? one : many;
}

std::string saidWith(const char* english, const char* translated, fmt::format_args arguments) {
    try {
        return fmt::vformat(translated, arguments);
    } catch (const fmt::format_error&) {
        // A translator's slip must not stop the work.
        return fmt::vformat(english, arguments);
    }
}

}  // namespace coppice
