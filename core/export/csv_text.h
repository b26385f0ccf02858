#pragma once

#include <string>
#include <string_view>

namespace coppice {

// In quotes if it would otherwise be cut, trimmed or taken for unknown.
std::string csvCell(std::string_view text);

// Whether a spreadsheet would run the text. An apostrophe before it keeps it text.
bool looksLikeFormula(std::string_view text);
// csvCell(), with that apostrophe if it needs one.
std::string guardedCsvCell(const std::string& text);

}  // namespace coppice
