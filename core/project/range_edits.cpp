#include "core/project/range_edits.h"

#include <algorithm>
#include <set>

#include "core/base/error.h"
#include "core/base/words.h"

namespace coppice {

Ranges withBreaks(const Ranges& draft, std::vector<double> breaks) {
    Ranges edited{std::move(breaks), draft.names};
    edited.names.resize(edited.breaks.size() + 1);
    if (draft.names.empty() || edited.breaks.size() == draft.breaks.size()) return edited;
    for (std::size_t i = 0; i < edited.breaks.size(); ++i) {
        const auto old = std::ranges::find(draft.breaks, edited.breaks[i]);
        edited.names[i + 1] = old == draft.breaks.end() ? "" : draft.names[old - draft.breaks.begin() + 1];
    }
    return edited;
}

Ranges finished(Ranges draft) {
    if (draft.breaks.empty() || std::ranges::all_of(draft.names, &std::string::empty)) draft.names.clear();
    std::set<std::string_view> used;
    for (const std::string& name : draft.names) {
        if (name.empty()) throw Error(words("Name every range, or none."));
        if (!used.insert(name).second) throw Error(say("Two ranges are named “{}”.", name));
    }
    return draft;
}

}  // namespace coppice
