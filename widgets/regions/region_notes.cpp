#include "widgets/regions/region_notes.h"

#include <QCoreApplication>
#include <algorithm>

#include "core/model/wording.h"
#include "widgets/style/wording.h"

namespace coppice {
namespace {

class RegionNotes {
    Q_DECLARE_TR_FUNCTIONS(RegionNotes)

public:
    explicit RegionNotes(const RegionStudy& study) : study_(study) {}

    QStringList all(int mostHeld) const {
        QStringList notes{selection(), slice(mostHeld), rings(), dots(), grid()};
        notes.removeAll(QString());
        return notes;
    }

private:
    static QString shortened(std::string_view text) {
        constexpr int kLongest = 48;
        const QString line = lineLabel(text);
        return line.size() > kLongest ? line.left(kLongest - 1) + u'…' : line;
    }

    QString nodeName(int place) const { return shortened(nodeText(study_.model, place)); }

    QString selection() const {
        const Region& selected = study_.selected;
        if (selected.place == kRoot) return {};
        const QString words = selected.pieces.empty() ? tr("“%1” has no region in this view.")
                                                      : tr("Outlined: %1. Other nodes' cases are faint.");
        return words.arg(nodeName(selected.place));
    }

    QString heldValue(int attribute) const {
        const Table& table = study_.slice.table;
        const Row row = study_.slice.heldAt[attribute];
        QString value = table.column(attribute).isUnknown(row) ? tr("unknown") : shortened(table.text(row, attribute));
        if (value.isEmpty()) value = tr("none");
        return tr("%1: %2").arg(shortened(table.schema()[attribute].name), value);
    }

    QString slice(int mostHeld) const {
        if (study_.held.empty()) return tr("The model tests no other attribute.");
        const QString whose = study_.through == kRoot ? tr("all cases") : tr("“%1”").arg(nodeName(study_.through));
        QStringList lines{
            (study_.isOneCase ? tr("A slice through one case of %1:") : tr("A slice at the values typical of %1:"))
                .arg(whose)};
        const auto named = std::min<std::size_t>(mostHeld, study_.held.size());
        for (const int attribute : std::span(study_.held).first(named)) lines << "• " + heldValue(attribute);
        if (named < study_.held.size()) lines << "• " + tr("%1 more").arg(study_.held.size() - named);
        return lines.join(u'\n');
    }

    QString rings() const {
        if (std::ranges::none_of(study_.dots, &RegionStudy::Dot::isOffSlice)) return {};
        return tr("A ring is a case whose own values of these give it another answer.");
    }

    QString dots() const {
        const auto count = [](std::size_t number) { return static_cast<double>(number); };
        QStringList sentences;
        if (study_.dots.size() < study_.casesInView) {
            sentences << tr("%1 of %2 are drawn.")
                             .arg(countLabel(count(study_.dots.size())), casesLabel(count(study_.casesInView)));
            if (study_.selected.place != kRoot) sentences << tr("The node's and the rest are thinned separately.");
        }
        if (study_.casesUnplaced > 0)
            sentences << tr("Left out for want of a value: %1.").arg(casesLabel(count(study_.casesUnplaced)));
        return sentences.join(u' ');
    }

    QString grid() const {
        if (study_.grid.empty()) return {};
        const QString how = tr("Colours are the model's answers on a grid of %1 by %1.").arg(kGridCells);
        return study_.model.refusesNulls() ? how + u' ' + tr("Grey is no answer.") : how;
    }

    const RegionStudy& study_;
};

}  // namespace

QStringList regionNotes(const RegionStudy& study, int mostHeld) {
    return RegionNotes(study).all(mostHeld);
}

}  // namespace coppice
