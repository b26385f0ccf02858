#include "core/split/inputs.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/words.h"
#include "core/data/limits.h"

namespace coppice {
namespace {

// Less work than this, in cells, does not repay handing it to another thread.
constexpr std::size_t kCellsPerGroup = 1 << 17;
constexpr std::size_t kMostGroups = 32;

}  // namespace

Inputs::Inputs(Table table, std::vector<int> attributes)
    : table_(std::move(table)),
      attributes_(std::move(attributes)),
      targetNumbers_(table_.targetNumbers()),
      classes_(table_.column(table_.schema().target()).codes()),
      classCount_(predictsNumber() ? 1 : table_.schema().classCount()) {
    if (classCount_ > kMostClasses) {
        throw Error(
            say("\"{}\" has {} different values, and a tree can tell at most {} classes apart. "
                "Choose another column to predict.",
                table_.schema()[table_.schema().target()].name, classCount_, kMostClasses));
    }
    if (table_.rowCount() > mostRows(classCount_)) {
        throw Error(say("There are {} cases, and with {} classes a tree can learn from at most {}.", table_.rowCount(),
                        classCount_, mostRows(classCount_)));
    }
}

int Inputs::groupCount(std::size_t cases) const {
    const std::size_t count = attributes_.size();
    return static_cast<int>(std::max<std::size_t>(1, std::min({cases * count / kCellsPerGroup, count, kMostGroups})));
}

void Inputs::forGroups(std::size_t cases, const std::function<void(int, int, int)>& work) const {
    const int groups = groupCount(cases);
    if (groups == 1) return work(0, 0, size());
    parallelFor(groups, [&](std::size_t index) {
        const auto group = static_cast<int>(index);
        work(group, size() * group / groups, size() * (group + 1) / groups);
    });
}

}  // namespace coppice
