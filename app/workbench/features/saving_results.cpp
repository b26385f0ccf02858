#include <QApplication>
#include <QClipboard>
#include <QContextMenuEvent>
#include <QMenu>
#include <QPointer>
#include <QRegularExpression>

#include "app/workbench/features/feature.h"
#include "app/workbench/features/features.h"
#include "app/workbench/features/project_files.h"
#include "app/workbench/shell/dialogs.h"
#include "core/export/result_text.h"
#include "core/project/output_file.h"
#include "widgets/charts/plot_view.h"
#include "widgets/panels/result_view.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

QWidget* exportableAround(QWidget* widget) {
    while (widget && !dynamic_cast<Exportable*>(widget)) widget = widget->parentWidget();
    return widget;
}

// Saves and copies any chart or table of results: the one clicked or focused, else the largest in view.
class SavingResults : public Feature {
    Q_DECLARE_TR_FUNCTIONS(SavingResults)

public:
    SavingResults(Shell& window, Document& shown)
        : Feature(window, shown), menu_(shell.menu(Menu::Export).addMenu(tr("C&hart or Table in View"))) {
        addPicture("png", PictureFormat::Png);
        addPicture("svg", PictureFormat::Svg);
        addPicture("pdf", PictureFormat::Pdf);
        forCharts_ << &shell.addCommand(
            *menu_, {"copy-chart", tr("&Copy Chart"), tr("Put the chart on the clipboard as a picture")},
            [this] { copyChart(); });
        menu_->addSeparator();
        shell.addCommand(
            *menu_,
            {"save-figures", tr("Save &Figures as CSV…"), tr("Write the table, or the chart's points, to a file")},
            [this] { saveFigures(); });
        shell.addCommand(
            *menu_,
            {"copy-figures", tr("Copy Fi&gures"), tr("Copy the table, or the chart's points, for a spreadsheet")},
            [this] { copyFigures(); });
        connect(menu_, &QMenu::aboutToShow, this, &SavingResults::takeResult);
        shell.installEventFilter(this);
    }

protected:
    // A request for a context menu that no widget has met ends at the window.
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() != QEvent::ContextMenu) return false;
        const auto* request = static_cast<QContextMenuEvent*>(event);
        clicked_ = exportableAround(shell.childAt(request->pos()));
        if (clicked_) menu_->popup(request->globalPos());
        return clicked_ != nullptr;
    }

private:
    QWidget* widgetMeant() {
        if (QWidget* clicked = std::exchange(clicked_, nullptr)) return clicked;
        if (QWidget* focused = exportableAround(shell.focusWidget()); focused && focused->isVisible()) return focused;
        QWidget* largest = nullptr;
        const auto areaOf = [](const QWidget* widget) { return widget ? widget->width() * widget->height() : 0; };
        for (QWidget* widget : shell.findChildren<QWidget*>()) {
            if (widget->isVisible() && dynamic_cast<Exportable*>(widget) && areaOf(widget) > areaOf(largest))
                largest = widget;
        }
        return largest;
    }

    void takeResult() {
        const auto* source = dynamic_cast<Exportable*>(widgetMeant());
        plot_ = source ? source->plotToExport() : std::nullopt;
        table_ = source ? source->tableToExport() : std::nullopt;
        for (QAction* action : menu_->actions()) action->setEnabled(plot_ || (table_ && !forCharts_.contains(action)));
    }

    void addPicture(const char* ending, PictureFormat format) {
        const QString kind = QString(ending).toUpper();
        const ActionInfo info{QString("save-chart-") + ending, tr("Save Chart as %1…").arg(kind),
                              tr("Write the chart to a file, on white")};
        forCharts_ << &shell.addCommand(*menu_, info, [this, ending, format] {
            if (plot_) save(plot_->title, ending, pictureOf(*plot_, format).toStdString());
        });
    }

    void copyChart() {
        if (!plot_) return;
        QApplication::clipboard()->setImage(QImage::fromData(pictureOf(*plot_, PictureFormat::Png)));
        Q_EMIT shell.announced(tr("Copied the chart"));
    }

    std::optional<ResultTable> figures() const { return plot_ && !table_ ? tableOf(*plot_) : table_; }

    void saveFigures() {
        // Without this mark, Excel does not take the file for UTF-8.
        if (const auto table = figures()) save(table->title, "csv", "\xEF\xBB\xBF" + delimitedText(*table));
    }

    void copyFigures() {
        const auto table = figures();
        if (!table) return;
        copyToClipboard(*table);
        Q_EMIT shell.announced(tr("Copied the figures"));
    }

    void save(const std::string& title, const QString& ending, const std::string& contents) {
        const QRegularExpression between(R"([^\w]+)", QRegularExpression::UseUnicodePropertiesOption);
        const QString words = toQString(title).left(60).toLower().split(between, Qt::SkipEmptyParts).join(u'-');
        const std::filesystem::path data = document.project().source.file;
        const std::filesystem::path folder = mainFileOf(document).parent_path();
        const auto write = [this, data, project = document.file(), contents](const std::filesystem::path& file) {
            const auto work = [=](const Job&) {
                OutputFile output(file, {data, project});
                output.write(contents);
                output.commit();
            };
            document.jobs().write(tr("Saving"), work, [this, file] {
                Q_EMIT shell.announced(tr("Saved %1").arg(pathText(file.filename())));
            });
        };
        askFileToSave(shell, tr("Save as %1").arg(ending.toUpper()), QString("%1 (*.%2)").arg(ending.toUpper(), ending),
                      folder / toPath((words.isEmpty() ? tr("results") : words) + u'.' + ending), write);
    }

    QMenu* menu_;
    QList<QAction*> forCharts_;
    QPointer<QWidget> clicked_;
    // As they were when the menu opened.
    std::optional<Plot> plot_;
    std::optional<ResultTable> table_;
};

}  // namespace

std::unique_ptr<Feature> makeSavingResults(Shell& shell, Document& document) {
    return std::make_unique<SavingResults>(shell, document);
}

}  // namespace coppice
