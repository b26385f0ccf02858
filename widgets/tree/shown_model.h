#pragma once

#include <QCoreApplication>
#include <QString>
#include <optional>
#include <vector>

#include "core/model/doubt.h"
#include "core/model/node_conditions.h"
#include "widgets/style/counts_painter.h"

namespace coppice {

// A model with what its views say about each node. Places are in model.tree().
class ShownModel {
    Q_DECLARE_TR_FUNCTIONS(ShownModel)

public:
    // Validation counts are by place in model.grown().
    ShownModel(Model model, std::optional<NodeCounts> validation);

    const Model& model() const { return model_; }
    const Tree& tree() const { return model_.tree(); }
    const Marks& marks(int place) const { return model_.marks(tree()[place].id); }
    bool hasValidation() const { return validation_.has_value(); }
    // Empty if there is no validation.
    std::span<const double> validation(int place) const;
    Doubt doubt(int place) const { return doubtAbout(model_, place, validation(place)); }

    int leavesBelow(int place) const { return leavesBelow_[place]; }
    // The leaves that Restore would put in a pruned node's place; 0 for any other node.
    int prunedLeaves(int place) const;
    // Whether the node was pruned by hand and has something to restore.
    bool hasStub(int place) const { return hasStub_[place]; }

    // "duration ≤ 22", whole; "All cases" at the root.
    QString condition(int place) const;
    // The same with long lists of values cut short.
    QString shortCondition(int place) const;
    QString className(Code label) const;
    // The class or number that a node gives, and its colour.
    QString answer(int place) const;
    QColor color(int place) const { return painter_.colorOf(model_.answer(place)); }
    const CountsPainter& countsPainter() const { return painter_; }
    // "class set" or "number set", if it was by hand.
    QString setLabel(int place) const;
    // The share of the training cases that have the node's class, or the spread of their numbers; empty if it has no
    // cases.
    QString share(int place) const;
    // Rich text.
    QString tooltip(int place) const;

private:
    QString countsLine(const QString& heading, std::span<const double> counts) const;

    Model model_;
    std::optional<NodeCounts> validation_;
    NodeConditions conditions_;
    int target_;
    CountsPainter painter_;
    std::vector<int> leavesBelow_;
    std::vector<int> restorable_;  // by place in model.grown()
    std::vector<bool> hasStub_;
};

// A word or two for a badge, and the reason in a sentence. Both are empty for Doubt::None.
QString doubtLabel(Doubt doubt);
QString doubtText(Doubt doubt);

}  // namespace coppice
