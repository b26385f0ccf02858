#include "widgets/tree/shown_model.h"

#include <QStringList>
#include <algorithm>

#include "core/data/class_shares.h"
#include "core/data/counts.h"
#include "core/model/answer_wording.h"
#include "core/model/null_leaves.h"
#include "core/model/wording.h"
#include "widgets/style/class_colors.h"
#include "widgets/style/short_label.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

// Beyond this a tooltip would outgrow the screen.
QString tooltipPart(const QString& text) {
    constexpr int kMostCharacters = 1500;
    return literalHtml(shortLabel(text, kMostCharacters));
}

}  // namespace

ShownModel::ShownModel(Model model, std::optional<NodeCounts> validation)
    : model_(std::move(model)),
      validation_(std::move(validation)),
      conditions_(model_.tree()),
      target_(model_.schema().target()),
      painter_(model_),
      leavesBelow_(tree().leavesBelow()),
      restorable_(model_.grown().size()),
      hasStub_(tree().size()) {
    const Tree& grown = model_.grown();
    if (validation_ && validation_->weight(kRoot) <= 0) validation_.reset();
    std::vector<bool> isPruned(grown.size());
    for (const auto& [id, marks] : model_.marks()) {
        const int source = *grown.placeOf(id);
        isPruned[source] = marks.pruned != Pruned::No;
        const auto place = tree().placeOf(id);
        if (place) hasStub_[*place] = marks.pruned == Pruned::ByHand && !grown[source].isLeaf();
    }
    for (int source = grown.size() - 1; source > kRoot; --source) {
        restorable_[grown[source].parent] += isPruned[source] || grown[source].isLeaf() ? 1 : restorable_[source];
    }
}

std::span<const double> ShownModel::validation(int place) const {
    if (!validation_) return {};
    return (*validation_)[*model_.grown().placeOf(tree()[place].id)];
}

int ShownModel::prunedLeaves(int place) const {
    return tree()[place].isLeaf() ? restorable_[*model_.grown().placeOf(tree()[place].id)] : 0;
}

QString ShownModel::condition(int place) const {
    if (place == kRoot) return tr("All cases");
    return toQString(wordingOf(conditions_.into(place), model_.schema()).text());
}

QString ShownModel::shortCondition(int place) const {
    if (place == kRoot) return condition(place);
    return toQString(wordingOf(conditions_.into(place), model_.schema(), Length::Short).text());
}

QString ShownModel::className(Code label) const {
    return lineLabel(model_.schema()[target_].values[label]);
}

QString ShownModel::answer(int place) const {
    if (refusesAt(model_, place)) return tr("(no answer)");
    return model_.predictsNumber() ? toQString(answerText(model_, place)) : className(model_.label(place));
}

QString ShownModel::setLabel(int place) const {
    if (!marks(place).answer()) return {};
    return model_.predictsNumber() ? tr("number set") : tr("class set");
}

QString ShownModel::share(int place) const {
    const double weight = tree().weight(place);
    if (weight > 0 && model_.predictsNumber())
        return "± " + toQString(roundedText(Moments::in(tree().counts(place)).rootMeanSquare(model_.answer(place))));
    return weight > 0 ? percentLabel(weightUnder(tree().counts(place), model_.label(place), model_.schema()) / weight)
                      : QString();
}

QString ShownModel::countsLine(const QString& heading, std::span<const double> counts) const {
    if (model_.predictsNumber()) {
        const Moments moments = Moments::in(counts);
        return (QStringList{heading.arg(casesLabel(moments.weight))} + momentsLines(moments)).join("<br>");
    }
    constexpr std::size_t kMostClasses = 5;
    std::vector<Code> present;
    for (Code label = 0; label < std::ssize(counts); ++label) {
        if (counts[label] > 0) present.push_back(label);
    }
    std::ranges::sort(present, {}, [&](Code label) { return std::pair(-counts[label], label); });
    const double total = weightOf(counts);
    QStringList lines{heading.arg(casesLabel(total))};
    for (const Code label : std::span(present).first(std::min(present.size(), kMostClasses))) {
        lines << QStringLiteral("<font color='%1'>■</font> %2: %3 (%4)")
                     .arg(classColor(label).name(), tooltipPart(className(label)), countLabel(counts[label]),
                          literalHtml(percentLabel(counts[label] / total)));
    }
    if (present.size() > kMostClasses) lines << tr("and %1 more").arg(present.size() - kMostClasses);
    return lines.join("<br>");
}

QString ShownModel::tooltip(int place) const {
    QStringList parts{"<b>" + tooltipPart(condition(place)) + "</b>",
                      countsLine(tr("Training: %1"), tree().counts(place))};
    if (hasValidation()) parts << countsLine(tr("Validation: %1"), validation(place));
    const Marks& mark = marks(place);
    if (mark.label) parts << tr("The class was set by hand to %1.").arg(tooltipPart(className(*mark.label)));
    if (mark.number) parts << tr("The number was set by hand to %1.").arg(answer(place));
    if (doubt(place) != Doubt::None) parts << doubtText(doubt(place));
    if (prunedLeaves(place) > 0) parts << tr("Pruned: %1 can be restored.").arg(leavesLabel(prunedLeaves(place)));
    if (!mark.note.empty()) parts << "<i>" + tooltipPart(toQString(mark.note)) + "</i>";
    return "<p>" + parts.join("</p><p>") + "</p>";
}

QString doubtLabel(Doubt doubt) {
    if (doubt == Doubt::None) return {};
    return doubt == Doubt::FewCases ? ShownModel::tr("few cases") : ShownModel::tr("contradicted");
}

QString doubtText(Doubt doubt) {
    if (doubt == Doubt::None) return {};
    return doubt == Doubt::FewCases ? ShownModel::tr("This leaf rests on few training cases.")
                                    : ShownModel::tr("The validation cases at this leaf favour another answer.");
}

}  // namespace coppice
