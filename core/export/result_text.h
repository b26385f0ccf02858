#pragma once

#include <string>

#include "core/evaluate/result_table.h"

namespace coppice {

// CSV, or with a tab what a spreadsheet takes from the clipboard. Numbers are exact, and no text can run as a formula.
std::string delimitedText(const ResultTable& table, char separator = ',');

// In columns, for a terminal.
std::string alignedText(const ResultTable& table);

}  // namespace coppice
