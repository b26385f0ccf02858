#include "core/project/entrants.h"

#include <algorithm>

#include "core/base/words.h"
#include "core/learn/number_options.h"
#include "core/learn/presets.h"

namespace coppice {

Entrant presetEntrant(std::string_view name) {
    const Preset& preset = presetNamed(name);
    return {std::string(preset.label), std::string(preset.name), preset.options};
}

std::vector<Entrant> usualPresets(const Schema& schema) {
    std::vector<Entrant> usual;
    for (const char* name : {"auto", "c45", "c50", "cart", "rules", "bagging", "boosting"}) {
        Entrant entrant = presetEntrant(name);
        if (!schema.predictsNumber() || obstacleForNumbers(entrant.options).empty())
            usual.push_back(std::move(entrant));
    }
    return usual;
}

Entrant quinlansMethod() {
    Entrant entrant = presetEntrant("id3");
    entrant.name = words("ID3 with chi-square stopping");
    entrant.options.stopLevel = 0.99;
    return entrant;
}

std::vector<MethodOffer> methodsOffered(const Project& project, const Recipe& current) {
    std::vector<Entrant> entrants;
    std::vector<MethodOffer> offers;
    const auto offer = [&](Entrant entrant, std::string help, bool isUsual) {
        const auto preset = std::ranges::find(presets(), entrant.options, &Preset::options);
        if (preset != presets().end()) entrant = presetEntrant(preset->name);
        const auto same = std::ranges::find(entrants, entrant.options, &Entrant::options);
        if (same != entrants.end()) {
            (offers[same - entrants.begin()].help += '\n') += help;
            return;
        }
        // A model keeps the name of its preset when its settings are changed.
        if (preset == presets().end() && std::ranges::find(presets(), entrant.name, &Preset::label) != presets().end())
            entrant.name = say("{}, changed", entrant.name);
        enter(entrants, std::move(entrant));
        offers.push_back({entrants.back(), std::move(help), isUsual});
    };
    offer({words("Current settings"), current.preset, current.options},
          words("The settings that the next model will be grown with."), true);
    for (const NamedModel& named : project.models) {
        offer({named.name, named.recipe.preset, named.recipe.options},
              say("The settings of the model “{}”, without any edits by hand.", named.name), true);
    }
    const std::vector<Entrant> usual = usualPresets(project.hasData() ? project.schema() : Schema());
    for (const Preset& preset : presets()) {
        const bool isUsual = std::ranges::find(usual, preset.name, &Entrant::preset) != usual.end();
        offer(presetEntrant(preset.name), std::string(preset.help), isUsual);
    }
    return offers;
}

}  // namespace coppice
