#include "widgets/teach/slide_html.h"

#include <algorithm>

#include "widgets/style/class_colors.h"
#include "widgets/style/theme.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

using teach::Emphasis;

// An attribute can have thousands of branches, and rich text is slow to lay out.
constexpr std::size_t kMostLines = 100;

QString escaped(const std::string& text) {
    return literalHtml(toQString(text));
}

bool hasLinks(const teach::Sheet& sheet) {
    return std::ranges::any_of(sheet.lines, [](const teach::Sheet::Line& line) { return line.link.has_value(); });
}

class SlideWriter {
public:
    SlideWriter(const std::vector<std::string>& classes, int pixels) : classes_(classes), pixels_(pixels) {}

    QString paragraph(const std::string& text, const QString& style = {}) const {
        if (text.empty()) return {};
        return QString("<p style='margin:0 0 %1px 0; %2'>%3</p>").arg(ems(0.6), style, escaped(text));
    }

    QString formulas(const std::vector<teach::Formula>& all) const {
        if (all.empty()) return {};
        QString html = QString("<table cellspacing=0 cellpadding=%1 style='margin-top:%2px; margin-bottom:%2px'>")
                           .arg(ems(0.16), ems(0.5));
        for (const teach::Formula& formula : std::span(all).first(std::min(all.size(), kMostLines))) {
            QString right = escaped(formula.working);
            if (!right.isEmpty() && !formula.result.empty()) right += " =&nbsp;";
            html += QString(
                        "<tr><td align=right style='white-space:nowrap; color:%1'>%2</td><td>&nbsp;=&nbsp;</td>"
                        "<td>%3<b>%4</b></td></tr>")
                        .arg(theme_.accent.name(), escaped(formula.name), right, escaped(formula.result));
        }
        return html + "</table>" + (all.size() > kMostLines ? "…" : "");
    }

    QString table(const teach::Sheet& sheet, bool isAlone) const {
        if (sheet.lines.empty()) return {};
        QString html =
            QString("<table width='99%' cellspacing=0 style='border-collapse:collapse; margin-top:%1px'><tr>")
                .arg(ems(isAlone ? 0 : 0.7));
        if (hasLinks(sheet)) html += "<td width='1%'></td>";
        for (int column = 0; column < std::ssize(sheet.headings); ++column) {
            const QColor color = column == sheet.keyColumn ? theme_.accent : theme_.muted;
            html += cell(escaped(sheet.headings[column]), QString("color:%1").arg(color.name()));
        }
        html += "</tr>";
        for (std::size_t number = 0; number < std::min(sheet.lines.size(), kMostLines); ++number)
            html += row(sheet, number);
        if (sheet.lines.size() > kMostLines) html += "<tr><td>…</td></tr>";
        return html + "</table>" +
               paragraph(sheet.footnote, QString("margin:%1px 0 0 0; color:%2; font-size:%3px")
                                             .arg(ems(0.4), theme_.muted.name(), ems(0.85)));
    }

private:
    QString ems(double share) const { return QString::number(qRound(share * pixels_)); }

    QString cell(const QString& html, const QString& style) const {
        return QString("<td style='white-space:nowrap; padding:%1px %2px; %3'>%4</td>")
            .arg(ems(0.11), ems(0.35), style, html);
    }

    static QString withDot(Code label, const QString& html) {
        return QString("<span style='color:%1'>●</span>&nbsp;%2").arg(classColor(label).name(), html);
    }

    QString contents(const teach::Cell& shown) const {
        if (shown.label != kUnknownCode) return withDot(shown.label, escaped(shown.text));
        QStringList parts;
        for (Code label = 0; label < std::ssize(shown.counts); ++label) {
            if (shown.counts[label] <= 0) continue;
            const bool isNamed = classes_.size() == 2 && classes_[label].size() <= 8;  // else the legend names it
            const QString count = countLabel(shown.counts[label]);
            parts << withDot(label, isNamed ? QString("%1&nbsp;%2").arg(count, escaped(classes_[label])) : count);
        }
        return parts.isEmpty() ? escaped(shown.text) : parts.join("&nbsp;&nbsp; ");
    }

    QString row(const teach::Sheet& sheet, std::size_t number) const {
        const teach::Sheet::Line& line = sheet.lines[number];
        const bool isLit = line.emphasis == Emphasis::Current || line.emphasis == Emphasis::Chosen;
        const QColor ink = line.emphasis == Emphasis::Faint   ? theme_.muted
                           : line.emphasis == Emphasis::Wrong ? theme_.danger
                                                              : theme_.text;
        QString style = QString("color:%1;").arg(ink.name());
        if (number == 0 || line.startsGroup) style += QString("border-top:1px solid %1;").arg(theme_.border.name());
        if (isLit) style += QString("background-color:%1;").arg(theme_.selection.name());
        QString html = "<tr>";
        if (line.link) {
            html += cell(QString("<a href='%1' style='color:%2'>%3</a>")
                             .arg(QString::number(number), theme_.accent.name(), escaped(line.link->text)),
                         style);
        } else if (hasLinks(sheet)) {
            html += cell({}, style);
        }
        for (int column = 0; column < std::ssize(sheet.headings); ++column) {
            const bool isBold = column == sheet.keyColumn || line.emphasis == Emphasis::Chosen;
            html += cell(column < std::ssize(line.cells) ? contents(line.cells[column]) : QString(),
                         isBold ? style + "font-weight:600" : style);
        }
        return html + "</tr>";
    }

    const Theme& theme_ = currentTheme();
    const std::vector<std::string>& classes_;
    int pixels_;
};

}  // namespace

QString slideHtml(const teach::Slide& slide, const std::vector<std::string>& classes, int pixels) {
    const SlideWriter writer(classes, pixels);
    return writer.paragraph(slide.text) + writer.formulas(slide.formulas) +
           writer.paragraph(slide.conclusion, "font-weight:600") + writer.table(slide.figures, slide.title.empty());
}

}  // namespace coppice
