#include "widgets/data/summary_header.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>
#include <algorithm>

#include "core/data/counts.h"
#include "core/data/value_text.h"
#include "widgets/common/row_painting.h"
#include "widgets/data/attribute_list.h"
#include "widgets/style/counts_painter.h"
#include "widgets/style/theme.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

constexpr int kPadding = 8;
constexpr int kChartHeight = 30;
constexpr int kNarrowestColumn = 116;
constexpr int kMostClassesNamed = 6;

double totalOf(const Distribution::Bar& bar) {
    return weightOf(bar.counts);
}

void paintBars(QPainter& painter, const QRectF& area, const Distribution& distribution, bool areApart) {
    constexpr double kWidestBar = 22;
    const auto& bars = distribution.bars;
    if (bars.empty()) return;
    const double most = totalOf(*std::ranges::max_element(bars, {}, totalOf));
    const double step = std::min(area.width() / static_cast<double>(bars.size()), kWidestBar);
    double left = area.left();
    for (const Distribution::Bar& bar : bars) {
        const double height = std::max(1.5, area.height() * totalOf(bar) / most);
        const QRectF place(left, area.bottom() - height, step - (areApart ? 2 : 0.5), height);
        if (totalOf(bar) > 0) CountsPainter(distribution.targets).paint(painter, place, bar.counts, Qt::Vertical);
        left += step;
    }
}

QString kindOf(const Attribute& attribute) {
    return attribute.role == Role::Input ? typeLabel(attribute.type) : roleLabel(attribute.role);
}

QString barText(const Schema& schema, const Attribute& attribute, const Distribution::Bar& bar) {
    QStringList counts;
    if (schema.predictsNumber())
        counts = {casesLabel(totalOf(bar)), momentsLines(Moments::in(bar.counts)).value(0).toLower()};
    const auto& classes = schema[schema.target()].values;
    for (Code label = 0; label < std::ssize(classes) && counts.size() <= kMostClassesNamed; ++label) {
        if (bar.counts[label] <= 0) continue;
        const QString count = QString("%1 %2").arg(countLabel(bar.counts[label]), lineLabel(classes[label]));
        counts << (counts.size() == kMostClassesNamed ? "…" : count);
    }
    const QString name = attribute.isNumber()
                             ? SummaryHeader::tr("up to %1").arg(toQString(valueText(attribute.type, bar.upTo)))
                             : lineLabel(attribute.values[bar.value]);
    return QString("%1: %2").arg(name, counts.join(", "));
}

}  // namespace

SummaryHeader::SummaryHeader() : QHeaderView(Qt::Horizontal) {
    setSectionsClickable(true);
    setMinimumSectionSize(kNarrowestColumn);
}

void SummaryHeader::setColumns(std::shared_ptr<const Schema> schema, std::vector<ColumnSummary> summaries) {
    schema_ = std::move(schema);
    const bool stay =
        summaries.empty() && summarised_ &&
        std::ranges::equal(summarised_->attributes, schema_->attributes, {}, &Attribute::name, &Attribute::name);
    if (!stay) {
        summarised_ = schema_;
        summaries_ = std::move(summaries);
    }
    viewport()->update();
}

QString SummaryHeader::description(int column) const {
    const Attribute& now = (*schema_)[column];
    QStringList lines{toQString(now.name), QString("%1, %2").arg(typeLabel(now.type), roleLabel(now.role).toLower())};
    if (column >= std::ssize(summaries_)) return lines.join('\n');
    const ColumnSummary& summary = summaries_[column];
    lines << tr("%1 unknown").arg(percentLabel(summary.unknownShare));
    for (const Distribution::Bar& bar : summary.distribution.bars) {
        if (totalOf(bar) > 0) lines << barText(*summarised_, (*summarised_)[column], bar);
    }
    if (summary.barsLeftOut > 0) lines << tr("and %1 rarer").arg(countLabel(static_cast<double>(summary.barsLeftOut)));
    return lines.join('\n');
}

QSize SummaryHeader::sizeHint() const {
    return {kNarrowestColumn, 2 * fontMetrics().lineSpacing() + kChartHeight + 2 * kPadding};
}

void SummaryHeader::paintSection(QPainter* painter, const QRect& rect, int column) const {
    const Theme& theme = currentTheme();
    painter->fillRect(rect, theme.panel);
    painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1, theme.divider);
    painter->fillRect(rect.right(), rect.top(), 1, rect.height(), theme.divider);
    if (!schema_ || column >= schema_->size()) return;
    const Attribute& attribute = (*schema_)[column];
    const bool isUsed = attribute.role != Role::Ignored && attribute.role != Role::Identifier;
    const int line = fontMetrics().lineSpacing();

    QRect name(rect.left() + kPadding, rect.top() + kPadding / 2, rect.width() - 2 * kPadding, line);
    const QRect chart(name.left(), name.bottom() + kPadding / 2, name.width(), kChartHeight);
    QRect foot = name.translated(0, line + kChartHeight + kPadding);
    painter->setFont(uiFont(13, QFont::DemiBold));
    if (isSortIndicatorShown() && sortIndicatorSection() == column)
        takeRightText(*painter, name, sortIndicatorOrder() == Qt::AscendingOrder ? "↑" : "↓", theme.accent);
    paintElided(*painter, name, lineLabel(attribute.name), isUsed ? theme.text : theme.muted);

    painter->setFont(uiFont(11));
    if (column < std::ssize(summaries_)) {
        const ColumnSummary& summary = summaries_[column];
        paintBars(*painter, chart, summary.distribution, !attribute.isNumber());
        if (summary.unknownShare > 0)
            takeRightText(*painter, foot, tr("%1 ?").arg(percentLabel(summary.unknownShare)), theme.warning);
    }
    paintElided(*painter, foot, kindOf(attribute), theme.muted);
}

bool SummaryHeader::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QHeaderView::viewportEvent(event);
    const auto& help = static_cast<QHelpEvent&>(*event);
    const int column = logicalIndexAt(help.pos());
    if (schema_ && column >= 0 && column < schema_->size())
        QToolTip::showText(help.globalPos(), literalTooltip(description(column)), this);
    return true;
}

}  // namespace coppice
