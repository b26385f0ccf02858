#include "core/export/picture.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/words.h"
#include "core/data/counts.h"
#include "core/data/value_text.h"
#include "core/export/quoting.h"
#include "core/model/layout.h"
#include "core/model/palette.h"
#include "core/model/wording.h"

namespace coppice::exporting {
namespace {

constexpr int kMostCards = 400;
constexpr double kWidth = 216;
constexpr double kHeight = 62;
constexpr double kAcross = kWidth + 36;
constexpr double kDown = kHeight + 12;

// As much as fits on a card. Its tooltip has the rest.
std::string clipped(std::string_view text) {
    constexpr int kMostLetters = 32;
    std::size_t end = 0;
    for (int letters = 0; end < text.size(); ++end) {
        if ((text[end] & 0xc0) != 0x80 && ++letters > kMostLetters) break;
    }
    return xmlText(text.substr(0, end)) + (end < text.size() ? "…" : "");
}

std::string cardOf(const Graph::Vertex& node, std::span<const Condition> conditions, bool isFolded,
                   const Schema& schema) {
    const Answer& answer = node.answer;
    const double total = weightOf(answer.counts);
    Wording heading{words("all cases")};
    if (!conditions.empty()) heading = wordingOf(conditions.front(), schema, Length::Short);
    std::string card = fmt::format(
        R"(<title>{}</title><rect class="{}" width="{}" height="{}" rx="6"/>)"
        R"(<text x="8" y="15" class="muted">{}</text><text x="8" y="30" font-weight="600">{}</text>)"
        R"(<text x="8" y="45">{}</text>)",
        xmlText(fmt::format("{}\n{}: {}", conditionsText(conditions, schema), conclusionOf(answer, schema),
                            remarkOn(answer))),
        isFolded ? "card folded" : "card", kWidth, kHeight, clipped(heading.attribute), clipped(heading.fullPhrase()),
        clipped(
            sayFor(pluralCount(total), "{} ({} case)", "{} ({} cases)", answerText(answer, schema), countText(total))));

    if (answer.number) return card;
    double x = 8;
    for (Code code = 0; code < std::ssize(answer.counts); ++code) {
        if (answer.counts[code] <= 0) continue;
        const double width = (kWidth - 16) * answer.counts[code] / total;
        card +=
            fmt::format(R"(<rect x="{:.1f}" y="51" width="{:.1f}" height="5" fill="{}"/>)", x, width, colorOf(code));
        x += width;
    }
    return card;
}

}  // namespace

std::string colorOf(Code label) {
    return fmt::format("#{:06x}", kClassColors[label % kClassColors.size()]);
}

std::string svgOf(const Graph& graph, const Schema& schema) {
    // Level by level, until a node's children no longer fit.
    std::vector<const Graph::Branch*> shown{&graph.starts.front()};
    std::vector<int> childCounts;
    bool isFull = false;
    for (std::size_t item = 0; item < shown.size(); ++item) {
        const auto& branches = graph.nodes[shown[item]->node].branches;
        isFull = isFull || shown.size() + branches.size() > kMostCards;
        childCounts.push_back(isFull ? 0 : static_cast<int>(branches.size()));
        for (int branch = 0; branch < childCounts.back(); ++branch) shown.push_back(&branches[branch]);
    }
    const Layout layout(childCounts);
    const auto xOf = [&](int item) { return 1 + layout.levelOf(item) * kAcross; };
    const auto yOf = [&](int item) { return 1 + layout.offset(item) * kDown; };
    std::string svg =
        fmt::format(R"(<svg role="img" aria-label="{}" width="{:.0f}" height="{:.0f}">)", xmlText(words("The tree")),
                    xOf(layout.size() - 1) + kWidth + 1, layout.breadth() * kDown + kHeight + 2);
    for (int item = 0; item < layout.size(); ++item) {
        if (item > 0) {
            const int parent = layout.parent(item);
            svg += fmt::format(R"(<path d="M{:.0f} {:.0f}H{:.0f}V{:.0f}H{:.0f}"/>)", xOf(parent) + kWidth,
                               yOf(parent) + kHeight / 2, (xOf(parent) + kWidth + xOf(item)) / 2,
                               yOf(item) + kHeight / 2, xOf(item));
        }
        const Graph::Vertex& node = graph.nodes[shown[item]->node];
        svg += fmt::format(
            "\n<g transform=\"translate({:.0f} {:.0f})\">{}</g>", xOf(item), yOf(item),
            cardOf(node, shown[item]->conditions, childCounts[item] == 0 && !node.branches.empty(), schema));
    }
    svg += "</svg>";
    if (isFull)
        svg += fmt::format("\n<p class=\"muted\">{}</p>",
                           xmlText(words("A dashed card has more below it than fits here. The rules are complete.")));
    return svg;
}

}  // namespace coppice::exporting
