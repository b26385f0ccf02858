#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <algorithm>

#include "app/workbench/features/features.h"
#include "app/workbench/features/hierarchy_parts.h"
#include "core/data/variants.h"
#include "core/project/hierarchy_study.h"
#include "widgets/common/controls.h"
#include "widgets/hierarchy/hierarchy_view.h"
#include "widgets/style/class_colors.h"
#include "widgets/style/short_label.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

constexpr int kWorthWidth = 250;

// The Hierarchy tab: which attribute it shows, its counts and its search.
class Hierarchies : public Feature {
    Q_DECLARE_TR_FUNCTIONS(Hierarchies)

public:
    Hierarchies(Shell& window, Document& shown) : Feature(window, shown) {
        auto* content = new QWidget;
        content->setFocusProxy(view_);
        page_ = new AdvisedPanel(content);
        shell.addTab(Area::Main, page_,
                     {"hierarchy", tr("&Hierarchy"), tr("Group a column's values into categories"), tr("Ctrl+H")});
        shell.giveAllRoom(page_);
        layOut(content);
        describe(*column_, tr("Column to group"), tr("The column of categories whose hierarchy is shown"));
        describe(*search_, tr("Search the hierarchy"),
                 tr("Show only the names that hold this text. Enter selects them."));
        search_->setPlaceholderText(tr("Search"));
        search_->setClearButtonEnabled(true);
        connect(column_, &QComboBox::activated, this, [this] {
            chosen_ = column_->currentData().toString().toStdString();
            search_->clear();
            refresh();
        });
        connect(search_, &QLineEdit::textChanged, this, [this](const QString& text) { view_->search(text.trimmed()); });
        connect(search_, &QLineEdit::returnPressed, this, [this] {
            view_->selectMatches();
            view_->setFocus();
        });
        // Nothing may act on counts that are out of date while the tab is hidden.
        follow(Aspect::Project, [this] {
            if (!page_->isVisible() && !isCurrent()) show(nullptr);
        });
        follow(Aspect::Opened, [this] {
            chosen_.clear();
            search_->clear();
        });
        followWhileShown(page_, Aspect::Project, [this] { refresh(); });
    }

private:
    void layOut(QWidget* content) {
        const auto makeRow = [](int top, int bottom) {
            auto* row = new QHBoxLayout;
            row->setContentsMargins(kPanelMargin, top, kPanelMargin, bottom);
            row->setSpacing(6);
            return row;
        };
        QHBoxLayout* choices = makeRow(8, 3);
        QHBoxLayout* edits = makeRow(3, 8);
        auto* worth = new QWidget;
        worth->setFixedWidth(kWorthWidth);
        auto* notes = new QVBoxLayout(worth);
        notes->setContentsMargins(kPanelMargin, 4, kPanelMargin, kPanelMargin);
        auto* body = new QHBoxLayout;
        body->addWidget(view_, 1);
        body->addWidget(worth);
        legend_->setTextFormat(Qt::RichText);
        legend_->setContentsMargins(kPanelMargin, 4, kPanelMargin, 6);
        QVBoxLayout* column = makeColumn(content);
        column->addLayout(choices);
        column->addLayout(edits);
        column->addLayout(body, 1);
        column->addWidget(legend_);
        choices->addWidget(column_);
        choices->addWidget(search_, 1);

        const HierarchyTab tab{.page = page_,
                               .view = view_,
                               .search = search_,
                               .menu = shell.menu(Menu::Data).addMenu(tr("Hierarch&y")),
                               .attribute = [this] { return *document.project().schema().find(chosen_); },
                               .sample = [this] { return sample_; },
                               .follow = [this](const Callback& follower) { followers_.emplace_back(follower)(); }};
        parts_.push_back(makeHierarchyEditing(shell, document, tab, *edits));
        parts_.push_back(makeHierarchySources(shell, document, tab, *choices));
        parts_.push_back(makeHierarchyWorth(shell, document, tab, *notes));
    }

    bool isCurrent() const {
        const Project& project = document.project();
        return view_->shown() && view_->shown()->attribute().name == chosen_ && project.hasData() &&
               reading_.lock() == project.reading && setAside_ == project.setAside;
    }

    void refresh() {
        if (isCurrent()) return;
        QString advice = adviceWithoutData();
        if (advice.isEmpty() && !listColumns())
            advice =
                tr("No column holds categories. To group numbers or codes, read their column as categories first.");
        std::shared_ptr<const HierarchyCounts> counts;
        try {
            if (advice.isEmpty()) counts = count();
        } catch (const Error& error) {
            advice = messageOf(error);
        }
        page_->setAdvice(advice);
        show(std::move(counts));
    }

    void show(std::shared_ptr<const HierarchyCounts> counts) {
        if (!counts && !view_->shown()) return;
        if (!counts) sample_.reset();
        if (counts) legend_->setText(legendOf(*counts));
        view_->showCounts(std::move(counts));
        for (const Callback& follower : followers_) follower();
    }

    static QString legendOf(const HierarchyCounts& counts) {
        constexpr qsizetype kMostClassesNamed = 10;
        constexpr qsizetype kLongestName = 24;
        const Attribute& target = counts.schema()[counts.schema().target()];
        QStringList parts{tr("Counts are of training cases.")};
        for (Code label = 0; label < std::ssize(target.values) && counts.isByClass(); ++label) {
            const bool isCategory = target.hasHierarchy() && target.nesting.isCategory(label);
            if (isCategory && !std::ranges::binary_search(target.vagueValues, label)) continue;
            if (parts.size() > kMostClassesNamed) return parts.join("&emsp;") + "&emsp;…";
            parts << QString(R"(<span style="color: %1">■</span>&nbsp;%2)")
                         .arg(classColor(label).name(),
                              literalHtml(shortLabel(lineLabel(target.values[label]), kLongestName)));
        }
        return parts.join("&emsp;");
    }

    // Keeps the chosen one, or else chooses an input that has a hierarchy, or the most values.
    bool listColumns() {
        column_->clear();
        const auto rank = [this](const Attribute& of) {
            return std::tuple(of.name == chosen_, of.hasHierarchy(), of.role == Role::Input, of.values.size());
        };
        const Attribute* best = nullptr;
        for (const Attribute& attribute : document.project().schema().attributes) {
            if (attribute.type != AttributeType::Nominal) continue;
            column_->addItem(lineLabel(attribute.name), toQString(attribute.name));
            if (!best || rank(attribute) > rank(*best)) best = &attribute;
        }
        if (!best) return false;
        chosen_ = best->name;
        column_->setCurrentIndex(column_->findData(toQString(chosen_)));
        return true;
    }

    std::shared_ptr<const HierarchyCounts> count() {
        const Project& project = document.project();
        // A hierarchy does not change which cases are set aside, so they are not dealt again at each edit.
        const Table& plain = project.reading->plain ? project.reading->plain->table : project.table();
        const auto dealtBy = [](const Table& table) {
            const Column& targets = table.column(table.schema().target());
            return std::tuple(targets.codes().data(), targets.numbers().data(), table.weights().data());
        };
        if (!sample_ || setAside_ != project.setAside || dealtBy(sample_->table) != dealtBy(plain)) {
            // The counts are taken from the project's table, which has no rows for the variants of partial values.
            const auto dealt = drawSample(plain, project.setAside);
            sample_ = std::make_shared<const Sample>(Sample{plain, wholeCases(dealt->table, dealt->training)});
        }
        setAside_ = project.setAside;
        reading_ = project.reading;
        const auto placed = static_cast<Code>(hierarchyOf(project.source.options, chosen_).names().size());
        return std::make_shared<const HierarchyCounts>(project.table(), sample_->training,
                                                       *project.schema().find(chosen_), placed);
    }

    HierarchyView* view_ = new HierarchyView;
    QComboBox* column_ = makeComboBox(14);
    QLineEdit* search_ = new QLineEdit;
    QLabel* legend_ = makeParagraph({}, Look::Muted);
    AdvisedPanel* page_ = nullptr;
    std::string chosen_;
    std::weak_ptr<const Reading> reading_;
    SetAside setAside_;
    std::shared_ptr<const Sample> sample_;
    std::vector<Callback> followers_;
    std::vector<std::unique_ptr<Feature>> parts_;
};

}  // namespace

std::unique_ptr<Feature> makeHierarchies(Shell& shell, Document& document) {
    return std::make_unique<Hierarchies>(shell, document);
}

}  // namespace coppice
