#include "core/project/scoring.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/data/value_text.h"
#include "core/export/csv_text.h"
#include "core/model/explain.h"
#include "core/model/null_leaves.h"
#include "core/model/predict.h"
#include "core/model/rule_index.h"
#include "core/project/output_file.h"
#include "core/read/file_settings.h"
#include "core/read/read_as.h"

namespace coppice {
namespace {

constexpr std::size_t kPieceBytes = std::size_t{1} << 18;
constexpr std::size_t kMostRememberedBytes = std::size_t{1} << 26;

class Scorer {
public:
    Scorer(const Model& model, const ScoringOptions& options, const std::function<void(std::string_view)>& write)
        : model_(model), options_(options), write_(write) {
        if (model.predictsNumber() && options.probabilities)
            throw Error(words("This model predicts a number, so it has no probabilities of classes."));
        for (const std::string& name : model.schema()[model.schema().target()].values) {
            // Headings and reasons start with words of our own, so only a class can start a formula.
            classCells_.push_back(options.forSpreadsheet ? guardedCsvCell(name) : csvCell(name));
            if (options.probabilities) text_ += ',' + csvCell(fmt::format("p({})", name));
        }
        if (model.rules() != nullptr) index_.emplace(*model.rules());
        text_ += options.explain ? ",reason\n" : "\n";
    }

    void score(const Table& batch, const Job& job) {
        if (model_.predictsNumber() && !options_.explain) {
            for (const double number : predictNumbers(model_, batch, job)) addLine(numberText(number));
            return;
        }
        if (!options_.probabilities && !options_.explain && !model_.refusesNulls()) {
            for (const Code label : predictLabels(model_, batch, job)) addLine(classCells_[label]);
            return;
        }
        std::vector<Row> rows(batch.rowCount());
        std::iota(rows.begin(), rows.end(), 0);
        const auto rulePlaces = index_ ? index_->placesFor(batch, rows, job) : std::vector<int>();
        for (const Row row : rows) {
            job.throwIfCancelled();
            const auto ends =
                index_ ? std::vector{LeafShare{rulePlaces[row]}} : leavesReached(model_.tree(), batch, row);
            const int place = ends.front().place;
            // A reason says which values are unknown, and otherwise depends only on the leaf or rule.
            const auto isUnknown = [&](int attribute) { return batch.column(attribute).isUnknown(row); };
            const bool isOwn =
                model_.ensemble() != nullptr || ends.size() > 1 ||
                ((options_.explain || batch.hasPartialCells()) && std::ranges::any_of(used_, isUnknown)) ||
                ((options_.explain || model_.refusesNulls()) && nullNodeFor(model_, batch, row));
            if (isOwn || rememberedBytes_ > kMostRememberedBytes) {
                addLine(lineFor(batch, row, place));
                continue;
            }
            std::string& line = lineOfPlace_[place];
            if (line.empty()) rememberedBytes_ += (line = lineFor(batch, row, place)).size();
            addLine(line);
        }
    }

    void flush() {
        write_(text_);
        text_.clear();
    }

private:
    std::string lineFor(const Table& batch, Row row, int place) const {
        const RuleSet* rules = batch.hasPartialCells() ? nullptr : model_.rules();
        const Prediction prediction = rules != nullptr ? Prediction{rules->label(place), rules->probabilities(place)}
                                                       : predict(model_, batch, row);
        std::string line = model_.predictsNumber() ? numberText(prediction.number) : classCells_[prediction.label];
        if (prediction.isRefused) {
            line = std::string(kNoAnswer).append(options_.probabilities ? classCells_.size() : 0, ',');
        } else if (options_.probabilities) {
            for (const double probability : prediction.probabilities)
                fmt::format_to(std::back_inserter(line), ",{}", probability);
        }
        if (options_.explain)
            line += ',' + csvCell(rules != nullptr ? ruleReason(model_, place, batch, row)
                                                   : explain(model_, batch, row).reason);
        return line;
    }

    void addLine(const std::string& line) {
        text_.append(line) += '\n';
        if (text_.size() >= kPieceBytes) flush();
    }

    const Model& model_;
    const ScoringOptions& options_;
    const std::function<void(std::string_view)>& write_;
    std::vector<int> used_ = model_.attributesUsed();
    std::vector<std::string> classCells_;
    std::unordered_map<int, std::string> lineOfPlace_;
    std::optional<RuleIndex> index_;
    std::size_t rememberedBytes_ = 0;
    std::string text_ = "prediction";
};

}  // namespace

Scored scoreFile(const Project& project, const std::filesystem::path& cases, const ScoringOptions& options,
                 const std::function<void(std::string_view)>& write, const Job& job) {
    const Model& model = project.model().model;
    const ReadOptions& training = project.model().readOptions;
    ReadOptions read = options.read;
    if (!training.settings.empty() && checksumOf(cases, job) == project.source.checksum)
        read.settings = settingsForSameFile(std::move(read.settings), training.settings);

    Scorer scorer(model, options, write);
    Scored scored;
    const auto take = [&](const Table& batch) {
        scorer.score(batch, job.silent());
        scored.cases += batch.rowCount();
    };
    scored.notes = readBatchesLike(training, cases, model.sharedSchema(), model.attributesUsed(), read, take, job);
    scorer.flush();
    return scored;
}

Scored scoreToFile(const Project& project, const std::filesystem::path& cases, const ScoringOptions& options,
                   const std::filesystem::path& output, const Job& job) {
    OutputFile file(output, {cases, project.source.file});
    Scored scored = scoreFile(project, cases, options, [&](std::string_view text) { file.write(text); }, job);
    file.commit();
    return scored;
}

}  // namespace coppice
