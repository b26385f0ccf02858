#include "app/cli/console.h"

#include <fmt/format.h>

#include <cstdio>
#include <system_error>

#include "core/base/error.h"
#include "core/export/result_text.h"
#include "core/model/wording.h"

namespace coppice::cli {

void print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw Error(fmt::format("The output cannot be written: {}.", std::generic_category().message(errno)));
    }
}

void note(std::string_view sentence) {
    fmt::print(stderr, "note: {}\n", oneLine(sentence));
}

void notes(std::span<const std::string> sentences) {
    for (const std::string& sentence : sentences) note(sentence);
}

std::string aligned(const std::vector<std::vector<std::string>>& rows) {
    ResultTable table{.columns = rows.front()};
    for (const auto& row : std::span(rows).subspan(1)) {
        auto& cells = table.rows.emplace_back(table.columns.size());
        for (std::size_t i = 0; i < row.size(); ++i) cells[i].text = row[i];
    }
    return alignedText(table);
}

}  // namespace coppice::cli
