#include "widgets/node/bar_list.h"

#include <QPainter>
#include <QStyledItemDelegate>

#include "widgets/common/row_painting.h"
#include "widgets/style/theme.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

constexpr int kBarWidth = 60;
constexpr int kFigureWidth = 62;

int heightOfRow(const QFontMetrics& metrics) {
    return metrics.height() + 8;
}

struct Columns {
    QRect text;
    QRect bar;
    QRect figure;

    explicit Columns(const QRect& row) : text(row.adjusted(kRowPadding, 0, -kRowPadding, 0)), bar(text), figure(text) {
        figure.setLeft(figure.right() - kFigureWidth);
        bar.setRight(figure.left());
        bar.setLeft(bar.right() - kBarWidth);
        text.setRight(bar.left() - 8);
    }
};

void paintBar(QPainter& painter, const QRect& area, const BarRow& row, const CountsPainter& counts) {
    if (row.length <= 0) return;
    const QRectF bar(area.left(), area.center().y() - 4, std::max(3.0, area.width() * row.length), 10);
    if (row.counts.empty()) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(currentTheme().neutral);
        painter.drawRoundedRect(bar, 2, 2);
    } else if (row.thinCounts.empty()) {
        counts.paint(painter, bar, row.counts);
    } else {
        counts.paint(painter, bar.adjusted(0, -2, 0, -3), row.counts);
        counts.paint(painter, bar.adjusted(0, 8, 0, 2), row.thinCounts);
    }
}

void paintArrow(QPainter& painter, QPointF centre, bool isOpen) {
    const QPointF along = isOpen ? QPointF(0, 2) : QPointF(2, 0);
    const QPointF across = 2 * along.transposed();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(currentTheme().muted, 1.5));
    painter.drawPolyline(QPolygonF({centre - along - across, centre + along, centre - along + across}));
}

class RowPainter : public QStyledItemDelegate {
public:
    RowPainter(const BarList::Source& source, const CountsPainter& counts, QObject* parent)
        : QStyledItemDelegate(parent), source_(source), counts_(counts) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return {0, heightOfRow(option.fontMetrics)};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const BarRow row = source_(index.row());
        const Theme& theme = currentTheme();
        const Columns columns(option.rect);
        painter->save();
        if (row.isHeading) painter->fillRect(option.rect.adjusted(7, 1, -7, -1), theme.chrome);
        paintRowBackground(*painter, option);
        paintBar(*painter, columns.bar, row, counts_);
        QRect line = columns.text.united(columns.figure);
        painter->setFont(uiFont(12));
        takeRightText(*painter, line, row.figure, row.figureColor.isValid() ? row.figureColor : theme.muted);
        QRect words = row.length > 0 || !row.tag.isEmpty() ? columns.text : line;
        if (row.depth) words.setLeft(BarList::textStart(*row.depth));
        if (row.isOpen) paintArrow(*painter, QPointF(words.left() - 9, words.center().y() + 1), *row.isOpen);
        if (row.hasRuleBelow)
            painter->fillRect(kRowPadding, option.rect.bottom() - 1, option.rect.width() - 2 * kRowPadding, 2,
                              theme.accent);
        painter->setFont(uiFont(11));
        if (!row.tag.isEmpty()) takeRightText(*painter, words, row.tag, row.isMuted ? theme.muted : theme.accent);
        painter->setFont(row.isHeading ? uiFont(12, QFont::DemiBold) : option.font);
        // A test ends in its threshold, and long values often start alike.
        paintElided(*painter, words, row.text, row.isMuted ? theme.muted : theme.text, Qt::ElideMiddle);
        painter->restore();
    }

private:
    const BarList::Source& source_;
    const CountsPainter& counts_;
};

}  // namespace

class BarList::Rows : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    const Source& source() const { return source_; }

    void reset(int count, Source source) {
        const bool isResized = count != count_;
        if (isResized) beginResetModel();
        count_ = count;
        source_ = std::move(source);
        if (isResized) endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : count_; }

    QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid()) return {};
        if (role == Qt::DisplayRole) return source_(index.row()).text;
        if (role != Qt::AccessibleDescriptionRole && role != Qt::ToolTipRole) return {};
        const BarRow row = source_(index.row());
        if (role == Qt::AccessibleDescriptionRole) return row.tag.isEmpty() ? row.figure : row.figure + ", " + row.tag;
        return literalTooltip((row.text + '\n' + row.help).trimmed());
    }

private:
    int count_ = 0;
    Source source_;
};

class BarList::Heading : public QWidget {
public:
    Heading(const BarList& list, QString text, QString bar)
        : list_(list), text_(std::move(text)), bar_(std::move(bar)) {
        setFixedHeight(heightOfRow(fontMetrics()));
    }

    void setFigure(const QString& title) {
        figure_ = title;
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        Columns columns({0, 0, list_.viewport()->width(), height()});
        QPainter painter(this);
        painter.setFont(uiFont(13, QFont::DemiBold));
        paintElided(painter, columns.text, text_, currentTheme().text);
        painter.setFont(uiFont(11));
        paintElided(painter, columns.bar, bar_, currentTheme().muted);
        takeRightText(painter, columns.figure, figure_, currentTheme().muted);
    }

private:
    const BarList& list_;
    QString text_;
    QString bar_;
    QString figure_;
};

BarList::BarList(const QString& name, int leastRowsShown, int mostRowsShown)
    : rows_(new Rows(this)), leastRowsShown_(leastRowsShown), mostRowsShown_(mostRowsShown) {
    setAccessibleName(name);
    setModel(rows_);
    setItemDelegate(new RowPainter(rows_->source(), countsPainter_, this));
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(200);
}

void BarList::setRows(int count, Source source) {
    rows_->reset(count, std::move(source));
    setRowsShown(leastRowsShown_, mostRowsShown_);
    viewport()->update();
}

void BarList::setRowsShown(int least, int most) {
    leastRowsShown_ = least;
    mostRowsShown_ = most;
    const auto heightOf = [this](int rows) {
        return std::min(rows, rows_->rowCount({})) * heightOfRow(fontMetrics()) + 2 * frameWidth();
    };
    setMinimumHeight(heightOf(least));
    setMaximumHeight(heightOf(most));
}

int BarList::textStart(int depth) {
    return kRowPadding + 14 * (depth + 1);
}

QWidget* BarList::makeHeading(const QString& text, const QString& bar) {
    heading_ = new Heading(*this, text, bar);
    return heading_;
}

void BarList::setFigureTitle(const QString& title, const QString& help) {
    heading_->setFigure(title);
    heading_->setToolTip(literalTooltip(help));
}

}  // namespace coppice
