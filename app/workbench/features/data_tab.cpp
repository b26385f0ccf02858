#include "app/workbench/features/data_tab.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <algorithm>
#include <utility>

#include "core/model/wording.h"
#include "core/project/open_cases.h"
#include "core/project/row_filter.h"
#include "widgets/common/controls.h"
#include "widgets/data/data_table.h"
#include "widgets/data/summary_header.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

constexpr int kBars = 12;

struct Overview {
    std::vector<ColumnSummary> columns;
    std::size_t conflicts = 0;
};

QString editsText(const TableEdits& edits) {
    std::size_t cells = 0;
    std::size_t removed = 0;
    std::size_t merged = 0;
    for (const auto& [row, correction] : edits.corrections) {
        cells += correction.cells.size();
        removed += correction.removes ? 1 : 0;
    }
    for (const auto& [column, merges] : edits.merges) merged += merges.size();
    QStringList parts;
    if (cells > 0) parts << toQString(counted(cells, "cell corrected", "cells corrected"));
    if (!edits.added.empty()) parts << toQString(counted(edits.added.size(), "case added", "cases added"));
    if (removed > 0) parts << toQString(counted(removed, "case removed", "cases removed"));
    if (merged > 0) parts << toQString(counted(merged, "spelling merged", "spellings merged"));
    if (parts.empty()) return {};
    return (edits.typed ? QString("%1.") : DataTab::tr("%1. The file itself is not changed.")).arg(parts.join(", "));
}

}  // namespace

DataTab::DataTab(Shell& window, Document& shown, const DataEditQueue& queue)
    : Feature(window, shown),
      queue_(queue),
      table_(new DataTable),
      tools_(new QHBoxLayout),
      filter_(new QLineEdit),
      filtered_(makeComboBox(10)),
      conflicts_(new QPushButton),
      remarks_(makeParagraph({}, Look::Muted)),
      hiddenRemark_(makeParagraph({}, Look::Muted)) {
    table_->setAccessibleName(tr("Data"));
    remarks_->setObjectName("data-remarks");
    hiddenRemark_->setObjectName("hidden-rows");
    hiddenRemark_->setContentsMargins(kPanelMargin, 0, kPanelMargin, 4);
    addFilter();

    describe(*conflicts_, tr("Identical cases with different classes"),
             tr("Cases that are the same in every input but differ in class. No tree can get them all right."));
    setLook(conflicts_, Look::Link);
    conflicts_->setCheckable(true);
    connect(conflicts_, &QPushButton::clicked, this, [this] {
        needsSummary_ = true;
        list();
        refresh();
    });
    auto* foot = new QHBoxLayout;
    foot->setContentsMargins(kPanelMargin, 4, kPanelMargin, 4);
    foot->addWidget(remarks_, 1);
    foot->addWidget(conflicts_);

    auto* page = new QWidget;
    page->setFocusProxy(table_);
    QVBoxLayout* column = makeColumn(page);
    column->addLayout(tools_);
    column->addWidget(table_, 1);
    column->addLayout(foot);
    column->addWidget(hiddenRemark_);
    panel_ = new AdvisedPanel(page);
    shell.addTab(Area::Main, panel_,
                 {"data", tr("&Data"), tr("Every row of the data, to see and to edit"), tr("Ctrl+4")});

    connect(table_, &CaseTable::orderChanged, this, &DataTab::list);
    connect(table_, &CaseTable::rowPicked, &document, &Document::rowPicked);
    connect(&document, &Document::changed, this, &DataTab::noteChange);
    followWhileShown(panel_, Aspect::Project, [this] { refresh(); });
}

void DataTab::addFilter() {
    describe(*filter_, tr("Filter rows"),
             tr("Lists the rows with a cell like this: some text, =exact text, a number, > 30, or ? for unknown"));
    filter_->setPlaceholderText(tr("Filter: text, > 30, ?"));
    filter_->setClearButtonEnabled(true);
    filter_->setMaximumWidth(220);
    describe(*filtered_, tr("Column to filter"), tr("The column that the filter looks in"));
    connect(filter_, &QLineEdit::textChanged, this, &DataTab::list);
    connect(filtered_, &QComboBox::activated, this, &DataTab::list);
    tools_->setContentsMargins(kPanelMargin, 6, kPanelMargin, 6);
    tools_->setSpacing(6);
    tools_->addWidget(filter_, 1);
    tools_->addWidget(filtered_);
    tools_->addStretch();
}

void DataTab::addButton(QPushButton* button) {
    tools_->addWidget(button);
}

std::vector<Row> DataTab::hiddenRows() const {
    return hiding_ ? testRows(*hiding_) : std::vector<Row>();
}

void DataTab::updateEditable() {
    table_->setEditable(areRowsCurrent_ && !queue_.willMoveRows());
}

std::shared_ptr<const Sample> DataTab::sampleWithHiddenTest() const {
    const NamedModel* named = document.model();
    const bool hides = named && named->hasData() && !named->data().test.empty() && !document.project().testRevealed;
    return hides ? named->sample : nullptr;
}

void DataTab::noteChange(Aspects changed) {
    if (changed.testFlag(Aspect::Opened)) {
        const QSignalBlocker listedLater(filter_);
        filter_->clear();
        conflicts_->setChecked(false);
    }
    if (const auto old = std::exchange(hiding_, sampleWithHiddenTest()); old != hiding_) {
        if (!old || !hiding_ || testRows(*old) != hiddenRows()) needsListing_ = needsSummary_ = true;
    }
    if (!changed.testFlag(Aspect::Data)) return;
    needsSummary_ = true;
    needsListing_ = needsListing_ || listing_.running().has_value();
    listing_.cancel();
    if (areRowsCurrent_ && queue_.isKeepingRows()) {
        table_->setCells(document.project().table(), document.project().source.edits.made);
    } else {
        areRowsCurrent_ = false;
        needsListing_ = true;
    }
    updateEditable();
}

void DataTab::refresh() {
    panel_->setAdvice(adviceWithoutData());
    if (!document.project().hasData()) return;
    if (needsListing_) list();
    if (std::exchange(needsSummary_, false)) summariseColumns();
    showRemarks();
}

void DataTab::list() {
    if (!document.project().hasData()) return;
    needsListing_ = false;
    const Table& table = document.project().table();
    QStringList names{tr("in any column")};
    for (const Attribute& attribute : table.schema().attributes) names << tr("in %1").arg(lineLabel(attribute.name));
    const QString chosen = filtered_->currentText();
    filtered_->clear();
    filtered_->addItems(names);
    filtered_->setCurrentIndex(std::max(static_cast<int>(names.indexOf(chosen)), 0));

    const auto work = [table, hidden = hiddenRows(), column = filtered_->currentIndex() - 1,
                       wanted = filter_->text().toStdString(), onlyConflicts = conflicts_->isChecked(),
                       order = table_->orderFor(table.schema())](const Job& job) {
        Listing listing = listRowsBut(table, hidden);
        if (onlyConflicts) keepConflicts(listing, table);
        filterListing(listing, table, column < 0 ? std::nullopt : std::optional(column), wanted, job);
        job.throwIfCancelled();
        if (order) sortListing(listing, table, order->attribute, order->descending);
        return listing;
    };
    listing_.start({}, work, [this, table, edits = document.project().source.edits.made](Listing listing) {
        // Text that is being typed is entered first. That changes the table, which is then listed again.
        needsListing_ = true;
        if (areRowsCurrent_) table_->finishTyping();
        if (!std::exchange(needsListing_, false) || document.project().table().sharedSchema() != table.sharedSchema())
            return;
        table_->setRows(table, edits, std::move(listing));
        areRowsCurrent_ = true;
        updateEditable();
        showRemarks();
    });
}

void DataTab::summariseColumns() {
    const Table& table = document.project().table();
    const auto work = [table, sample = hiding_](const Job& job) {
        std::vector<Row> hidden = sample ? testRows(*sample) : std::vector<Row>();
        std::erase_if(hidden, [&](Row row) { return row >= table.rowCount(); });
        Overview overview{summarise(table, hidden, kBars, job)};
        Listing listing = listRowsBut(table, hidden);
        keepConflicts(listing, table);
        overview.conflicts = listing.size();
        return overview;
    };
    summarising_.start({}, work, [this, schema = table.sharedSchema()](Overview overview) {
        table_->summaries().setColumns(schema, std::move(overview.columns));
        const QString cases = countLabel(static_cast<double>(overview.conflicts));
        conflicts_->setText(conflicts_->isChecked() ? tr("Show all cases")
                                                    : tr("Show %1 identical cases with different classes").arg(cases));
        conflicts_->setVisible(overview.conflicts > 0 || conflicts_->isChecked());
    });
}

void DataTab::showRemarks() {
    const Project& project = document.project();
    const double all = project.table().rowCount();
    const bool isNarrowed = !filter_->text().isEmpty() || conflicts_->isChecked();
    QStringList parts{isNarrowed ? tr("%1 of %2.").arg(countLabel(table_->model()->rowCount() - 1), casesLabel(all))
                                 : casesLabel(all) + '.'};
    if (const auto& edits = project.source.edits.made) parts << editsText(*edits);
    if (project.source.edits.isTyped() && all == 0) {
        parts = {
            tr("Double-click a heading to name it, then type an example on each line, with Tab between its cells. "
               "The last column is the class.")};
    } else if (project.source.edits.isTyped()) {
        if (!project.reading->notes.empty()) parts << toQString(project.reading->notes.back());
        if (!project.hasModel()) parts << tr("Press Grow when you are ready.");
    }
    parts.removeAll(QString());
    remarks_->setText(parts.join(' '));
    hiddenRemark_->setVisible(hiding_ != nullptr);
    if (!hiding_) return;
    hiddenRemark_->setText(tr("The test set of %1 is left out until you reveal its score.")
                               .arg(casesLabel(static_cast<double>(hiddenRows().size()))));
}

}  // namespace coppice
