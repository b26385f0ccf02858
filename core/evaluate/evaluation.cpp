#include "core/evaluate/evaluation.h"

#include <algorithm>
#include <cmath>

#include "core/data/class_costs.h"
#include "core/data/targets.h"

namespace coppice {
namespace {

// What is kept of one model.
struct Examined {
    Responses answers;
    NullTally nulls;
    int size = 0;
    bool hasRules = false;
    bool hasEnsemble = false;
    Scrambling scrambling;
    Sightings sightings;
};

Costs widened(const Costs& costs, int known, int classes) {
    if (costs.isUniform() || classes == known) return costs;
    std::vector matrix(classes, std::vector<double>(classes));
    for (Code given = 0; given < known; ++given) {
        double dearest = 0;
        for (Code actual = 0; actual < known; ++actual) {
            matrix[actual][given] = costs.of(actual, given);
            dearest = std::max(dearest, matrix[actual][given]);
        }
        for (Code actual = known; actual < classes; ++actual) matrix[actual][given] = dearest;
    }
    return Costs(std::move(matrix));
}

bool keepsProbabilities(const Schema& schema, double answers) {
    return !schema.predictsNumber() && answers * schema.classCount() <= kMostProbabilities;
}

// Examines the models, perhaps several at once, and then sums them up.
class Examiner {
public:
    Examiner(Evaluation start, const Cases& all, int models, Scrutiny scrutiny, const Job& job)
        : result_(std::move(start)), all_(all), examined_(models), scrutiny_(scrutiny), job_(job.silent()) {}

    void examine(int index, const Model& model, const Cases& cases) {
        const Table& table = result_.table;
        Examined& found = examined_[index];
        found.answers.cases = cases;
        found.answers.given = answersFor(model, table, cases.rows, job_);
        if (result_.hasProbabilities)
            found.answers.probabilities = predictProbabilities(model, table, cases.rows, job_);
        found.nulls = tallyNulls(model, table, cases);
        found.size = model.size();
        found.hasRules = model.rules() != nullptr;
        found.hasEnsemble = model.ensemble() != nullptr;
        if (scrutiny_ != Scrutiny::Attributes) return;
        const ScramblingPlan plan{result_.costs, all_.rows, static_cast<int>(examined_.size()), index};
        found.scrambling = scramble(model, table, cases, plan, job_);
        found.sightings = topSplitsOf(model);
    }

    Evaluation finish() {
        std::vector<Scrambling> scramblings;
        std::vector<Sightings> sightings;
        for (Examined& found : examined_) {
            result_.answers.push_back(std::move(found.answers));
            scramblings.push_back(std::move(found.scrambling));
            sightings.push_back(std::move(found.sightings));
            result_.nulls = {result_.nulls.cases + found.nulls.cases, result_.nulls.errors + found.nulls.errors};
            result_.meanSize += found.size;
        }
        result_.meanSize /= static_cast<double>(examined_.size());
        result_.isOfRules = examined_.front().hasRules;
        result_.isOfEnsembles = examined_.front().hasEnsemble;
        result_.reliances = reliancesFrom(scramblings, result_.costs);
        result_.topSplits = tallied(sightings, result_.table.schema());
        result_.confusion = result_.costs.areOfNumbers() ? fitOfAnswers() : confusionOfAnswers();
        result_.baseline = Confusion::emptyFor(result_.table.schema());
        result_.baseline.addAll(result_.confusion.actualCounts(), result_.baselineAnswer);
        return std::move(result_);
    }

private:
    Confusion confusionOfAnswers() const {
        const auto classes = result_.table.classes();
        Confusion confusion(result_.table.schema().classCount());
        for (const auto& [cases, given, probabilities] : result_.answers) {
            for (std::size_t i = 0; i < cases.size(); ++i) {
                if (given[i] == kUnknownCode) {
                    confusion.refuse(classes[cases.rows[i]], cases.weight(i));
                } else {
                    confusion.add(classes[cases.rows[i]], static_cast<Code>(given[i]), cases.weight(i));
                }
            }
        }
        return confusion;
    }

    Confusion fitOfAnswers() const {
        const auto numbers = result_.table.targetNumbers();
        const Truth truth(result_.table, result_.costs);
        Fit fit;
        for (const auto& [cases, given, probabilities] : result_.answers) {
            fit.actual.add(momentsOf(numbers, cases.rows, cases.weights));
            for (std::size_t i = 0; i < cases.size(); ++i)
                fit.squaredError += cases.weight(i) * truth.lossOf(numbers[cases.rows[i]], given[i]);
        }
        return Confusion(fit);
    }

    Evaluation result_;
    const Cases& all_;
    std::vector<Examined> examined_;
    Scrutiny scrutiny_;
    Job job_;
};

}  // namespace

Evaluation evaluate(const Table& table, const Divisions& divisions, const Method& method, Scrutiny scrutiny,
                    const Job& job) {
    const Cases& cases = divisions.cases();
    Evaluation start;
    start.table = table;
    start.costs = costsFor(method.costs, table.schema(), method.options.classShare);
    start.scheme = divisions.scheme();
    start.trainingCases = static_cast<double>(cases.size()) / (1 + divisions.testToTraining());
    start.hasProbabilities = keepsProbabilities(table.schema(), static_cast<double>(cases.size()) * start.repeats());
    // One answer for all the divisions. The commonest class of each would be wrong for every case that is left out of
    // evenly matched classes, and any model would seem to beat it.
    start.baselineAnswer = start.costs.bestAnswer(classCounts(table, cases));
    Examiner examiner(std::move(start), cases, divisions.size(), scrutiny, job);
    const auto examine = [&](int index, const Division& division, const Model& model) {
        examiner.examine(index, model, division.heldOut);
    };
    learnEach(table, divisions, method, examine, job);
    return examiner.finish();
}

Evaluation evaluate(const Model& model, const Table& table, const Cases& cases, Scrutiny scrutiny, const Job& job) {
    Evaluation start;
    start.table = table;
    start.costs = widened(model.costs(), countsWidth(model.schema()), countsWidth(table.schema()));
    start.hasProbabilities = keepsProbabilities(table.schema(), static_cast<double>(cases.size()));
    start.baselineAnswer = model.costs().bestAnswer(model.tree().counts(kRoot));
    Examiner examiner(std::move(start), cases, 1, scrutiny, job);
    examiner.examine(0, model, cases);
    return examiner.finish();
}

Confusion meanConfusion(const Evaluation& evaluation) {
    const Confusion& sum = evaluation.confusion;
    Confusion mean(sum.classCount());
    for (Code actual = 0; actual < sum.classCount(); ++actual) {
        for (Code given = 0; given < sum.classCount(); ++given)
            mean.add(actual, given, sum.at(actual, given) / evaluation.repeats());
        mean.refuse(actual, sum.refused(actual) / evaluation.repeats());
    }
    return mean;
}

Listing listConfused(const Evaluation& evaluation, Code actual, Code predicted) {
    const auto classes = evaluation.table.classes();
    std::vector<bool> isListed(classes.size());
    for (const auto& [cases, given, probabilities] : evaluation.answers) {
        for (std::size_t i = 0; i < cases.size(); ++i) {
            if (given[i] == predicted && classes[cases.rows[i]] == actual) isListed[cases.rows[i]] = true;
        }
    }
    Listing listing;
    for (Row row = 0; row < isListed.size(); ++row) {
        if (isListed[row])
            listing.push_back({row, std::max(predicted, 0), true, kUnknownNumber, predicted == kUnknownCode});
    }
    return listing;
}

Listing listMisses(const Evaluation& evaluation) {
    Listing listing;
    for (const Responses& answers : evaluation.firstRepeat()) {
        for (std::size_t i = 0; i < answers.cases.size(); ++i)
            listing.push_back({answers.cases.rows[i], 0, true, answers.given[i]});
    }
    const auto numbers = evaluation.table.targetNumbers();
    std::ranges::sort(listing, {}, [&](const ListedCase& listed) {
        return std::pair(-std::abs(listed.number - numbers[listed.row]), listed.row);
    });
    return listing;
}

}  // namespace coppice
