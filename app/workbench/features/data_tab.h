#pragma once

#include "app/workbench/features/data_edit_queue.h"

class QBoxLayout;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace coppice {

class AdvisedPanel;
class DataTable;

// The Data tab: every row but a hidden test set, filtered and sorted, under a summary of each column.
class DataTab : public Feature {
    Q_DECLARE_TR_FUNCTIONS(DataTab)

public:
    DataTab(Shell& window, Document& shown, const DataEditQueue& queue);

    DataTable& table() const { return *table_; }
    void addButton(QPushButton* button);
    // Stops any typing or editing until the rows shown are the table's again.
    void updateEditable();

private:
    void addFilter();
    void noteChange(Aspects changed);
    void refresh();
    void list();
    void summariseColumns();
    void showRemarks();
    std::shared_ptr<const Sample> sampleWithHiddenTest() const;
    std::vector<Row> hiddenRows() const;

    const DataEditQueue& queue_;
    DataTable* table_;
    AdvisedPanel* panel_;
    QBoxLayout* tools_;
    QLineEdit* filter_;
    QComboBox* filtered_;
    QPushButton* conflicts_;
    QLabel* remarks_;
    QLabel* hiddenRemark_;
    std::shared_ptr<const Sample> hiding_;  // the one whose test cases are left out
    bool areRowsCurrent_ = false;           // each line stands for the row of the document's table that it shows
    bool needsListing_ = true;
    bool needsSummary_ = true;
    JobLane listing_{document.jobs()};
    JobLane summarising_{document.jobs()};
};

}  // namespace coppice
