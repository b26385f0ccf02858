#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QPushButton>

#include "app/workbench/features/features.h"
#include "app/workbench/features/project_files.h"
#include "widgets/common/controls.h"
#include "widgets/regions/region_plot.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

// The Regions tab.
class Regions : public Feature {
    Q_DECLARE_TR_FUNCTIONS(Regions)

public:
    Regions(Shell& window, Document& shown) : Feature(window, shown) {
        shell.addTab(Area::Main, panel_,
                     {"regions", tr("Re&gions"),
                      tr("The cases on two attributes, and where the model gives each answer"), tr("Ctrl+Shift+P")});
        auto* row = new QHBoxLayout;
        row->setContentsMargins(kPanelMargin, 6, 8, 4);
        row->setSpacing(6);
        addChoices(*row);
        addCommands(*row);
        QVBoxLayout* column = makeColumn(page_);
        column->addLayout(row);
        column->addWidget(plot_, 1);
        page_->setFocusProxy(plot_);

        connect(plot_, &RegionPlot::nodeSelected, &document, &Document::select);
        connect(plot_, &RegionPlot::contextMenuRequested, this, [this](NodeId id, const QPoint& at) {
            document.select(id);
            shell.menu(Menu::Node).popup(at);
        });
        connect(plot_, &RegionPlot::zoomRequested, this, &Regions::zoomTo);
        follow(Aspect::Opened, [this] { forgetChoices(); });
        follow(Aspect::NewTree, [this] { forgetTree(); });
        follow(Aspect::Model,
               [this] { shell.setTabApplies(panel_, !document.model() || possibleAxes(schema()).size() >= 2); });
        follow(Aspect::Model | Aspect::Selection, [this] {
            if (!panel_->isVisible()) clear();
        });
        followWhileShown(panel_, Aspect::Model | Aspect::Selection, [this] { refresh(); });
    }

private:
    const Schema& schema() const { return document.model()->model.schema(); }

    void addChoices(QHBoxLayout& row) {
        describe(*up_, tr("Upward axis"), tr("The attribute that runs up the plot"));
        describe(*across_, tr("Sideways axis"), tr("The attribute that runs across the plot"));
        describe(*cases_, tr("Cases to draw"), tr("The cases that the model learned from, or those set aside"));
        cases_->addItems({tr("Training"), tr("Validation")});
        for (QComboBox* axis : {up_, across_}) {
            axis->setMaximumWidth(190);
            connect(axis, &QComboBox::activated, this, [this, axis] { chooseAxis(*axis); });
        }
        connect(cases_, &QComboBox::activated, this, &Regions::refresh);
        row.addWidget(up_, 20);
        row.addWidget(makeLabel(tr("by"), Look::Muted));
        row.addWidget(across_, 20);
        row.addWidget(cases_);
        row.addStretch(1);
    }

    void addCommands(QHBoxLayout& row) {
        QMenu& menu = *shell.menu(Menu::Tree).addMenu(tr("Re&gions"));
        const auto add = [&](QMenu& to, const ActionInfo& info, const Callback& act) {
            return actions_.emplace_back(&shell.addCommand(to, info, act));
        };
        toNode_ = add(menu,
                      {"regions-to-node", tr("Zoom to the &Node"),
                       tr("Fill the plot with the selected node's region. You can also drag a box round any part")},
                      [this] { zoomTo(plot_->regions()->study.aroundSelected()); });
        whole_ = add(menu, {"regions-whole", tr("Show the &Whole Plot"), tr("Zoom out to all the cases")},
                     [this] { zoomTo(std::nullopt); });
        row.addWidget(makeButton(*toNode_, tr("Zoom to node"), Look::Link));
        row.addWidget(makeButton(*whole_, tr("Whole"), Look::Link));

        QMenu& pictures = *menu.addMenu(tr("&Save the Plot"));
        for (const auto& [ending, format] : {std::pair("png", PictureFormat::Png), std::pair("svg", PictureFormat::Svg),
                                             std::pair("pdf", PictureFormat::Pdf)}) {
            const QString kind = QString(ending).toUpper();
            add(pictures,
                {QString("regions-") + ending, tr("As %1…").arg(kind), tr("Save the plot with its legend and notes")},
                [this, kind, name = std::string("regions.") + ending, chosen = format] {
                    saveExport(shell, document, kind, name, [regions = plot_->regions(), chosen](const Job&) {
                        return pictureOf(regions, chosen).toStdString();
                    });
                });
        }
        auto* save = new QPushButton(tr("Picture…"));
        describe(*save, tr("Save the plot"), tr("Save the plot as PNG, SVG or PDF"));
        setLook(save, Look::Link);
        connect(save, &QPushButton::clicked, this,
                [save, &pictures] { pictures.popup(save->mapToGlobal(save->rect().bottomLeft())); });
        row.addWidget(save);
    }

    void forgetChoices() {
        areAxesChosen_ = false;
        cases_->setCurrentIndex(0);
    }

    // The axes stay through edits, so that the picture does. Those that the user chose outlast the tree too.
    void forgetTree() {
        if (!areAxesChosen_) axes_ = {};
        request_ = {};
        clear();
    }

    void clear() {
        studying_.cancel();
        show(nullptr);
    }

    void chooseAxis(const QComboBox& chosen) {
        if (axes_.empty()) axes_ = {across_->currentData().toString(), up_->currentData().toString()};
        const int which = &chosen == up_ ? 1 : 0;
        const QString name = chosen.currentData().toString();
        if (axes_[1 - which] == name) axes_[1 - which] = axes_[which];
        axes_[which] = name;
        areAxesChosen_ = true;
        zoomTo(std::nullopt);
    }

    void zoomTo(const std::optional<Extent>& extent) {
        request_.zoom = extent;
        shell.raiseTab(panel_);
        refresh();
    }

    // The columns of those names, if the model still has them.
    std::optional<std::pair<int, int>> axesByName() const {
        std::vector<int> found;
        const std::vector<int> possible = possibleAxes(schema());
        for (const QString& name : axes_) {
            const auto column = schema().find(name.toStdString());
            if (column && std::ranges::count(possible, *column) > 0) found.push_back(*column);
        }
        if (found.size() < 2 || found[0] == found[1]) return std::nullopt;
        return std::pair(found[0], found[1]);
    }

    QString advice() const {
        if (!document.model()) return adviceWithoutModel();
        if (possibleAxes(schema()).size() < 2) return tr("This needs two inputs that hold numbers, dates or times.");
        if (document.model()->hasData()) return {};
        return document.project().hasData() ? tr("This model has no cases to draw. Press Grow.") : adviceWithoutData();
    }

    void refresh() {
        panel_->setAdvice(advice());
        if (!advice().isEmpty()) return clear();
        const NamedModel& named = *document.model();
        cases_->setHidden(named.data().validation.empty());
        request_.showsValidation = !cases_->isHidden() && cases_->currentIndex() == 1;
        request_.axes = axesByName();
        if (!request_.axes) request_.zoom.reset();
        request_.selected = document.selection();
        const auto work = [named, request = request_](const Job& job) {
            return std::make_shared<const ShownRegions>(studyRegions(named, request, job));
        };
        studying_.start({}, work, [this](const std::shared_ptr<const ShownRegions>& regions) { take(regions); });
    }

    void take(const std::shared_ptr<const ShownRegions>& regions) {
        const RegionStudy& study = regions->study;
        const Schema& columns = study.model.schema();
        request_.through = study.model.tree()[study.through].id;
        axes_ = {toQString(columns[study.slice.across].name), toQString(columns[study.slice.up].name)};
        if (std::exchange(listed_, study.model.sharedSchema()) != study.model.sharedSchema()) {
            for (QComboBox* axis : {across_, up_}) {
                axis->clear();
                for (const int each : possibleAxes(columns))
                    axis->addItem(lineLabel(columns[each].name), toQString(columns[each].name));
            }
        }
        across_->setCurrentIndex(across_->findData(axes_[0]));
        up_->setCurrentIndex(up_->findData(axes_[1]));
        show(regions);
    }

    void show(const std::shared_ptr<const ShownRegions>& regions) {
        plot_->setRegions(regions);
        for (QAction* action : actions_) action->setEnabled(regions != nullptr);
        toNode_->setEnabled(regions && regions->study.selected.place != kRoot);
        whole_->setEnabled(regions && request_.zoom);
    }

    QWidget* page_ = new QWidget;
    AdvisedPanel* panel_ = new AdvisedPanel(page_);
    RegionPlot* plot_ = new RegionPlot;
    QComboBox* across_ = makeComboBox(6);
    QComboBox* up_ = makeComboBox(6);
    QComboBox* cases_ = makeComboBox(7);
    std::vector<QAction*> actions_;
    QAction* toNode_ = nullptr;
    QAction* whole_ = nullptr;

    QStringList axes_;  // across and up, or none until the best are known
    bool areAxesChosen_ = false;
    std::shared_ptr<const Schema> listed_;  // in the boxes
    RegionRequest request_;
    JobLane studying_{document.jobs()};
};

}  // namespace

std::unique_ptr<Feature> makeRegions(Shell& shell, Document& document) {
    return std::make_unique<Regions>(shell, document);
}

}  // namespace coppice
