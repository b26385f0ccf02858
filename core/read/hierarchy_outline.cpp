
#include <algorithm>
#include <array>

#include "core/base/words.h"
#include "core/read/hierarchy_forms.h"
#include "core/read/text.h"

namespace coppice::reading {
namespace {

struct OutlineLine {
    std::size_t number = 0;
    std::size_t indent = 0;
    std::string_view text;
};

std::vector<OutlineLine> outlineLines(std::string_view text) {
    constexpr std::size_t kTabWidth = 4;
    std::vector<OutlineLine> lines;
    for (std::size_t number = 1; !text.empty(); ++number) {
        std::string_view line = text.substr(
            0, std::ranges::find_if(text, [](char byte) { return byte == '\r' || byte == '\n'; }) - text.begin());
        text.remove_prefix(line.size());
        if (!takePrefix(text, "\r\n") && !text.empty()) text.remove_prefix(1);
        std::size_t indent = 0;
        for (;; ++indent) {
            if (takePrefix(line, "\t")) {
                indent += kTabWidth - 1 - indent % kTabWidth;
            } else if (!takePrefix(line, " ") && !takePrefix(line, "\u00A0") && !takePrefix(line, "\u3000")) {
                break;
            }
        }
        if (!trimmed(line).empty()) lines.push_back({number, indent, trimmed(line)});
    }
    return lines;
}

bool takeBullet(std::string_view& text) {
    return std::ranges::any_of(std::array{"- ", "* ", "+ ", "• ", "◦ ", "– "},
                               [&](const char* bullet) { return takePrefix(text, bullet); });
}

}  // namespace

std::optional<StatedHierarchies> readOutline(std::string_view text, const Schema& schema, bool isTable) {
    std::vector<OutlineLine> lines = outlineLines(text);
    const auto hasCells = [&](const OutlineLine& line) {
        return line.text.find_first_of(isTable ? "\t,;|" : "\t") != std::string_view::npos;
    };
    if (std::ranges::adjacent_find(lines, std::less(), &OutlineLine::indent) == lines.end() ||
        std::ranges::any_of(lines, hasCells))
        return std::nullopt;
    const std::size_t margin = std::ranges::min(lines, {}, &OutlineLine::indent).indent;
    if (std::ranges::all_of(lines, [&](OutlineLine line) { return line.indent == margin || takeBullet(line.text); })) {
        for (OutlineLine& line : lines) takeBullet(line.text);
    }

    const NameIndex columns = columnIndex(schema);
    const auto heads = [&](std::size_t at) {
        return lines[at].indent == margin && at + 1 < lines.size() && lines[at + 1].indent > margin;
    };
    // The lines at the margin name columns if the first that has members does. The rest there are titles.
    std::size_t first = 0;
    while (first < lines.size() && !heads(first)) ++first;
    const bool namesColumns = first < lines.size() && columns.find(std::string(withoutApostrophe(lines[first].text)));

    StatedHierarchies stated;
    if (!namesColumns) stated.columns.emplace_back();
    std::vector<OutlineLine> open;
    for (std::size_t at = namesColumns ? first : 0; at < lines.size(); ++at) {
        const OutlineLine& line = lines[at];
        std::size_t sibling = line.indent;
        for (; !open.empty() && open.back().indent >= line.indent; open.pop_back()) sibling = open.back().indent;
        if (sibling != line.indent && line.indent != margin)
            throw Fault(say("{} does not line up with any line above it.", shown(line.text)), line.number);
        if (!namesColumns || line.indent > margin) {
            stated.columns.back().second.add(open.empty() ? "" : open.back().text, line.text, line.number);
            open.push_back(line);
        } else if (heads(at)) {
            stated.columns.emplace_back(withoutApostrophe(line.text), StatedLinks());
        } else {
            stated.notes.push_back(say("Left out line {}, {}.", line.number, shown(line.text)));
        }
    }
    return stated;
}

}  // namespace coppice::reading
