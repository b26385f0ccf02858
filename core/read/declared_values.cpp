#include "core/read/declared_values.h"

#include "core/base/words.h"
#include "core/read/text.h"

namespace coppice::reading {

DeclaredValues::DeclaredValues(const Header& header) : header_(&header), values_(header.columns.size()) {
    for (std::size_t column = 0; column < values_.size(); ++column) {
        const auto& declared = header.columns[column].values;
        if (!declared) continue;
        for (const std::string& value : *declared) values_[column].add(value);
    }
}

void DeclaredValues::refuse(Cell cell, std::size_t column, std::size_t line) const {
    throw Fault(
        say("{} is not among the values declared for {}.", shown(cell.text()), shown(header_->columns[column].name)),
        line);
}

}  // namespace coppice::reading
