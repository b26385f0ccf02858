#include "core/model/probabilities.h"

#include <algorithm>
#include <numeric>

#include "core/model/mixing.h"
#include "core/model/predict.h"
#include "core/model/router.h"
#include "core/model/rule_index.h"
#include "core/model/voting.h"

namespace coppice {

Probabilities predictProbabilities(const Model& model, const Table& table, std::span<const Row> rows, const Job& job) {
    Probabilities given{NodeCounts(0, model.schema().classCount()), 0, std::vector<int>(rows.size())};
    const auto addLine = [&](const std::vector<double>& line) {
        job.throwIfCancelled();
        given.lines.resize(given.lineCount + 1);
        std::ranges::copy(line, given.lines[given.lineCount].begin());
        return given.lineCount++;
    };
    if (needsMixing(table)) {
        std::ranges::transform(mixedProbabilities(model, table, rows, job), given.lineOfCase.begin(), addLine);
        return given;
    }
    if (model.ensemble() != nullptr) {
        given.lines = votedShares(*model.ensemble(), table, rows, job);
        given.lineCount = static_cast<int>(rows.size());
        std::iota(given.lineOfCase.begin(), given.lineOfCase.end(), 0);
        return given;
    }
    const RuleSet* rules = model.rules();
    std::vector<int> places(rows.size());
    if (rules != nullptr) {
        places = RuleIndex(*rules).placesFor(table, rows, job);
    } else {
        Router(model.tree(), table).descend(rows, places);
    }
    std::vector<int> lineOfPlace(rules != nullptr ? rules->defaultPlace() + 1 : model.tree().size(), -1);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const int place = places[i];
        if (rules == nullptr && !model.tree()[place].isLeaf()) {
            given.lineOfCase[i] = addLine(predict(model, table, rows[i]).probabilities);
            continue;
        }
        int& line = lineOfPlace[place];
        if (line < 0) line = addLine(rules != nullptr ? rules->probabilities(place) : model.probabilities(place));
        given.lineOfCase[i] = line;
    }
    return given;
}

}  // namespace coppice
