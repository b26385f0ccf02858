#include "core/project/exporting.h"

#include <fmt/format.h>

#include "core/base/words.h"
#include "core/export/test_cases.h"
#include "core/learn/number_options.h"
#include "core/model/null_leaves.h"
#include "core/model/rule_index.h"
#include "core/project/figures.h"
#include "core/project/output_file.h"

namespace coppice {

namespace {

void addScores(ExportSubject& subject, const NamedModel& named) {
    const Figures figures = figuresOf(named);
    const auto add = [&](std::string_view title, const Confusion& confusion) {
        subject.scores.emplace_back(fmt::format("{}: {}", title, scoreText(confusion, named.model.costs())), confusion);
    };
    if (figures.source == Unseen::Validation) {
        add(figures.isApproximate ? words("Validation cases, approximately") : words("Validation cases"),
            figures.unseen);
        subject.validationClasses = figures.unseen.actualCounts();
    } else if (figures.source == Unseen::CrossValidation) {
        add(figures.predatesEdits ? words("Cross-validation before edits") : words("Cross-validation"), figures.unseen);
    } else if (figures.source == Unseen::ValidationBeforeRefit) {
        add(words("Validation before using all cases"), figures.unseen);
    }
    add(words("Training cases"), figures.training);
}

std::shared_ptr<const NodeCounts> validationCountsOf(const NamedModel& named, const Job& job) {
    if (named.model.ensemble() != nullptr) return nullptr;
    const RuleSet* rules = named.model.rules();
    if (rules == nullptr) return named.validationCounts;
    if (!named.hasData() || named.data().validation.empty()) return nullptr;
    return std::make_shared<const NodeCounts>(
        countCases(*rules, named.data().table, named.data().validation, job).covered);
}

}  // namespace

std::string exportText(const NamedModel& named, const ExportFormat& format, const ExportOptions& options,
                       const Job& job) {
    ExportSubject subject{
        .model = named.model,
        .name = named.name,
        .about = {fmt::format("{}: {}.", named.name, fmt::join(statusTexts(named), "; ")), learnedFromText(named)},
        .validationCounts = format.showsValidation ? validationCountsOf(named, job) : nullptr,
        .history = named.history,
        .options = options};
    addScores(subject, named);
    subject.settings.emplace_back(words("Preset"), named.recipe.preset);
    for (const OptionInfo& option : optionInfos()) {
        if (option.applies(named.recipe.options) && (!named.model.predictsNumber() || suitsNumbers(option)))
            subject.settings.emplace_back(option.label, option.text(named.recipe.options));
    }
    return format.write(subject, job);
}

std::string testCasesText(const NamedModel& named, const ExportFormat& format, const std::filesystem::path& file,
                          const Job& job) {
    const Model model = withRefusalsAsClass(named.model);
    return testCasesText(model, testCasesFor(model, job), format,
                         file.extension() == ".json" ? CaseFile::Json : CaseFile::Csv, job);
}

void saveText(const Project& project, std::string_view text, const std::filesystem::path& file) {
    OutputFile output(file, {project.source.file});
    output.write(text);
    output.commit();
}

}  // namespace coppice
