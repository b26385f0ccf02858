#pragma once

#include <QTreeView>
#include <map>
#include <optional>

#include "core/model/model.h"

namespace coppice {

class OutlineModel;

// A tree as an indented list. What is open, and where the list is scrolled to, last through edits.
class TreeOutline : public QTreeView {
    Q_OBJECT

public:
    explicit TreeOutline(QWidget* parent = nullptr);

    // Validation counts are by place in model.grown().
    void showModel(const Model& model, std::optional<NodeCounts> validation = {});
    // Call this before showing a tree that is not an edit of the last.
    void clear();
    // Does not emit nodeSelected().
    void setSelected(std::optional<NodeId> id);

Q_SIGNALS:
    void nodeSelected(coppice::NodeId id);
    void contextMenuRequested(coppice::NodeId id, const QPoint& globalPosition);

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    int makeRoomFor(const QModelIndex& row);
    void fitConditions();
    void showCurrent();

    OutlineModel* rows_;
    int deepestIndent_ = 0;
    std::optional<NodeId> selected_;
    std::map<NodeId, bool> isOpen_;
};

}  // namespace coppice
