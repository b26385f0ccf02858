#pragma once

#include <QCoreApplication>
#include <QHeaderView>
#include <QTableView>
#include <algorithm>

#include "widgets/common/controls.h"
#include "widgets/common/elided_header.h"
#include "widgets/style/wording.h"

// What the tables with true classes down and predicted ones across have in common.
namespace coppice {

inline void showAsClassMatrix(QTableView& table) {
    table.setHorizontalHeader(new ElidedHeader(Qt::Horizontal));
    table.setVerticalHeader(new ElidedHeader(Qt::Vertical));
    showAsRows(table);
    table.setSelectionBehavior(QTableView::SelectItems);
    table.setAlternatingRowColors(false);
    table.setShowGrid(true);
    table.verticalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    table.verticalHeader()->setMaximumWidth(170);
}

inline void fitClassColumns(QTableView& table) {
    // Long names give way, so that a few classes fit on a small screen.
    const int widest = std::clamp(440 / std::max(table.model()->rowCount(), 1), 110, 240);
    for (int column = 0; column < table.model()->columnCount(); ++column)
        table.setColumnWidth(column, std::clamp(table.horizontalHeader()->sectionSizeHint(column) + 2, 84, widest));
}

inline QVariant classHeading(const Schema& schema, Code label, Qt::Orientation orientation, int role) {
    const bool isPredicted = orientation == Qt::Horizontal;
    const QString name = lineLabel(schema.classes()[label]);
    if (role == Qt::DecorationRole && !isPredicted) return classDot(label);
    if (role == Qt::ToolTipRole) return literalTooltip(name);
    if (role != Qt::DisplayRole) return {};
    return (isPredicted ? QCoreApplication::translate("ClassMatrix", "called %1")
                        : QCoreApplication::translate("ClassMatrix", "is %1"))
        .arg(name);
}

}  // namespace coppice
