#include "widgets/data/case_cells.h"

#include <QPixmap>

#include "core/data/partial.h"
#include "core/data/value_text.h"
#include "core/model/answer_wording.h"
#include "core/model/predict.h"
#include "widgets/common/controls.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

constexpr int kPredictedColumn = -1;
constexpr int kUseColumn = -2;
constexpr int kRivalColumn = -3;

// With the miss beside it, and to the digits that show the miss.
QVariant predictedNumber(double given, double actual, int role) {
    if (role != Qt::DisplayRole) return {};
    const double miss = std::abs(given - actual);
    const QString text =
        toQString(miss == 0 ? numberText(given) : roundedText(given, std::max(10 * miss, 1e-9 * std::abs(given))));
    if (!(miss > 0)) return text;
    return QString("%1 (%2%3)").arg(text, given < actual ? "−" : "+", toQString(roundedText(miss)));
}

QVariant prediction(const Table& table, Row row, const Prediction& given, int role) {
    if (table.schema().predictsNumber()) return predictedNumber(given.number, table.targetNumbers()[row], role);
    if (given.isRefused) return role == Qt::DisplayRole ? CaseCells::tr("(no answer)") : QVariant();
    const Code predicted = given.label;
    const bool isWrong = predicted != table.classes()[row] && table.classes()[row] != kUnknownCode;
    if (role == Qt::DecorationRole) return classDot(predicted);
    if (role == Qt::ForegroundRole && isWrong) return currentTheme().danger;
    if (role != Qt::DisplayRole) return {};
    const QString name = lineLabel(table.schema().classes()[predicted]);
    return isWrong ? CaseCells::tr("%1 (wrong)").arg(name) : name;
}

}  // namespace

void CaseCells::reset(const Table& table, Listing listing, std::optional<Rival> rival) {
    beginResetModel();
    table_ = table;
    listing_ = std::move(listing);
    rival_ = std::move(rival);
    const int target = showsPredictions_ ? schema().target() : -1;
    columns_.clear();
    if (showsPredictions_) columns_ = {target, kPredictedColumn, kUseColumn};
    if (rival_) columns_ = {target, kPredictedColumn, kRivalColumn, kUseColumn};
    for (int attribute = 0; attribute < schema().size(); ++attribute) {
        if (attribute != target) columns_.push_back(attribute);
    }
    endResetModel();
}

int CaseCells::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(listing_.size());
}

int CaseCells::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(columns_.size());
}

QVariant CaseCells::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const ListedCase& listed = listing_[index.row()];
    const int column = columns_[index.column()];
    if (role == Qt::TextAlignmentRole) return alignmentOf(column);
    if (column == kPredictedColumn)
        return prediction(table_, listed.row,
                          {.label = listed.predicted, .number = listed.number, .isRefused = listed.isRefused}, role);
    if (column == kRivalColumn)
        return prediction(rival_->table, listed.row, predict(rival_->model, rival_->table, listed.row), role);
    if (column != kUseColumn) return cell(listed.row, column, role);
    if (role == Qt::ForegroundRole) return currentTheme().muted;
    if (role != Qt::DisplayRole) return {};
    return listed.heldOut ? tr("validation") : tr("training");
}

QVariant CaseCells::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Vertical) {
        return role == Qt::DisplayRole && section < std::ssize(listing_) ? table_.wholeRow(listing_[section].row) + 1
                                                                         : QVariant();
    }
    if (section >= std::ssize(columns_)) return {};
    const int column = columns_[section];
    if (role == Qt::TextAlignmentRole) return alignmentOf(column);
    if (role == Qt::ToolTipRole && column >= 0) return literalTooltip(toQString(schema()[column].name));
    if (role != Qt::DisplayRole) return {};
    if (column == kPredictedColumn) return rival_ ? rival_->ownName : tr("Predicted");
    if (column == kRivalColumn) return rival_->name;
    return column == kUseColumn ? tr("Used for") : lineLabel(schema()[column].name);
}

int CaseCells::alignmentOf(int column) const {
    const bool isNumber = column >= 0 && schema()[column].type == AttributeType::Numeric;
    return (Qt::AlignVCenter | (isNumber ? Qt::AlignRight : Qt::AlignLeft)).toInt();
}

QVariant CaseCells::cell(Row row, int attribute, int role) const {
    // A variant shows the partial value that it comes from, after its own.
    if (const Row whole = table_.wholeRow(row); partialAt(table_.whole().column(attribute), whole) != nullptr) {
        QString text = lineLabel(table_.whole().text(whole, attribute));
        const QString own = table_.column(attribute).isUnknown(row) ? "?" : lineLabel(table_.text(row, attribute));
        if (whole != row) text = tr("%1 (of %2)").arg(own, text);
        if (role == Qt::ToolTipRole) return literalTooltip(tr("Known in part: %1").arg(text));
        return role == Qt::DisplayRole ? text : QVariant();
    }
    if (table_.column(attribute).isUnknown(row)) {
        if (role == Qt::ForegroundRole) return currentTheme().muted;
        if (role == Qt::ToolTipRole) return tr("Unknown");
        return role == Qt::DisplayRole ? "?" : QVariant();
    }
    if (role == Qt::DisplayRole) return lineLabel(table_.text(row, attribute));
    if (role == Qt::ToolTipRole) return literalTooltip(toQString(table_.text(row, attribute)));
    const bool isClass = schema()[attribute].role == Role::Target && schema()[attribute].isNominal();
    return role == Qt::DecorationRole && isClass ? classDot(table_.column(attribute).codes()[row]) : QVariant();
}

}  // namespace coppice
