#include "core/project/held_to.h"

#include "core/base/words.h"
#include "core/project/data_source.h"

namespace coppice {

ReadOptions heldTo(const Model& model, const Schema& read, ReadOptions options) {
    const Schema& schema = model.schema();
    std::vector<int> needed = model.attributesUsed();
    needed.push_back(schema.target());
    for (const int attribute : needed) {
        const Attribute& old = schema[attribute];
        const auto found = read.find(old.name);
        if (!found && old.role == Role::Target) {
            throw Error(say("The data has no column \"{}\", which the model predicts.", old.name));
        }
        if (!found) continue;
        if (read[*found].role != old.role) options = withRole(std::move(options), old.name, old.role);
        if (old.isNominal() && !read[*found].isNominal()) options.columns[old.name].type = old.type;
        if (old.role == Role::Target && old.isNumber() && read[*found].type != old.type)
            options.columns[old.name].type = old.type;
        if (old.isSet() && !read[*found].isSet()) {
            options.columns[old.name].type = AttributeType::Set;
            options.columns[old.name].separator = old.separator;
        }
    }
    return options;
}

}  // namespace coppice
