#include "core/data/nesting.h"

#include "core/base/error.h"
#include "core/base/words.h"

namespace coppice {

Nesting::Nesting(std::vector<Code> parents) : parents_(std::move(parents)), ends_(parents_.size(), size()) {
    for (Code code = 0; code < size(); ++code) {
        for (Code open = code - 1; open != parents_[code]; open = parents_[open]) {
            if (open == kTopLevel) throw Error(words("A category must come just before its members."));
            ends_[open] = code;
        }
    }
}

std::vector<Code> Nesting::members(Code category) const {
    std::vector<Code> found;
    for (Code member = category + 1; member < end(category); member = end(member)) found.push_back(member);
    return found;
}

Code Nesting::commonCategory(Code one, Code other) const {
    while (!covers(one, other)) one = parent(one);
    return one;
}

}  // namespace coppice
