#include "core/export/csv_text.h"

#include <charconv>

namespace coppice {

std::string csvCell(std::string_view text) {
    const bool isPlain = !text.empty() && text != "?" && text.find_first_of(",;\t\"\r\n") == std::string_view::npos &&
                         !text.starts_with(' ') && !text.ends_with(' ');
    if (isPlain) return std::string(text);
    std::string cell = "\"";
    for (const char byte : text) cell.append(byte == '"' ? 2 : 1, byte);
    return cell + '"';
}

bool looksLikeFormula(std::string_view text) {
    if (text.size() < 2 || text.find_first_of("=+-@\t\r") != 0) return false;
    const std::string_view rest = text.substr(1);
    double number = 0;
    const bool isNumber = (text[0] == '+' || text[0] == '-') && rest.find_first_of("0123456789.") == 0 &&
                          std::from_chars(rest.begin(), rest.end(), number).ptr == rest.end();
    return !isNumber;
}

std::string guardedCsvCell(const std::string& text) {
    return csvCell(looksLikeFormula(text) ? '\'' + text : text);
}

}  // namespace coppice
