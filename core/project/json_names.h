#pragma once

#include <unordered_map>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/data/schema.h"
#include "core/project/json.h"

namespace coppice::json {

// Finds attributes and values by name.
class Names {
public:
    explicit Names(const Schema& schema) : codes_(schema.size()) {
        for (int attribute = 0; attribute < schema.size(); ++attribute) {
            enter(attributes_, schema[attribute].name);
            for (const std::string& value : schema[attribute].values) enter(codes_[attribute], value);
        }
    }

    int attribute(const Field& name) const {
        const auto found = attributes_.find(name.text());
        if (found == attributes_.end()) throw Error(say("There is no column \"{}\".", name.text()));
        return found->second;
    }

    Code code(int attribute, const Field& value) const {
        const auto found = codes_[attribute].find(value.text());
        if (found == codes_[attribute].end()) throw Error(say("There is no value \"{}\".", value.text()));
        return found->second;
    }

private:
    using Index = std::unordered_map<std::string_view, int>;

    static void enter(Index& index, std::string_view name) {
        if (!index.emplace(name, index.size()).second) throw Error(say("\"{}\" is listed twice.", name));
    }

    Index attributes_;
    std::vector<Index> codes_;
};

}  // namespace coppice::json
