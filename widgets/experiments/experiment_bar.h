#pragma once

#include <QWidget>

#include "core/project/entrants.h"
#include "core/project/experiment_plan.h"

class QAction;
class QComboBox;
class QLabel;
class QSpinBox;

namespace coppice {

class SchemeForm;

// One line that sets up a comparison or an experiment.
class ExperimentBar : public QWidget {
    Q_OBJECT

public:
    explicit ExperimentBar(QAction& run, QWidget* parent = nullptr);

    // The first is the current settings, which the choice follows until another is made.
    void setOffers(const std::vector<MethodOffer>& offers);
    void setSchema(std::shared_ptr<const Schema> schema);
    void setRuns(int runs);
    void setKind(ExperimentPlan::Kind kind);
    ExperimentPlan::Kind kind() const;
    // A comparison's has no entrants.
    ExperimentPlan plan() const;

    static QString helpFor(ExperimentPlan::Kind kind);

Q_SIGNALS:
    void changed();

private:
    void listAttributes();
    void showFields();

    QComboBox* kind_;
    QComboBox* attribute_;
    QLabel* with_;
    QComboBox* method_;
    SchemeForm* scheme_;
    QSpinBox* runs_;
    QComboBox* tested_;
    QSpinBox* seed_;

    QString spoiled_;  // as last chosen, though not every experiment offers it
    std::vector<Entrant> entrants_;
    std::shared_ptr<const Schema> schema_;
};

}  // namespace coppice
