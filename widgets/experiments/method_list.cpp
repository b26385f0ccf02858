#include "widgets/experiments/method_list.h"

#include "widgets/common/controls.h"
#include "widgets/style/declared.h"
#include "widgets/style/wording.h"

namespace coppice {

MethodList::MethodList(QWidget* parent) : QListWidget(parent) {
    describe(*this, tr("Methods to compare"), tr("The current settings, those of your models, and the presets"));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setTextElideMode(Qt::ElideRight);
    setViewportMargins(kPanelMargin - 3, 0, 0, 0);
    connect(this, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
        chosen_[offers_[row(item)].entrant.name] = item->checkState() == Qt::Checked;
        Q_EMIT changed();
    });
}

bool MethodList::isTicked(const MethodOffer& offer) const {
    const auto found = chosen_.find(offer.entrant.name);
    return found == chosen_.end() ? offer.isUsual : found->second;
}

void MethodList::setOffers(std::vector<MethodOffer> offers) {
    if (offers == offers_) return;
    offers_ = std::move(offers);
    clear();
    for (const MethodOffer& offer : offers_) {
        auto* item = new QListWidgetItem(lineLabel(offer.entrant.name));
        item->setToolTip(literalTooltip(declaredText(offer.help)));
        item->setCheckState(isTicked(offer) ? Qt::Checked : Qt::Unchecked);
        addItem(item);
    }
}

std::vector<Entrant> MethodList::ticked() const {
    std::vector<Entrant> entrants;
    for (const MethodOffer& offer : offers_) {
        if (isTicked(offer)) entrants.push_back(offer.entrant);
    }
    return entrants;
}

}  // namespace coppice
