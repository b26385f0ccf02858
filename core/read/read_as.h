#pragma once

#include "core/read/read.h"

namespace coppice {

// readBatches() for a model whose own data was read with `training`. The decimal mark and date order that the user gave
// then settle what this file leaves open, and never overrule what it shows.
std::vector<std::string> readBatchesLike(const ReadOptions& training, const std::filesystem::path& file,
                                         const std::shared_ptr<const Schema>& schema, std::span<const int> needed,
                                         const ReadOptions& options, const std::function<void(const Table&)>& take,
                                         const Job& job = {});
// The same as one table.
Reading readAsLike(const ReadOptions& training, const std::filesystem::path& file,
                   const std::shared_ptr<const Schema>& schema, std::span<const int> needed, const ReadOptions& options,
                   const Job& job = {});

}  // namespace coppice
