#pragma once

#include <QTableView>
#include <memory>
#include <optional>

#include "core/project/rule_lines.h"

namespace coppice {

class RuleRows;

// Rules with their figures. Only those in view are worded and measured. Space sorts by the current cell's column.
class RuleList : public QTableView {
    Q_OBJECT

public:
    explicit RuleList(QWidget* parent = nullptr);

    void setRules(const std::shared_ptr<const RuleStudy>& study, std::vector<RuleLine> lines);
    // Does not emit ruleSelected().
    void setSelected(std::optional<int> place);
    // The order that the user has asked for. Sorting is the caller's job.
    RuleQuery order() const;
    // Qt's would word every rule.
    void keyboardSearch(const QString& /*text*/) override {}

Q_SIGNALS:
    void ruleSelected(int place);
    void orderChanged();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void cycleOrder(int column);
    void guessHeights(const RuleSet& rules);
    void fitColumns();
    void fitRowsInSight();

    RuleRows* rows_;
    bool hasValidation_ = false;
    int classWidth_ = 0;
    int sortedBy_ = -1;
    bool isDescending_ = false;
};

}  // namespace coppice
