#include "tests/support/worked.h"

#include "core/data/value_text.h"
#include "core/read/read.h"
#include "tests/support/files.h"

namespace coppice::test {
namespace {

std::string branchText(const Split& split, int branch, const Attribute& attribute) {
    if (branch == split.outcomeCount()) return "?";
    if (const auto* threshold = std::get_if<ThresholdTest>(&split.test)) {
        return branch < std::ssize(threshold->cuts) ? "<=" + numberText(threshold->cuts[branch]) : "else";
    }
    const auto& groups = std::get<GroupTest>(split.test);
    std::string text;
    for (std::size_t i = 0; i < groups.values.size(); ++i) {
        if (groups.outcomes[i] == branch) text += (text.empty() ? "" : "|") + attribute.values[groups.values[i]];
    }
    return text;
}

}  // namespace

Table sampleTable(std::string_view name) {
    return readTable(sourceFile("resources/samples") / (std::string(name) + ".csv")).table;
}

Table weatherWithOneUnknown() {
    const Table weather = sampleTable("weather");
    auto columns = weather.columns();
    Buffer<Code> outlook(columns[0].codes().begin(), columns[0].codes().end());
    outlook[11] = kUnknownCode;
    columns[0] = Column(outlook);
    return {weather.schema(), columns};
}

Table creditCard(Role name, Role number) {
    const Table table = sampleTable("credit-card");
    Schema schema = table.schema();
    schema.attributes[0].role = name;
    schema.attributes[1].role = number;
    return {std::move(schema), table.columns()};
}

Model learnFromAll(const Table& table, const Options& options) {
    return learn(table, labelledCases(table), {options});
}

std::string outlineOf(const Model& model) {
    const Tree& tree = model.tree();
    std::vector<std::string> texts(tree.size());
    for (int place = tree.size() - 1; place >= kRoot; --place) {
        const Node& node = tree[place];
        std::string& text = texts[place];
        if (node.isLeaf()) {
            const std::string errors = countText(Costs().ofPredicting(model.label(place), tree.counts(place)));
            text = model.schema().classes()[model.label(place)] + " " + countText(tree.weight(place));
            if (errors != "0") text += "/" + errors;
            continue;
        }
        const Attribute& attribute = model.schema()[node.split->attribute()];
        text = attribute.name;
        for (int branch = 0; branch < node.childCount; ++branch) {
            text += (branch == 0 ? "(" : ", ") + branchText(*node.split, branch, attribute) + ": " +
                    texts[node.firstChild + branch];
        }
        text += ")";
    }
    return texts[kRoot];
}

}  // namespace coppice::test
