#pragma once

#include <QListWidget>
#include <map>

#include "core/project/entrants.h"

namespace coppice {

// The methods on offer, with a tick beside those to compare.
class MethodList : public QListWidget {
    Q_OBJECT

public:
    explicit MethodList(QWidget* parent = nullptr);

    void setOffers(std::vector<MethodOffer> offers);
    std::vector<Entrant> ticked() const;

Q_SIGNALS:
    void changed();

private:
    bool isTicked(const MethodOffer& offer) const;

    std::vector<MethodOffer> offers_;
    std::map<std::string, bool> chosen_;  // by name, where the user has said
};

}  // namespace coppice
