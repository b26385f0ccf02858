#include "core/project/following.h"

#include "app/workbench/features/feature.h"
#include "app/workbench/features/features.h"
#include "app/workbench/features/project_files.h"
#include "app/workbench/shell/dialogs.h"
#include "core/model/wording.h"
#include "widgets/style/string_list.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

// Adds cases from a file, and says what a change of the data did to a tree that follows it.
class Following : public Feature {
    Q_DECLARE_TR_FUNCTIONS(Following)

public:
    Following(Shell& window, Document& shown) : Feature(window, shown) {
        QAction& add = shell.addCommand(
            Menu::Data,
            {"add-cases", tr("Add Cases from a Fi&le…"), tr("Add another file's rows at the end of the table")},
            [this] {
                askFileToOpen(shell, tr("Add Cases"), tr("All files (*)"), mainFileOf(document).parent_path(),
                              [this](const std::filesystem::path& file) { addCases(file); });
            });
        enableWhen(add, [this] { return document.project().hasData(); });
        connect(&document, &Document::changed, this, &Following::react);
    }

private:
    void addCases(const std::filesystem::path& file) {
        const auto lost = std::make_shared<QStringList>();
        const auto work = [file, lost](const Project& project, const Job& job) {
            Renewal renewal = withCasesFrom(project, file, job);
            *lost = toQStrings(renewal.lost);
            return std::move(renewal.project);
        };
        const QString text = tr("Add the cases of %1").arg(pathText(file.filename()));
        document.startEdit(tr("Adding cases"), {text}, work, [this, lost] {
            if (lost->isEmpty()) return;
            shell.notices().post("edit",
                                 {Notice::Kind::Warning, tr("The new cases go beyond some of the work:"), {}, *lost});
        });
    }

    void react(Aspects changed) {
        if (changed.testAnyFlags(Aspect::Model | Aspect::Selection) && std::exchange(isLit_, false))
            Q_EMIT document.pathsLit({});
        if (!changed.testFlag(Aspect::Model)) return;
        const NamedModel* now = document.model();
        const auto before = std::exchange(last_, now != nullptr ? std::optional(*now) : std::nullopt);
        shell.notices().dismiss("followed");
        if (now == nullptr || !before || !changed.testFlag(Aspect::Data) || changed.testFlag(Aspect::Opened) ||
            before->name != now->name || !followsData(now->recipe) || !now->model.treePredicts())
            return;
        if (!followsData(*now)) {
            post({.text = tr("The tree holds your own decisions, so it has fresh counts and no new tests.")});
        } else if (hasJustFollowed(*now)) {
            report(*before, *now);
        }
    }

    void report(const NamedModel& before, const NamedModel& now) {
        const TreeChanges changes = changesBetween(before.model, now.model);
        if (changes.nodes.empty()) {
            if (before.cases == now.cases) return;
            return post({.text = before.cases.training == now.cases.training
                                     ? tr("Only the cases that are set aside have changed, so the tree has not.")
                                     : tr("The tree has followed the data. No test or class had to change.")});
        }
        const auto show = [this, nodes = changes.nodes] {
            shell.command("show-tree").trigger();
            document.select(nodes.front());
            light(nodes);
        };
        Notice notice{.text = tr("The tree has followed the data, and changed at %1:")
                                  .arg(toQString(counted(changes.nodes.size(), "node", "nodes"))),
                      .buttons = {{tr("Show in the tree"), show}}};
        notice.details = toQStrings(changes.lines);
        post(notice);
        light(changes.nodes);
    }

    void post(const Notice& notice) { shell.notices().post("followed", notice); }

    // With their branches, which show their new tests.
    void light(const std::vector<NodeId>& nodes) {
        const Tree& tree = document.model()->model.tree();
        std::vector<NodeId> ends = nodes;
        for (const NodeId id : nodes) {
            const Node& node = tree[document.model()->placeOf(id)];
            for (int branch = 0; branch < node.childCount; ++branch) ends.push_back(tree[node.firstChild + branch].id);
        }
        Q_EMIT document.pathsLit(ends);
        isLit_ = true;
    }

    std::optional<NamedModel> last_;
    bool isLit_ = false;
};

}  // namespace

std::unique_ptr<Feature> makeFollowing(Shell& shell, Document& document) {
    return std::make_unique<Following>(shell, document);
}

}  // namespace coppice
