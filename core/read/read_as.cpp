#include "core/read/read_as.h"

#include <algorithm>
#include <limits>
#include <unordered_map>
#include <utility>

#include "core/base/words.h"
#include "core/data/align.h"
#include "core/data/value_text.h"
#include "core/read/formats.h"
#include "core/read/names.h"
#include "core/read/numbers.h"
#include "core/read/partial_values.h"
#include "core/read/piece.h"
#include "core/read/roles.h"
#include "core/read/scan.h"
#include "core/read/text.h"

namespace coppice {
namespace reading {
namespace {

constexpr std::size_t kBatchCells = std::size_t{1} << 20;
constexpr std::size_t kMostNewValues = 10;

// The same for the spellings of a value that a spreadsheet swaps at will: true and TRUE, 1 and 1.0.
std::string plainSpelling(std::string_view value) {
    value = trimmed(value);
    if (isKeyword(value, "true") || isKeyword(value, "false")) return folded(value);
    const auto number = readNumber(value);
    if (!number || number->isCode || number->isAmbiguous() || !number->unit.empty()) return std::string(value);
    const double whole = number->value();
    return whole == std::floor(whole) ? numberText(whole) : std::string(value);
}

// Finds texts among an attribute's values, and remembers some that are not there.
class ValueMatcher {
public:
    explicit ValueMatcher(const Attribute& attribute) {
        for (const std::string& value : attribute.values) exact_.add(value);
        for (const auto& [spelling, value] : attribute.merged) merged_.emplace(spelling, exact_.find(value));
    }

    Code codeOf(std::string_view text) {
        const Code code = exact_.find(text);
        if (code != kUnknownCode) return code;
        if (const auto found = merged_.find(text); found != merged_.end()) return found->second;
        if (plain_.empty()) indexPlainSpellings();
        if (const auto found = plain_.find(plainSpelling(text));
            found != plain_.end() && found->second != kUnknownCode) {
            return found->second;
        }
        if (!isUnknownWord(text) && std::ranges::count(newValues_, text) == 0) {
            hasMore_ = newValues_.size() == kMostNewValues;
            if (!hasMore_) newValues_.emplace_back(text);
        }
        return kUnknownCode;
    }

    bool has(std::string_view text) const { return exact_.find(text) != kUnknownCode; }
    std::string newValues() const { return listed(newValues_, hasMore_); }

private:
    void indexPlainSpellings() {
        for (Code code = 0; code < std::ssize(exact_.values()); ++code) {
            const auto [entry, isNew] = plain_.emplace(plainSpelling(exact_.values()[code]), code);
            if (!isNew) entry->second = kUnknownCode;
        }
    }

    Dictionary<std::string_view> exact_;
    std::unordered_map<std::string_view, Code> merged_;
    std::unordered_map<std::string, Code> plain_;
    std::vector<std::string> newValues_;
    bool hasMore_ = false;
};

// A piece's codes, with NA and the like as unknown sets unless they are items.
Buffer<Code> withUnknownWords(const Piece& piece, const ValueMatcher& items) {
    std::vector<bool> isUnknown;
    isUnknown.reserve(piece.values.values().size());
    for (const std::string_view text : piece.values.values())
        isUnknown.push_back(isUnknownWord(text) && !items.has(text));
    Buffer<Code> codes = piece.codes;
    std::ranges::replace_if(codes, [&](Code code) { return code >= 0 && isUnknown[code]; }, kUnknownCode);
    return codes;
}

// One of the schema's attributes, and the file's column for it.
struct Match {
    int attribute = 0;
    std::size_t column = 0;
    bool isNeeded = false;
    ValueMatcher values;
    Spelling spelling;
    Misfits misfits;
    Buffer<double> numbers;
    Buffer<Code> codes;
    Column::Sets sets;
    PartialKinds partial;
};

struct MetAmbiguity : std::exception {};

class BatchReader {
public:
    BatchReader(Source& source, const Settings& settings, std::shared_ptr<const Schema> schema,
                std::span<const int> needed, const Job& job)
        : source_(source),
          schema_(std::move(schema)),
          job_(job),
          inference_(source, settings, job),
          notes_(source.header().notes) {
        matchColumns(needed);
        for (Match& match : matches_) {
            checkType(match);
            spell(match, inference_.guess(match.column, about(match).type));
        }
    }

    // What was handed over before an ambiguous cell stays right whichever way that is settled.
    std::vector<std::string> read(std::size_t batchCells, const std::function<void(const Table&)>& take) && {
        try {
            stream(batchCells, take);
        } catch (const MetAmbiguity&) {
            settle();
            stream(batchCells, take);
        }
        if (rows_ > 0) take(takeBatch());
        for (const Match& match : matches_) addNotes(match);
        if (firstSkipped_ > 0 && firstSkipped_ < lastCase_) {
            notes_.push_back(say("Line {} is not a case, so the results after it do not line up with the file's rows.",
                                 firstSkipped_));
        }
        return std::move(notes_);
    }

private:
    const Attribute& about(const Match& match) const { return (*schema_)[match.attribute]; }

    void matchColumns(std::span<const int> needed) {
        const std::vector<std::string> names = distinctNames(source_.header(), notes_);
        std::vector<std::string> wanted;
        for (const Attribute& attribute : schema_->attributes) wanted.push_back(attribute.name);
        const NameIndex inFile(names);
        const NameIndex inSchema(wanted);
        std::vector<bool> isNeeded(wanted.size());
        for (const int attribute : needed) isNeeded[attribute] = true;

        std::vector<std::string> absent;
        for (int attribute = 0; attribute < schema_->size(); ++attribute) {
            const auto column = inFile.find(wanted[attribute]);
            if (column && inSchema.find(names[*column]) == static_cast<std::size_t>(attribute)) {
                matches_.push_back({attribute, *column, isNeeded[attribute], ValueMatcher((*schema_)[attribute])});
            } else if (isNeeded[attribute]) {
                absent.push_back(wanted[attribute]);
            }
        }
        if (absent.empty()) return;
        std::string message =
            sayFor(absent.size(), "The model needs the column {}. The file has only {}.",
                   "The model needs the columns {}. The file has only {}.", listed(absent), listed(names));
        for (const std::string& note : notes_) message += ' ' + note;
        throw Fault(message);
    }

    void checkType(const Match& match) const {
        const Evidence& evidence = inference_.evidence(match.column);
        const std::size_t fitting = evidence.countOf(about(match).type);
        if (!match.isNeeded || fitting > 0 || evidence.countKnown() < 2) return;
        const std::string name = shown(about(match).name);
        if (about(match).type == AttributeType::Numeric)
            throw Fault(say("The model needs numbers in {}, but that column holds something else.", name));
        throw Fault(about(match).type == AttributeType::Date
                        ? say("The model needs dates in {}, but that column holds something else.", name)
                        : say("The model needs times in {}, but that column holds something else.", name));
    }

    void spell(Match& match, Spelling spelling) const {
        const std::string& unit = about(match).unit;
        if (!unit.empty() && folded(spelling.unit) != folded(unit)) {
            if (match.isNeeded && !spelling.unit.empty()) {
                throw Fault(say("The model learned {} in {}, but this file has it in {}.", shown(about(match).name),
                                shown(unit), shown(spelling.unit)));
            }
            spelling.unit = unit;
        }
        spelling.takesCodes = true;
        match.spelling = std::move(spelling);
    }

    void settle() {
        std::vector<std::size_t> columns;
        for (const Match& match : matches_) {
            if (about(match).isNumber()) columns.push_back(match.column);
        }
        inference_.survey(columns, job_.silent());
        for (Match& match : matches_) {
            try {
                spell(match, inference_.settle(match.column, about(match).type, about(match).name, notes_));
            } catch (const Fault&) {
                if (match.isNeeded) throw;
            }
        }
        isSettled_ = true;
    }

    void stream(std::size_t batchCells, const std::function<void(const Table&)>& take) {
        std::vector<std::vector<Piece>> pieces(scanSlots());
        const auto prepare = [&](const Block& block, std::size_t slot) {
            pieces[slot].resize(matches_.size());
            for (std::size_t i = 0; i < matches_.size(); ++i) {
                pieces[slot][i].read(block, matches_[i].column, matches_[i].spelling);
            }
        };
        std::size_t blocks = 0;
        scan(source_, job_, prepare, [&](const Block& block, std::size_t slot) {
            if (++blocks <= blocksTaken_) return;
            if (!isSettled_ && std::ranges::any_of(pieces[slot], &Piece::hasAmbiguousCell)) throw MetAmbiguity();
            if (rows_ == 0 && !block.isLast) makeRoom(block);
            append(block, pieces[slot]);
            ++blocksTaken_;
            const std::size_t cells = rows_ * schema_->attributes.size();
            if (cells > kMaxCells) throw Fault(words("The table is larger than the limit of 2 billion cells."));
            if (cells >= batchCells) take(takeBatch());
        });
    }

    void makeRoom(const Block& block) {
        const std::size_t rows = kBatchCells / schema_->attributes.size() + 2 * block.rows.size();
        for (Match& match : matches_) {
            if (about(match).isNominal()) match.codes.reserve(rows);
            if (about(match).isNumber()) match.numbers.reserve(rows);
        }
    }

    void append(const Block& block, std::span<const Piece> pieces) {
        for (std::size_t i = 0; i < matches_.size(); ++i) {
            Match& match = matches_[i];
            const bool isKept = !about(match).values.empty();
            const auto codeOf = [&](std::string_view text) {
                return isKept ? match.values.codeOf(text) : kUnknownCode;
            };
            const auto wholeOrPartial = [&](std::string_view text) {
                const bool isPartial = about(match).isPartial && match.isNeeded && isPartialText(text);
                return isPartial ? match.partial.add(partialValueOf(text, about(match).name, codeOf)) : codeOf(text);
            };
            if (about(match).isNominal()) {
                appendCodes(match.codes, pieces[i], wholeOrPartial);
            } else if (about(match).isSet()) {
                appendSets(match.sets, withUnknownWords(pieces[i], match.values), pieces[i].values.values(),
                           about(match).separator, codeOf);
            } else {
                appendNumbers(match.numbers, pieces[i].numbers);
                match.misfits.add(pieces[i], block, match.column);
            }
        }
        appendWeights(weights_, rows_, block);
        notes_.insert(notes_.end(), block.notes.begin(), block.notes.end());
        rows_ += block.rows.size();
        if (firstSkipped_ == 0 && block.firstSkipped > 0) firstSkipped_ = block.linesBefore + block.firstSkipped;
        if (!block.rows.empty()) lastCase_ = block.lineOf(block.rows.size() - 1);
    }

    Table takeBatch() {
        std::vector<Column> columns;
        auto match = matches_.begin();
        for (int attribute = 0; attribute < schema_->size(); ++attribute) {
            if (match == matches_.end() || match->attribute != attribute) {
                columns.push_back(unknownColumn((*schema_)[attribute], rows_));
                continue;
            }
            if (about(*match).isSet()) columns.emplace_back(std::exchange(match->sets, Column::Sets()));
            if (about(*match).isNominal()) columns.push_back(match->partial.take(std::exchange(match->codes, {})));
            if (about(*match).isNumber()) columns.emplace_back(std::exchange(match->numbers, {}));
            ++match;
        }
        rows_ = 0;
        return {schema_, std::move(columns), weightColumn(std::exchange(weights_, {}))};
    }

    void addNotes(const Match& match) {
        const Attribute& attribute = about(match);
        if (!isInUse(attribute.role)) return;
        if (match.misfits.count > 0) notes_.push_back(match.misfits.note(attribute.name, attribute.type));
        if (folded(match.spelling.unit) != folded(attribute.unit))
            notes_.push_back(unitNote(attribute.name, match.spelling));
        if (const std::string values = match.values.newValues(); !values.empty()) {
            notes_.push_back(attribute.isSet()
                                 ? say("New items in {} play no part: {}.", shown(attribute.name), values)
                                 : say("New values in {} count as unknown: {}.", shown(attribute.name), values));
        }
    }

    Source& source_;
    std::shared_ptr<const Schema> schema_;
    Job job_;
    Inference inference_;
    std::vector<std::string> notes_;
    std::vector<Match> matches_;  // in the schema's order
    Buffer<double> weights_;
    std::size_t rows_ = 0;  // in the batch being filled
    std::size_t blocksTaken_ = 0;
    std::size_t firstSkipped_ = 0;  // these two are lines
    std::size_t lastCase_ = 0;
    bool isSettled_ = false;
};

std::vector<std::string> readInBatchesOf(std::size_t cells, const std::filesystem::path& file,
                                         const std::shared_ptr<const Schema>& schema, std::span<const int> needed,
                                         Settings settings, const std::function<void(const Table&)>& take,
                                         const Job& job) {
    // A model that learned from named columns has no use for a file without names.
    const auto isNumbered = [](const Attribute& attribute) { return attribute.name.starts_with(kUnnamedColumn); };
    if (!settings.hasNames && !std::ranges::all_of(schema->attributes, isNumbered)) settings.hasNames = true;
    std::vector<std::string> notes;
    withSource(
        file, settings,
        [&](Source& source) { notes = BatchReader(source, settings, schema, needed, job).read(cells, take); }, job);
    return notes;
}

}  // namespace
}  // namespace reading

namespace {

reading::Settings settingsLike(const ReadOptions& training, const ReadOptions& options) {
    const reading::Settings earlier(training);
    reading::Settings settings(options);
    settings.trainingMark = earlier.decimalMark;
    settings.trainingOrder = earlier.dateOrder;
    return settings;
}

}  // namespace

std::vector<std::string> readBatches(const std::filesystem::path& file, const std::shared_ptr<const Schema>& schema,
                                     std::span<const int> needed, const ReadOptions& options,
                                     const std::function<void(const Table&)>& take, const Job& job) {
    return readBatchesLike({}, file, schema, needed, options, take, job);
}

std::vector<std::string> readBatchesLike(const ReadOptions& training, const std::filesystem::path& file,
                                         const std::shared_ptr<const Schema>& schema, std::span<const int> needed,
                                         const ReadOptions& options, const std::function<void(const Table&)>& take,
                                         const Job& job) {
    return reading::readInBatchesOf(reading::kBatchCells, file, schema, needed, settingsLike(training, options), take,
                                    job);
}

Reading readAs(const std::filesystem::path& file, const std::shared_ptr<const Schema>& schema,
               std::span<const int> needed, const ReadOptions& options, const Job& job) {
    return readAsLike({}, file, schema, needed, options, job);
}

Reading readAsLike(const ReadOptions& training, const std::filesystem::path& file,
                   const std::shared_ptr<const Schema>& schema, std::span<const int> needed, const ReadOptions& options,
                   const Job& job) {
    Table whole = alignedTo(Table(), schema);
    auto notes = reading::readInBatchesOf(
        std::numeric_limits<std::size_t>::max(), file, schema, needed, settingsLike(training, options),
        [&](const Table& batch) { whole = batch; }, job);
    return {std::move(whole), std::move(notes)};
}

}  // namespace coppice
