#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "core/data/cases.h"

namespace coppice {

// A letter for the use of each of a table's first rows; kept_deal.h writes and reads them. Cheap to copy.
class RowUses {
public:
    RowUses() = default;
    explicit RowUses(std::string letters) : letters_(std::make_shared<const std::string>(std::move(letters))) {}

    std::string_view letters() const { return letters_ ? std::string_view(*letters_) : std::string_view(); }
    bool operator==(const RowUses& other) const { return letters_ == other.letters_ || letters() == other.letters(); }

private:
    std::shared_ptr<const std::string> letters_;
};

// The shares of the cases that a model does not learn from, drawn from each class alike.
struct SetAside {
    double validationShare = 0;
    double testShare = 0;  // hidden until asked for
    int seed = 1;
    RowUses uses;  // none until the data is changed

    bool operator==(const SetAside&) const = default;
};

// 30% for validation from 500 cases up. A smaller table needs every case.
SetAside defaultSetAside(std::size_t cases);
// Throws Error unless the shares leave at least a tenth to learn from.
void validate(const SetAside& setAside);

// A table with its labelled cases dealt out. Where there are partial values, the table ends in variants, which stand
// for their cases; so these rows are of this table alone.
struct Sample {
    Table table;
    Cases training;
    Cases validation;
    Cases test;
};

// These cases, dealt by the shares and the seed alone.
Sample dealtByClass(const Table& table, Cases cases, const SetAside& setAside);

// The test cases do not depend on the validation share. Throws Error if no case is left to learn from.
std::shared_ptr<const Sample> drawSample(const Table& table, const SetAside& setAside);

}  // namespace coppice
