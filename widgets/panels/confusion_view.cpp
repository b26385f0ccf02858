#include "widgets/panels/confusion_view.h"

#include <QPainter>
#include <QStyledItemDelegate>

#include "core/evaluate/evaluation_tables.h"
#include "core/evaluate/shown_classes.h"
#include "core/model/null_leaves.h"
#include "widgets/panels/class_matrix.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

// A cell's tint tells right from wrong, so the chosen one keeps it and gets a frame.
class FramedChoice : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const QStyle::State chosen = QStyle::State_Selected | QStyle::State_HasFocus;
        QStyleOptionViewItem plain = option;
        plain.state &= ~chosen;
        QStyledItemDelegate::paint(painter, plain, index);
        if (!option.state.testAnyFlags(chosen)) return;
        const Theme& theme = currentTheme();
        painter->save();
        painter->setPen(QPen(option.state.testFlag(QStyle::State_HasFocus) ? theme.accent : theme.text, 2));
        painter->drawRect(option.rect.adjusted(1, 1, -1, -1));
        painter->restore();
    }
};

}  // namespace

// Column 0 is the share that is right, so that it is in view however many classes follow. Refusals, if any, come last.
class ConfusionView::Cells : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void reset(std::shared_ptr<const Schema> schema, Confusion confusion) {
        beginResetModel();
        schema_ = std::move(schema);
        confusion_ = std::move(confusion);
        totals_ = confusion_.actualCounts();
        endResetModel();
    }

    std::optional<ResultTable> table() const {
        return schema_ ? std::optional(confusionTable(confusion_, *schema_)) : std::nullopt;
    }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : confusion_.classCount(); }
    int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : confusion_.classCount() + (confusion_.refused() > 0 ? 2 : 1);
    }

    QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid()) return {};
        if (role == Qt::TextAlignmentRole) return Qt::AlignCenter;
        const Code actual = index.row();
        if (index.column() > 0) return count(actual, index.column() - 1, role);
        if (role != Qt::DisplayRole) return {};
        return totals_[actual] > 0 ? percentLabel(confusion_.at(actual, actual) / totals_[actual]) : "–";
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        const bool isPredicted = orientation == Qt::Horizontal;
        const Code label = isPredicted ? section - 1 : section;
        if (label < 0) return role == Qt::DisplayRole ? ConfusionView::tr("Right") : QVariant();
        if (label < confusion_.classCount()) return classHeading(*schema_, label, orientation, role);
        return role == Qt::DisplayRole ? toQString(kNoAnswer) : QVariant();
    }

private:
    QString nameOf(Code label) const {
        return lineLabel(label < confusion_.classCount() ? schema_->classes()[label] : kNoAnswer);
    }

    QVariant count(Code actual, Code predicted, int role) const {
        const double weight =
            predicted < confusion_.classCount() ? confusion_.at(actual, predicted) : confusion_.refused(actual);
        if (role == Qt::DisplayRole) return countLabel(weight);
        if (role == Qt::ToolTipRole) {
            return literalTooltip(ConfusionView::tr("%1 of class %2, predicted as %3")
                                      .arg(casesLabel(weight), nameOf(actual), nameOf(predicted)));
        }
        if (weight <= 0) return role == Qt::ForegroundRole ? currentTheme().border : QVariant();
        if (role != Qt::BackgroundRole) return {};
        QColor tint = actual == predicted ? currentTheme().accent : currentTheme().danger;
        tint.setAlphaF(static_cast<float>(0.06 + 0.3 * weight / totals_[actual]));
        return tint;
    }

    std::shared_ptr<const Schema> schema_;
    Confusion confusion_;
    std::vector<double> totals_;
};

ConfusionView::ConfusionView(QWidget* parent) : QTableView(parent), cells_(new Cells(this)) {
    setAccessibleName(tr("Confusion matrix"));
    setModel(cells_);
    showAsClassMatrix(*this);
    setItemDelegate(new FramedChoice(this));
}

std::optional<ResultTable> ConfusionView::tableToExport() const {
    return cells_->table();
}

void ConfusionView::setConfusion(std::shared_ptr<const Schema> schema, Confusion confusion) {
    const auto shown = schema ? std::optional(ShownClasses(confusion, *schema)) : std::nullopt;
    cells_->reset(std::move(schema), std::move(confusion));
    fitClassColumns(*this);
    setColumnWidth(0, 70);
    setColumnHidden(model()->columnCount() - 1, false);
    for (Code label = 0; shown && label < std::ssize(shown->actual); ++label) {
        setRowHidden(label, !shown->actual[label]);
        setColumnHidden(label + 1, !shown->predicted[label]);
    }
}

}  // namespace coppice
