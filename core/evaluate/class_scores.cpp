#include "core/evaluate/class_scores.h"

#include <algorithm>

namespace coppice {

std::vector<ClassScores> classScores(const Confusion& confusion) {
    std::vector<ClassScores> scores(confusion.classCount());
    for (Code actual = 0; actual < confusion.classCount(); ++actual) {
        for (Code given = 0; given < confusion.classCount(); ++given) {
            scores[actual].cases += confusion.at(actual, given);
            scores[given].given += confusion.at(actual, given);
        }
        scores[actual].cases += confusion.refused(actual);
    }
    for (Code label = 0; label < confusion.classCount(); ++label) {
        ClassScores& own = scores[label];
        const double right = confusion.at(label, label);
        if (own.given > 0) own.precision = right / own.given;
        if (own.cases > 0) own.recall = right / own.cases;
        if (own.occurs()) own.f = 2 * right / (own.cases + own.given);
    }
    return scores;
}

ClassScores meanOverClasses(std::span<const ClassScores> scores) {
    const auto classes = static_cast<double>(std::ranges::count_if(scores, &ClassScores::occurs));
    ClassScores mean;
    for (const ClassScores& own : scores) {
        if (!own.occurs()) continue;
        mean.cases += own.cases;
        mean.given += own.given;
        for (const auto score : {&ClassScores::precision, &ClassScores::recall, &ClassScores::f})
            mean.*score = (mean.*score).value_or(0) + (own.*score).value_or(0) / classes;
    }
    return mean;
}

std::optional<double> kappa(const Confusion& confusion) {
    const auto scores = classScores(confusion);
    if (std::ranges::count_if(scores, &ClassScores::occurs) < 2) return std::nullopt;
    const double total = confusion.total();
    double errorsByChance = 0;
    for (const ClassScores& own : scores) errorsByChance += own.cases * ((total - own.given) / total);
    if (errorsByChance <= 0) return std::nullopt;
    return 1 - confusion.errors() / errorsByChance;
}

}  // namespace coppice
