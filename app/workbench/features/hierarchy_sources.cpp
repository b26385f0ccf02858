#include <QBoxLayout>
#include <QMenu>
#include <QPushButton>

#include "app/workbench/features/hierarchy_parts.h"
#include "app/workbench/features/project_files.h"
#include "app/workbench/shell/dialogs.h"
#include "core/data/hierarchy_edits.h"
#include "core/data/hierarchy_suggestions.h"
#include "core/export/hierarchy_text.h"
#include "core/project/hierarchy_study.h"
#include "core/read/hierarchy_file.h"
#include "widgets/common/controls.h"
#include "widgets/hierarchy/hierarchy_view.h"
#include "widgets/style/string_list.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

// Whole hierarchies: suggested, imported, exported and removed.
class HierarchySources : public Feature {
    Q_DECLARE_TR_FUNCTIONS(HierarchySources)

public:
    HierarchySources(Shell& window, Document& shown, HierarchyTab tab, QBoxLayout& row)
        : Feature(window, shown), tab_(std::move(tab)) {
        tab_.menu->addSeparator();
        addSuggestions(addMenu(tr("S&uggest"), tr("Make a hierarchy from the data, in place of this one"), row));
        QAction& read =
            add(*tab_.menu,
                {"import-hierarchy", tr("&Import…"),
                 tr("Read hierarchies from attribute,parent,child rows, a column for each level, or indented text")},
                [this] { chooseFile(); });
        row.addWidget(makeButton(read, tr("Import…")));
        addExports(addMenu(tr("&Export"), tr("Write this hierarchy to a file"), row));
        add(*tab_.menu, {"remove-hierarchy", tr("Remo&ve the Hierarchy"), tr("Dissolve every category of this column")},
            [this] {
                change(tr("Remove the hierarchy of %1").arg(lineLabel(column())),
                       [name = column()](const Project& project, Said&, const Job& job) {
                           return withReadOptions(project, withHierarchy(project.source.options, name, {}), job);
                       });
            });
        tab_.follow([this] { shell.notices().dismiss("hierarchy"); });
    }

private:
    using Said = std::vector<std::string>;
    using Change = std::function<Project(const Project&, Said&, const Job&)>;
    using Suggester = Suggestion (*)(const Table&, int, const Job&);

    const std::string& column() const { return tab_.view->shown()->attribute().name; }

    QAction& add(QMenu& menu, const ActionInfo& info, const Callback& act) {
        QAction& action = shell.addCommand(menu, info, [this, act] {
            shell.showTab(tab_.page);
            if (tab_.view->shown()) act();
        });
        enableWhen(action, [this] { return document.project().hasData(); });
        return action;
    }

    QMenu& addMenu(QString title, const QString& help, QBoxLayout& row) const {
        QMenu* menu = tab_.menu->addMenu(title);
        auto* button = new QPushButton(title.remove('&') + "    ");
        describe(*button, title, help);
        button->setMenu(menu);
        row.addWidget(button);
        return *menu;
    }

    void addSuggestions(QMenu& menu) {
        add(menu,
            {"suggest-by-classes", tr("From the &Classes"),
             tr("Cluster the values whose training cases have like classes")},
            [this] { cluster(); });
        add(menu,
            {"suggest-by-names", tr("From &Prefixes and Paths"),
             tr("Group codes such as J45.9, or paths such as a/b/c, by how they start")},
            [this] {
                suggest([](const Table& table, int attribute, const Job& job) {
                    return suggestByNames(table.schema()[attribute], job);
                });
            });
        add(menu,
            {"suggest-by-columns", tr("From &Other Columns"),
             tr("Use the columns that follow from this one, as a region does from a city")},
            [this] { suggest(suggestByColumns); });
    }

    void addExports(QMenu& menu) {
        const auto addForm = [&](const ActionInfo& info, HierarchyForm form, const char* ending) {
            add(menu, info, [this, form, ending] {
                saveExport(shell, document, tr("Hierarchy"), ending, [counts = tab_.view->shown(), form](const Job&) {
                    return hierarchyText(counts->whole(), counts->attribute().name, form);
                });
            });
        };
        addForm({"export-hierarchy-links", tr("&Parent and Child Rows…"),
                 tr("CSV with the columns attribute, parent and child")},
                HierarchyForm::Links, "hierarchy.csv");
        addForm({"export-hierarchy-levels", tr("A Column for Each &Level…"), tr("CSV with a row for each value")},
                HierarchyForm::Levels, "levels.csv");
        addForm({"export-hierarchy-outline", tr("&Indented Text…"), tr("A line for each category and value")},
                HierarchyForm::Outline, "hierarchy.txt");
    }

    void change(const QString& text, const Change& work) {
        const auto said = std::make_shared<Said>();
        const auto edit = [work, said](const Project& project, const Job& job) { return work(project, *said, job); };
        document.startEdit(tr("Changing the hierarchy"), {text}, edit, [this, said] {
            shell.notices().dismiss("error");
            if (said->empty()) return;
            Notice notice{.text = toQString(said->front())};
            notice.details = toQStrings(std::span(*said).subspan(1));
            shell.notices().post("hierarchy", notice);
        });
    }

    QString suggestionText() const { return tr("Suggest a hierarchy of %1").arg(lineLabel(column())); }

    void suggest(Suggester suggester) {
        change(suggestionText(), [suggester, attribute = tab_.attribute()](const Project& project, Said& said,
                                                                           const Job& job) {
            const Suggestion suggestion = suggester(plainTable(project, job), attribute, job);
            said.push_back(suggestion.basis);
            const std::string& name = project.schema()[attribute].name;
            return withReadOptions(project, withNewHierarchy(project.source.options, name, suggestion.hierarchy), job);
        });
    }

    void cluster() {
        change(suggestionText(), [attribute = tab_.attribute()](const Project& project, Said& said, const Job& job) {
            Project clustered = withClusteredHierarchy(project, attribute, job);
            QString text = tr("The values are clustered by the classes of the training cases alone.");
            if (clustered.setAside != project.setAside) {
                text += tr(" Cross-validation would flatter the clusters, so %1 of the cases are now set aside to test "
                           "them.")
                            .arg(percentLabel(clustered.setAside.validationShare));
            }
            said.push_back(text.toStdString());
            return clustered;
        });
    }

    void chooseFile() {
        askFileToOpen(shell, tr("Import a Hierarchy"), tr("Hierarchies (*.csv *.tsv *.txt);;All files (*)"),
                      mainFileOf(document).parent_path(), [this](const std::filesystem::path& file) {
                          if (tab_.view->shown()) read(file);
                      });
    }

    void read(const std::filesystem::path& file) {
        const auto work = [file, attribute = tab_.attribute()](const Project& project, Said& said, const Job& job) {
            const Table plain = plainTable(project, job);
            const HierarchyFile found = readHierarchies(file, plain.schema(), attribute);
            ReadOptions options = project.source.options;
            QStringList names;
            for (const auto& [place, hierarchy] : found.columns) {
                const Attribute& about = plain.schema()[place];
                options = withNewHierarchy(std::move(options), about.name, withoutUnplaced(hierarchy, about.values));
                names << tr("“%1”").arg(lineLabel(about.name));
            }
            said = found.notes;
            said.insert(said.begin(), tr("Imported the hierarchy of %1.").arg(names.join(", ")).toStdString());
            return withReadOptions(project, options, job);
        };
        change(tr("Import %1").arg(pathText(file.filename())), work);
    }

    HierarchyTab tab_;
};

}  // namespace

std::unique_ptr<Feature> makeHierarchySources(Shell& shell, Document& document, const HierarchyTab& tab,
                                              QBoxLayout& row) {
    return std::make_unique<HierarchySources>(shell, document, tab, row);
}

}  // namespace coppice
