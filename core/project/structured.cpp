#include "core/project/structured.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/base/words.h"
#include "core/data/class_costs.h"
#include "core/model/routing.h"
#include "core/project/translation.h"

namespace coppice {
namespace {

constexpr std::size_t kMostComposedNodes = 200'000;

const std::string& predictedColumn(const NamedModel& named) {
    return named.model.schema()[named.model.schema().target()].name;
}

const NamedModel* supplierOf(const Project& project, const std::string& column) {
    if (predictedColumn(project.model()) == column) return &project.model();
    const auto found = std::find_if(project.models.rbegin(), project.models.rend(),
                                    [&](const NamedModel& named) { return predictedColumn(named) == column; });
    return found == project.models.rend() ? nullptr : &*found;
}

using Parts = std::vector<const NamedModel*>;

// Adds a model and all that supply it. `above` holds those that wait for its answer.
void gatherParts(const Project& project, const NamedModel& named, Parts above, Parts& parts) {
    if (const auto again = std::ranges::find(above, &named); again != above.end()) {
        std::vector<std::string> cycle;
        std::transform(again, above.end(), std::back_inserter(cycle), [](auto* of) { return predictedColumn(*of); });
        throw Error(
            say("The models form a cycle: \"{}\" needs \"{}\". Ignore or bar one of these columns in "
                "the model that should not test it.",
                fmt::join(cycle, fmt::format("\" {} \"", words("needs"))), cycle.front()));
    }
    if (std::ranges::count(parts, &named) > 0) return;
    if (!named.model.treePredicts() || named.model.predictsNumber())
        throw Error(say("Only single trees of classes can be composed, and \"{}\" is not one.", named.name));
    parts.push_back(&named);
    above.push_back(&named);
    for (const int attribute : named.model.attributesUsed()) {
        if (const NamedModel* lower = supplierOf(project, named.model.schema()[attribute].name))
            gatherParts(project, *lower, above, parts);
    }
}

// The top model's, without the intermediate columns and with those that only lower models test.
ReadOptions composedOptions(const Parts& parts) {
    const Schema& top = parts.front()->model.schema();
    ReadOptions options = parts.front()->readOptions;
    for (const NamedModel* part : parts) {
        for (const int attribute : part->model.attributesUsed()) {
            const std::string& name = part->model.schema()[attribute].name;
            const auto place = top.find(name);
            if (!place || (top[*place].role != Role::Ignored && top[*place].role != Role::Identifier)) continue;
            const auto own = part->readOptions.columns.find(name);
            options.columns[name] = own == part->readOptions.columns.end() ? ColumnChoice{} : own->second;
            options.columns[name].role = Role::Input;
        }
    }
    for (const NamedModel* part : parts)
        options.columns[predictedColumn(*part)].role = part == parts.front() ? Role::Target : Role::Ignored;
    return options;
}

// The branch that a split takes when its attribute has the value of this name.
std::optional<int> branchForValue(Split split, const Attribute& about, const std::string& value) {
    if (auto* groups = std::get_if<GroupTest>(&split.test)) {
        groups->attribute = 0;
    } else if (auto* runs = std::get_if<RunTest>(&split.test)) {
        runs->attribute = 0;
    } else {
        return std::nullopt;
    }
    const auto found = std::ranges::find(about.values, value);
    const Code code = found == about.values.end() ? kUnknownCode : static_cast<Code>(found - about.values.begin());
    const int branch = split.branch(Table(Schema{{about}}, {Column(Buffer<Code>{code})}), 0);
    return branch != kEveryBranch ? branch
                                  : static_cast<int>(std::ranges::max_element(split.shares) - split.shares.begin());
}

// Walks the top tree as a case would, stepping into a lower tree wherever its answer is needed.
class Composer {
public:
    Composer(const Parts& parts, const Schema& schema)
        : draft(std::vector<double>(schema.classCount())), parts_(parts) {
        translations_.reserve(parts.size());
        for (const NamedModel* part : parts) translations_.emplace_back(part->model.schema(), schema);
    }

    void run(const Job& job) {
        pending_.push_back({kRoot, {{0, kRoot}}, {}});
        while (!pending_.empty()) {
            job.throwIfCancelled();
            if (draft.nodes.size() > kMostComposedNodes)
                throw Error(words("The composed tree would have over 200,000 nodes. Prune the models first."));
            Walk walk = std::move(pending_.back());
            pending_.pop_back();
            while (step(walk)) {
            }
        }
        draft.nextId = NodeId{static_cast<int>(draft.nodes.size())};
        for (int place = 0; place < std::ssize(draft.nodes); ++place) draft.nodes[place].id = NodeId{place};
    }

    const Translation& top() const { return translations_.front(); }

    TreeDraft draft;
    std::map<NodeId, Code> labels;  // of the leaves, in the top model's codes

private:
    struct Walk {
        int place;                                       // in the draft
        std::vector<std::pair<std::size_t, int>> stack;  // a part, and a place in its tree
        std::map<std::size_t, Code> answers;             // by part
    };

    // False once the walk has ended in a leaf or a split of the draft.
    bool step(Walk& walk) {
        const auto [part, place] = walk.stack.back();
        const Model& model = parts_[part]->model;
        const Node& node = model.tree()[place];
        if (node.isLeaf()) {
            walk.answers[part] = model.label(place);
            walk.stack.pop_back();
            if (walk.stack.empty()) labels[NodeId{walk.place}] = model.label(place);
            return !walk.stack.empty();
        }
        const Attribute& about = model.schema()[node.split->attribute()];
        const auto predictsIt = [&](const NamedModel* named) {
            const auto column = model.schema().find(predictedColumn(*named));
            return column && node.split->reads(*column);
        };
        const auto lower = static_cast<std::size_t>(std::ranges::find_if(parts_, predictsIt) - parts_.begin());
        if (lower == parts_.size()) {
            copySplit(walk, part, node);
            return false;
        }
        if (const auto answer = walk.answers.find(lower); answer != walk.answers.end()) {
            const auto branch =
                branchForValue(*node.split, about, parts_[lower]->model.schema().classes()[answer->second]);
            if (!branch) refuse(part, node);
            walk.stack.back().second = node.firstChild + *branch;
        } else {
            walk.stack.emplace_back(lower, kRoot);
        }
        return true;
    }

    void copySplit(const Walk& walk, std::size_t part, const Node& node) {
        Split split = *node.split;
        auto test = translations_[part].of(split.test);
        if (!test) refuse(part, node);
        split.test = std::move(*test);
        const int first = draft.split(walk.place, std::move(split));
        for (int branch = 0; branch < node.childCount; ++branch) {
            Walk& next = pending_.emplace_back(walk);
            next.place = first + branch;
            next.stack.back().second = node.firstChild + branch;
        }
    }

    [[noreturn]] void refuse(std::size_t part, const Node& node) const {
        throw Error(
            say("The test of \"{}\" on \"{}\" cannot be composed. The models must read that column "
                "alike, and test a predicted column on its own.",
                parts_[part]->name, parts_[part]->model.schema()[node.split->attribute()].name));
    }

    const Parts& parts_;
    std::vector<Translation> translations_;
    std::vector<Walk> pending_;
};

std::string compositionText(const Parts& parts) {
    std::vector<std::string> sources;
    sources.reserve(parts.size());
    for (const NamedModel* part : std::span(parts).subspan(1))
        sources.push_back(say("{} from “{}”", predictedColumn(*part), part->name));
    return say("Compose “{}” with {}", parts.front()->name, fmt::join(sources, ", "));
}

}  // namespace

Project addComposedModel(const Project& project, const Job& job) {
    const NamedModel& top = project.model();
    Parts parts;
    gatherParts(project, top, {}, parts);
    if (parts.size() == 1)
        throw Error(
            words("This model tests no column that another model predicts. Grow a model for such a column first."));

    NamedModel named = top;
    named.readOptions = composedOptions(parts);
    const Table read = withReadOptions(project, named.readOptions, job.step(0, 0.4)).table();
    Schema schema = read.schema();
    for (const NamedModel* part : parts) schema = Translation(part->model.schema(), schema).schema();
    named.sample = drawSample(Table(schema, read.columns(), read.rowWeights()), named.setAside);
    const Sample& sample = named.data();

    Composer composer(parts, schema);
    composer.run(job);
    const Tree tree = refitted(Tree(composer.draft), sample.table, sample.training, job.step(0.4, 0.8));
    const Costs costs = costsFor(composer.top().of(top.model.costs()), schema, named.recipe.options.classShare);
    // A leaf gives what the top model does, even where its own few cases would say otherwise.
    const std::vector<Code> byCounts = cheapestLabels(tree, costs);
    NodeMarks marks;
    for (const auto& [id, label] : composer.labels) {
        Marks own = composer.top().of(Marks{.label = label});
        if (own.label != byCounts[*tree.placeOf(id)]) marks[id] = std::move(own);
    }
    named.model = Model(sample.table.sharedSchema(), tree, std::move(marks), costs);
    named.name = say("{}, composed", top.name);
    named.history = {compositionText(parts)};
    named.estimate.reset();
    named.editedByHand = named.editedSinceEstimate = true;
    // Each lower model set other cases aside.
    named.splitsPredateSample = true;
    return addModel(project, recounted(std::move(named), job.step(0.8, 1)));
}

}  // namespace coppice
