#include "widgets/hierarchy/hierarchy_model.h"

#include <algorithm>
#include <numeric>

#include "core/data/counts.h"
#include "widgets/style/wording.h"

namespace coppice {

void HierarchyModel::show(std::shared_ptr<const HierarchyCounts> shown, const QString& sought) {
    beginResetModel();
    shown_ = std::move(shown);
    matches_.clear();
    if (shown_) arrange(kept(sought));
    endResetModel();
}

std::vector<char> HierarchyModel::kept(const QString& sought) {
    const Nesting& nesting = shown_->whole().nesting();
    std::vector<char> isKept(nesting.size() + 1, sought.isEmpty() ? 1 : 0);
    Code keptUpTo = 0;
    for (Code code = 0; code < nesting.size() && !sought.isEmpty(); ++code) {
        if (toQString(shown_->whole().names()[code]).contains(sought, Qt::CaseInsensitive)) {
            matches_.push_back(code);
            keptUpTo = std::max(keptUpTo, nesting.end(code));
        }
        for (Code row = code; code < keptUpTo && row != kTopLevel && isKept[row] == 0; row = rowAbove(row))
            isKept[row] = 1;
    }
    return isKept;
}

void HierarchyModel::arrange(const std::vector<char>& isKept) {
    const Code last = tray();
    unplaced_ = 0;
    trayCounts_.assign(shown_->counts(kUnknownCode).size(), 0);
    rows_.assign(last + 1, -1);
    starts_.assign(last + 3, 0);
    std::vector<Code> above(last + 1);
    for (Code code = 0; code <= last; ++code) {
        above[code] = rowAbove(code);
        if (above[code] == last) {
            ++unplaced_;
            std::ranges::transform(trayCounts_, shown_->counts(code), trayCounts_.begin(), std::plus());
        }
        if (isKept[code] != 0 && (code < last || unplaced_ > 0)) rows_[code] = starts_[above[code] + 2]++;
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    members_.resize(starts_.back());
    for (Code code = 0; code <= last; ++code) {
        if (rows_[code] >= 0) members_[starts_[above[code] + 1] + rows_[code]] = code;
    }
}

Code HierarchyModel::rowAbove(Code code) const {
    if (code == tray()) return kTopLevel;
    return shown_->isUnplaced(code) ? tray() : shown_->whole().nesting().parent(code);
}

QModelIndex HierarchyModel::indexOf(Code code) const {
    if (!shown_ || code == kTopLevel || rows_[code] < 0) return {};
    return createIndex(rows_[code], 0, static_cast<quintptr>(code));
}

std::span<const Code> HierarchyModel::rowsUnder(Code code) const {
    if (!shown_) return {};
    return {members_.data() + starts_[code + 1], members_.data() + starts_[code + 2]};
}

QModelIndex HierarchyModel::index(int row, int column, const QModelIndex& parent) const {
    const auto rows = rowsUnder(codeOf(parent));
    if (row < 0 || row >= std::ssize(rows) || column != 0) return {};
    return createIndex(row, 0, static_cast<quintptr>(rows[row]));
}

QModelIndex HierarchyModel::parent(const QModelIndex& child) const {
    return child.isValid() ? indexOf(rowAbove(codeOf(child))) : QModelIndex();
}

int HierarchyModel::rowCount(const QModelIndex& parent) const {
    return static_cast<int>(rowsUnder(codeOf(parent)).size());
}

Qt::ItemFlags HierarchyModel::flags(const QModelIndex& index) const {
    constexpr Qt::ItemFlags kFixed = Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsDragEnabled;
    if (!index.isValid()) return {};
    const Code code = codeOf(index);
    return code == tray() || shown_->isInData(code) ? kFixed : kFixed | Qt::ItemIsEditable;
}

QString HierarchyModel::summaryOf(Code code) const {
    constexpr std::size_t kMostClassesNamed = 12;
    const auto counts = countsOf(code);
    const double total = weightOf(counts);
    QStringList lines{tr("%1 in training").arg(casesLabel(total))};
    for (std::size_t label = 0; label < counts.size() && shown_->isByClass(); ++label) {
        if (counts[label] > 0 && static_cast<std::size_t>(lines.size()) <= kMostClassesNamed)
            lines << tr("%1: %2").arg(lineLabel(shown_->schema().classes()[label]),
                                      percentLabel(counts[label] / total));
    }
    if (code == tray()) {
        lines << tr("Each of these values stands alone until you put it in a category.");
    } else if (shown_->isInData(code) && shown_->whole().nesting().isCategory(code)) {
        lines << tr("Some cases have this category itself as their value.");
    }
    return lines.join('\n');
}

QVariant HierarchyModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const Code code = codeOf(index);
    if (role == Qt::AccessibleDescriptionRole) return summaryOf(code);
    if (role == Qt::ToolTipRole)
        return literalTooltip(data(index, Qt::DisplayRole).toString() + '\n' + summaryOf(code));
    if (role != Qt::DisplayRole && role != Qt::EditRole) return {};
    return code == tray() ? tr("Not yet placed (%1)").arg(countLabel(unplaced_))
                          : toQString(shown_->whole().names()[code]);
}

bool HierarchyModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (role == Qt::EditRole && flags(index).testFlag(Qt::ItemIsEditable))
        Q_EMIT nameTyped(data(index, role).toString(), value.toString());
    return false;
}

}  // namespace coppice
