#pragma once

#include <vector>

#include "core/base/job.h"
#include "core/model/model.h"

namespace coppice {

// One line in a list of cases.
struct ListedCase {
    Row row = 0;
    Code predicted = kUnknownCode;
    bool heldOut = false;
    double number = kUnknownNumber;  // that is predicted, for a target of numbers
    bool isRefused = false;
};

using Listing = std::vector<ListedCase>;

// Every row, with no prediction.
Listing listRows(const Table& table);

// The cases that reach a node of model.tree(), wholly or in part, in the table's order.
Listing listCasesAt(const Model& model, int place, const Table& table, const Cases& training, const Cases& heldOut,
                    const Job& job = {});

// Orders by one column: numbers by size, values by text, and unknown cells last. Equal cells keep their order.
void sortListing(Listing& listing, const Table& table, int attribute, bool descending);

}  // namespace coppice
