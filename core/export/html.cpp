#include <fmt/core.h>

#include "core/base/words.h"
#include "core/data/value_text.h"
#include "core/export/picture.h"
#include "core/export/quoting.h"
#include "core/export/text.h"
#include "core/export/writers.h"
#include "core/model/wording.h"

namespace coppice::exporting {
namespace {

constexpr std::string_view kPage = R"(<!DOCTYPE html>
<html lang="{language}">
<head>
<meta charset="utf-8"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"/>
<title>{name}</title>
<style>
body { font: 15px/1.45 system-ui, sans-serif; color: #1d2530; max-width: 1100px; margin: 2em auto; padding: 0 1em }
h2 { margin-top: 1.8em; border-bottom: 1px solid #d5dae1 }
table { border-collapse: collapse; margin-bottom: 1em }
caption { text-align: left; font-weight: 600; white-space: nowrap }
th, td { text-align: left; vertical-align: top; padding: .3em 1.2em .3em 0; border-bottom: 1px solid #e8ebef }
tr { break-inside: avoid }
.figures td { text-align: right }
.muted { color: #5b6675; fill: #5b6675 }
.picture { overflow-x: auto }
svg { font-size: 11px }
svg path { fill: none; stroke: #aab2bd }
.card { fill: #fff; stroke: #aab2bd }
.folded { stroke-dasharray: 4 3 }
</style>
</head>
<body>
<h1>{name}</h1>
{body}</body>
</html>
)";

std::string htmlOf(std::string_view text) {
    return xmlText(oneLine(text));
}

std::string classOf(const Schema& schema, Code label) {
    return fmt::format("<span style=\"color: {}\">■</span>&#160;{}", colorOf(label), htmlOf(schema.classes()[label]));
}

std::string each(std::span<const std::string> texts, std::string_view tag) {
    std::string html;
    for (const std::string& text : texts) html += fmt::format("<{0}>{1}</{0}>\n", tag, htmlOf(text));
    return html;
}

std::string section(std::string_view title, const std::string& html) {
    return html.empty() ? html : fmt::format("<h2>{}</h2>\n{}", htmlOf(title), html);
}

// True classes down, and predicted ones across.
std::string matrixOf(std::string_view title, const Schema& schema, const std::function<double(Code, Code)>& cell) {
    std::string html = fmt::format("<table class=\"figures\"><caption>{}</caption>\n<tr><th>{}</th>", htmlOf(title),
                                   htmlOf(words("True ↓ Predicted →")));
    for (Code code = 0; code < schema.classCount(); ++code) html += fmt::format("<th>{}</th>", classOf(schema, code));
    for (Code actual = 0; actual < schema.classCount(); ++actual) {
        html += fmt::format("</tr>\n<tr><th>{}</th>", classOf(schema, actual));
        for (Code predicted = 0; predicted < schema.classCount(); ++predicted)
            html += fmt::format("<td>{}</td>", countText(cell(actual, predicted)));
    }
    return html + "</tr>\n</table>\n";
}

std::string scoresOf(const ExportSubject& subject) {
    std::string html;
    for (const auto& score : subject.scores) {
        if (score.second.fit()) {
            html += each({&score.first, 1}, "p");
            continue;
        }
        html += matrixOf(score.first, subject.model.schema(),
                         [&](Code actual, Code predicted) { return score.second.at(actual, predicted); });
    }
    return html;
}

std::string rulesOf(const ExportSubject& subject, const Job& job) {
    const Schema& schema = subject.model.schema();
    std::string html = each(readingAdvice(subject.model), "p");
    html += fmt::format("<table>\n<tr><th>{}</th><th>{}</th><th>{}</th><th>{}</th>{}</tr>\n", htmlOf(words("Rule")),
                        htmlOf(words("If")), htmlOf(schema[schema.target()].name), htmlOf(words("Training")),
                        subject.validationCounts ? fmt::format("<th>{}</th>", htmlOf(words("Validation"))) : "");
    forEachListedRule(subject, job, [&](const ListedRule& rule) {
        const Answer& answer = rule.answer;
        std::vector<std::string> lines;
        lines.reserve(rule.conditions.size());
        for (const Condition& condition : rule.conditions) {
            const std::string text = wordingOf(condition, schema).text();
            lines.push_back(htmlOf(lines.empty() ? text : say("and {}", text)));
        }
        std::string conditions = joined(lines, "<br/>");
        if (lines.empty()) conditions = htmlOf(rule.isDefault ? words("no rule above holds") : words("always"));
        if (!answer.note.empty()) conditions += fmt::format("<br/><i class=\"muted\">{}</i>", htmlOf(answer.note));
        html +=
            fmt::format("<tr><td>{} {}</td><td>{}</td><td>{}{}</td><td>{}</td>",
                        rule.isDefault ? htmlOf(words("Default")) : std::to_string(rule.number), htmlOf(answer.name),
                        conditions, answer.number ? answer.shownNumber : classOf(schema, answer.label),
                        answer.isByHand ? fmt::format(" ({})", htmlOf(words("set by hand"))) : "",
                        htmlOf(supportOf(answer, answer.counts)));
        if (!answer.validation.empty())
            html += fmt::format("<td>{}</td>", htmlOf(supportOf(answer, answer.validation)));
        html += "</tr>\n";
    });
    return html + "</table>\n";
}

std::string settingsOf(const ExportSubject& subject) {
    std::string html;
    for (const auto& [label, value] : subject.settings)
        html += fmt::format("<tr><th>{}</th><td>{}</td></tr>\n", htmlOf(label), htmlOf(value));
    if (!html.empty()) html = fmt::format("<table>\n{}</table>\n", html);
    const Costs& costs = subject.model.costs();
    if (costs.isUniform()) return html;
    return html + matrixOf(words("Costs"), subject.model.schema(),
                           [&](Code actual, Code predicted) { return costs.of(actual, predicted); });
}

}  // namespace

std::string writeHtml(const ExportSubject& subject, const Job& job) {
    const Model& model = subject.model;
    std::string body = each(subject.about, "p");
    if (model.treePredicts()) {
        body += section(words("Tree"),
                        fmt::format("<div class=\"picture\">{}</div>\n", svgOf(graphOf(subject, job), model.schema())));
    }
    body += section(words("Scores"), scoresOf(subject));
    body += section(words("Rules"), rulesOf(subject, job));
    std::string notes;
    for (const auto& [where, note] : innerNotes(model))
        notes += fmt::format("<p><b>{}</b> {}</p>\n", htmlOf(say("On {}:", where)), htmlOf(note));
    body += section(words("Notes"), notes);
    body += section(words("Settings"), settingsOf(subject));
    if (!subject.history.empty())
        body += section(words("History"), fmt::format("<ol>\n{}</ol>\n", each(subject.history, "li")));
    // TRANSLATORS: the tag of your language, such as de or pt-BR.
    const std::string language = htmlOf(words("en"));
    return filled(kPage, {{"language", language}, {"name", htmlOf(subject.name)}, {"body", body}});
}

}  // namespace coppice::exporting
