#pragma once

#include <optional>
#include <string>
#include <vector>

namespace coppice {

// Results in rows, which can be shown, copied, saved and printed.
struct ResultTable {
    struct Cell {
        std::string text;              // as people read it: "74.0%"
        std::optional<double> number;  // what a spreadsheet is given instead: 0.74

        bool operator==(const Cell&) const = default;
    };

    std::string title;
    std::vector<std::string> columns;
    std::vector<std::vector<Cell>> rows;  // each with a cell for every column

    // Whether any cell of the column has a number.
    bool holdsNumbers(std::size_t column) const;
    bool operator==(const ResultTable&) const = default;
};

ResultTable::Cell fixedCell(double number, int decimals);
// A share from 0 to 1 as "74.0%".
ResultTable::Cell percentCell(double share);
// To about four digits, for a number of any magnitude.
ResultTable::Cell roundedCell(double number);

}  // namespace coppice
