#include "core/model/ensemble_wording.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/words.h"
#include "core/model/ensemble.h"
#include "core/model/rule_wording.h"
#include "core/model/wording.h"

namespace coppice {

std::string ensembleSizeText(const Model& model) {
    const Ensemble& ensemble = *model.ensemble();
    return fmt::format("{}, {}", counted(ensemble.members.size(), "tree", "trees"),
                       counted(ensemble.leafCount(), "leaf", "leaves"));
}

std::string memberTitle(const Ensemble& ensemble, int member) {
    return say("Tree {} of {}, with {:.3g}% of the vote", member + 1, ensemble.members.size(),
               100 * ensemble.members[member].weight / ensemble.totalWeight());
}

std::string votingText(const Model& model) {
    const bool isUniform = model.costs().isUniform();
    if (model.ensemble()->sharesVotes) {
        return isUniform ? words(
                               "Each tree shares its vote among the classes by how sure its leaf is, and the class "
                               "with most of the vote wins.")
                         : words(
                               "Each tree shares its vote among the classes by how sure its leaf is, and the class "
                               "that costs least, given those votes, wins.");
    }
    return isUniform ? words(
                           "Each tree votes for the class of the leaf that a case reaches, and the class with most of "
                           "the vote wins.")
                     : words(
                           "Each tree votes for the class of the leaf that a case reaches, and the class that costs "
                           "least, given those votes, wins.");
}

std::string outOfBagText(const Model& model) {
    const auto& errors = model.ensemble()->outOfBag;
    if (errors.empty()) return {};
    return model.costs().isUniform() ? say("Out-of-bag error {:.1f}%.", 100 * errors.back())
                                     : say("Out-of-bag cost {:.3f} a case.", errors.back());
}

std::string voteReason(const Model& model, const Table& table, Row row) {
    const Ensemble& ensemble = *model.ensemble();
    const Schema& schema = model.schema();
    std::vector<double> votes = ensemble.votes(table, row);
    const Code label = model.costs().cheapest(votes);
    const Code favourite = Costs().cheapest(votes);
    const auto backers = std::ranges::count_if(ensemble.members, [&](const Member& member) {
        return Costs().cheapest(ensemble.ballot(member, table, row)) == favourite;
    });
    const double percent = 100 * votes[favourite];
    votes[favourite] = 0;
    const Code rival = Costs().cheapest(votes);
    const std::string share = votes[rival] >= 0.005 ? say("{:.0f}% of the vote, against {:.0f}% for {}", percent,
                                                          100 * votes[rival], oneLine(schema.classes()[rival]))
                                                    : say("{:.0f}% of the vote", percent);
    const std::string trees = counted(ensemble.members.size(), "tree", "trees");
    const std::string verdict = verdictText(schema, favourite);
    if (label == favourite)
        return sayFor(backers, "{} of {} says that {} ({}).", "{} of {} say that {} ({}).", backers, trees, verdict,
                      share);
    return sayFor(backers, "{} of {} says that {} ({}), but it is safer to say that {}.",
                  "{} of {} say that {} ({}), but it is safer to say that {}.", backers, trees, verdict, share,
                  verdictText(schema, label));
}

}  // namespace coppice
