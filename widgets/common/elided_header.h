#pragma once

#include <QHeaderView>
#include <QStyleOptionHeader>

namespace coppice {

// A table's header whose long titles end in an ellipsis. Under a style sheet, Qt's own cuts them off.
class ElidedHeader : public QHeaderView {
public:
    explicit ElidedHeader(Qt::Orientation orientation) : QHeaderView(orientation) { setSectionsClickable(true); }

protected:
    void initStyleOptionForIndex(QStyleOptionHeader* option, int section) const override {
        constexpr int kPadding = 16;
        constexpr int kMark = 20;
        QHeaderView::initStyleOptionForIndex(option, section);
        const bool hasMark = !option->icon.isNull() || option->sortIndicator != QStyleOptionHeader::None;
        const int across = orientation() == Qt::Horizontal ? sectionSize(section) : width();
        option->text =
            fontMetrics().elidedText(option->text, Qt::ElideRight, across - kPadding - (hasMark ? kMark : 0));
    }
};

}  // namespace coppice
