#include "core/project/kept_deal.h"

#include <algorithm>
#include <array>
#include <random>

#include "core/base/error.h"
#include "core/base/words.h"
#include "core/data/folds.h"

namespace coppice {
namespace {

constexpr char kLearned = 'l';
constexpr char kValidating = 'v';
constexpr char kTesting = 't';
constexpr char kNotTesting = 'n';
constexpr char kUndealt = '-';

// Every 20 rows in turn are shared out as the whole is to be.
class Lots {
public:
    explicit Lots(const SetAside& setAside) : setAside_(setAside), random_(static_cast<std::uint64_t>(setAside.seed)) {}

    // Rows are asked for in order.
    char useOf(Row row) {
        for (; drawn_ <= row; drawn_ += kBlock) {
            const double offset = static_cast<double>(random_() >> 11) * 0x1p-53;
            for (Row place = 0; place < kBlock; ++place) {
                lots_[place] = (place + offset) / kBlock;
                std::swap(lots_[place], lots_[random_() % (place + 1)]);
            }
        }
        const double lot = lots_[row % kBlock];
        if (lot < setAside_.testShare) return kTesting;
        return lot > 1 - setAside_.validationShare ? kValidating : kLearned;
    }

private:
    static constexpr Row kBlock = 20;

    const SetAside& setAside_;
    std::mt19937_64 random_;
    std::array<double, kBlock> lots_{};  // from 0 to 1, evenly spaced and shuffled
    Row drawn_ = 0;
};

std::string lettersOf(const Sample& sample, std::string letters) {
    letters.resize(sample.table.whole().rowCount(), kUndealt);
    for (const auto& [cases, use] :
         {std::pair(&sample.training, kLearned), {&sample.validation, kValidating}, {&sample.test, kTesting}}) {
        for (const Row row : cases->rows) letters[sample.table.wholeRow(row)] = use;
    }
    return letters;
}

}  // namespace

SetAside keptThrough(const RowChange& change, SetAside setAside, const Sample& sample) {
    if (setAside.validationShare + setAside.testShare <= 0) return setAside;
    const std::string before = lettersOf(sample, std::string(setAside.uses.letters()));
    std::string letters;
    letters.reserve(before.size() + change.restored.size());
    auto restored = change.restored.begin();
    for (Row row = 0; row < before.size(); ++row) {
        for (; restored != change.restored.end() && *restored == letters.size(); ++restored) letters += kUndealt;
        if (!std::ranges::binary_search(change.removed, row)) letters += before[row];
    }
    setAside.uses = RowUses(std::move(letters));
    return setAside;
}

SetAside keptForFirst(std::size_t cases, SetAside setAside, const Table& table) {
    if (!setAside.uses.letters().empty()) return setAside;
    Cases first = labelledCases(table);
    if (first.size() <= cases) return setAside;
    first.rows.resize(cases);
    first.weights.clear();
    return keptThrough({}, setAside, dealtByClass(table, std::move(first), setAside));
}

SetAside changedFrom(const SetAside& before, SetAside wanted) {
    wanted.uses = {};
    if (wanted.seed != before.seed || wanted.testShare != before.testShare) return wanted;
    if (wanted.validationShare == before.validationShare) return before;
    if (wanted.testShare <= 0) return wanted;
    std::string letters(before.uses.letters());
    std::ranges::replace_if(letters, [](char use) { return use == kLearned || use == kValidating; }, kNotTesting);
    wanted.uses = RowUses(std::move(letters));
    return wanted;
}

Sample dealtAsKept(const Table& table, const SetAside& setAside) {
    const Cases cases = labelledCases(table);
    std::string letters(setAside.uses.letters());
    letters.resize(table.rowCount(), kUndealt);
    Cases open;
    for (const Row row : cases.rows) {
        if (letters[row] == kNotTesting) open.add(row, 1);
    }
    const double share = setAside.validationShare / (1 - setAside.testShare);
    for (const Row row : holdOut(table, open, share, setAside.seed).heldOut.rows) letters[row] = kValidating;

    Lots lots(setAside);
    Sample sample{table};
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const Row row = cases.rows[i];
        const char use = letters[row] == kUndealt ? lots.useOf(row) : letters[row];
        (use == kTesting      ? sample.test
         : use == kValidating ? sample.validation
                              : sample.training)
            .add(row, cases.weight(i));
    }
    return sample;
}

RowUses rowUsesFrom(std::string letters) {
    if (letters.find_first_not_of(std::string{kLearned, kValidating, kTesting, kNotTesting, kUndealt}) !=
        std::string::npos)
        throw Error(words("The uses of the rows must be letters among l, v, t, n and -."));
    return RowUses(std::move(letters));
}

}  // namespace coppice
