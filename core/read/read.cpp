#include "core/read/read.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/base/words.h"
#include "core/data/align.h"
#include "core/data/knowledge.h"
#include "core/read/choices.h"
#include "core/read/formats.h"
#include "core/read/names.h"
#include "core/read/natural_order.h"
#include "core/read/numbers.h"
#include "core/read/piece.h"
#include "core/read/roles.h"
#include "core/read/scan.h"
#include "core/read/text.h"

namespace coppice {
namespace reading {
namespace {

// One column on its way into the table.
struct Draft {
    std::string name;
    ColumnChoice choice;
    Role role = Role::Input;
    Spelling spelling;
    Buffer<double> numbers;
    Buffer<Code> codes;
    Dictionary<std::string> values;
    Dictionary<std::string> unknownWords;
    Misfits misfits;

    bool isNominal() const { return spelling.type == AttributeType::Nominal; }
};

void dropValues(Attribute& attribute, Buffer<Code>& codes, const Dictionary<std::string>& unknownWords) {
    // A dash or a point is too often a real value to go by the file's habit.
    const auto isUnknown = [&](const std::string& value) {
        return unknownWords.find(value) != kUnknownCode && (value == "?" || std::ranges::any_of(value, isLetter));
    };
    if (unknownWords.values().empty() || std::ranges::none_of(attribute.values, isUnknown)) return;
    std::vector<Code> recoded{kBlankCode, kUnknownCode};
    Code kept = 0;
    for (const std::string& value : attribute.values) recoded.push_back(isUnknown(value) ? kUnknownCode : kept++);
    std::erase_if(attribute.values, isUnknown);
    for (Code& code : codes) code = recoded[code - kBlankCode];
}

// The attribute's values are the texts of its cells, and become their items.
Column makeSets(Attribute& attribute, std::span<const Code> cells, char separator) {
    const std::vector<std::string_view> lists(attribute.values.begin(), attribute.values.end());
    Dictionary<std::string> items;
    Column::Sets sets;
    sets.starts.reserve(cells.size() + 1);
    appendSets(sets, cells, lists, separator, [&](std::string_view item) { return items.add(item); });
    attribute.type = AttributeType::Set;
    attribute.separator = separator;
    attribute.values = std::move(items).takeValues();
    return Column(std::move(sets));
}

bool areMostlyMeasures(const std::vector<std::string>& values) {
    constexpr std::size_t kSampled = 100;
    std::ptrdiff_t lead = 0;
    for (std::size_t i = 0; i < values.size(); i += 1 + values.size() / kSampled) lead += isMeasure(values[i]) ? 1 : -1;
    return lead >= 0;
}

// Reads every column as its first cells suggest. That is nearly always right, and where it is not, the column is
// surveyed and read again: no text has to be kept meanwhile.
class TableReader {
public:
    TableReader(Source& source, const Settings& settings, const ReadOptions& options, const Job& job)
        : source_(source),
          declared_(source.header().columns),
          job_(job),
          inference_(source, settings, job),
          notes_(source.header().notes) {
        std::vector<std::string> names = distinctNames(source.header(), notes_);
        drafts_.resize(names.size());
        applyChoices(names, options);
        for (std::size_t column = 0; column < names.size(); ++column) drafts_[column].name = std::move(names[column]);
        takeDeclaredRoles();
        chooseTarget();
    }

    Reading read() && {
        std::vector<std::size_t> columns(drafts_.size());
        std::iota(columns.begin(), columns.end(), 0);
        for (const std::size_t column : columns) {
            // A column that starts without a telling cell is tried as numbers, which any other cell will contradict.
            const bool isBlank = inference_.evidence(column).countKnown() == 0;
            spell(column, inference_.guess(
                              column, isBlank ? statedType(column).value_or(AttributeType::Numeric) : typeOf(column)));
        }
        load(columns, job_.step(0, 0.9));
        if (rows_ == 0) throw Fault(words("The file names its columns but has no cases."));

        std::erase_if(columns, [&](std::size_t column) { return !isInDoubt(column); });
        inference_.survey(columns, job_.step(0.9, 0.95));
        std::erase_if(columns, [&](std::size_t column) { return !respell(column); });
        if (!columns.empty()) load(columns, job_.step(0.95, 1));
        return finish();
    }

private:
    void applyChoices(std::span<const std::string> names, const ReadOptions& options) {
        if (options.columns.empty()) return;
        const NameIndex index(names);
        for (const auto& [name, choice] : options.columns) {
            const auto column = index.find(name);
            if (!column) {
                throw Fault(say("There is no column named {}. The columns are {}.", shown(name), listed(names)));
            }
            // Names that differ only in case can be of one column.
            Draft& draft = drafts_[*column];
            if (choice.role && draft.choice.role && choice.role != draft.choice.role)
                throw Fault(say("{} cannot have two roles.", shown(names[*column])));
            if (choice.type) draft.choice.type = choice.type;
            if (choice.role) draft.choice.role = choice.role;
            if (choice.separator) draft.choice.separator = choice.separator;
            draft.role = draft.choice.role.value_or(Role::Input);
        }
    }

    void takeDeclaredRoles() {
        for (std::size_t column = 0; column < drafts_.size(); ++column) {
            const auto role = declared_[column].role;
            if (!role || drafts_[column].choice.role) continue;
            const bool isSingle = role == Role::Target || role == Role::Weight;
            if (isSingle && std::ranges::count(drafts_, *role, &Draft::role) > 0) continue;
            drafts_[column].choice.role = drafts_[column].role = *role;
        }
    }

    // A column with no name and little in it, such as the odd remark beside a row.
    bool isMargin(std::size_t column) const {
        return declared_[column].name.empty() &&
               2 * inference_.evidence(column).countKnown() < inference_.sampledRows();
    }

    void chooseTarget() {
        const auto chosen = std::ranges::count(drafts_, Role::Target, &Draft::role);
        if (chosen > 1) throw Fault(words("Only one column can be the one to predict."));
        for (std::size_t column = drafts_.size(); chosen == 0 && column-- > 0;) {
            if (isMargin(column) || drafts_[column].choice.role) continue;
            drafts_[column].role = Role::Target;
            break;
        }
    }

    std::optional<AttributeType> givenType(std::size_t column) const {
        return drafts_[column].choice.type ? drafts_[column].choice.type : declared_[column].type;
    }

    std::optional<AttributeType> statedType(std::size_t column) const {
        const auto type = givenType(column);
        // Sets and orders are made from a whole column of texts.
        return type && takesAnyText(*type) ? AttributeType::Nominal : type;
    }

    AttributeType typeOf(std::size_t column) const {
        return statedType(column).value_or(
            inference_.evidence(column).likelyType(drafts_[column].role == Role::Target));
    }

    // True if the spelling is a new one.
    bool spell(std::size_t column, Spelling spelling) {
        Draft& draft = drafts_[column];
        spelling.takesCodes = spelling.takesCodes || draft.choice.type.has_value();
        return std::exchange(draft.spelling, spelling) != spelling;
    }

    bool isInDoubt(std::size_t column) const {
        const Draft& draft = drafts_[column];
        const Evidence& start = inference_.evidence(column);
        if (draft.isNominal())
            return !statedType(column) && !start.hasCodes() && areMostlyMeasures(draft.values.values());
        return draft.misfits.count > 0 || (start.countKnown() == 0 && !draft.unknownWords.values().empty());
    }

    bool respell(std::size_t column) {
        const Draft& draft = drafts_[column];
        try {
            return spell(column, inference_.settle(column, typeOf(column), draft.name, notes_));
        } catch (const Fault&) {
            if (isInUse(draft.role)) throw;
            return spell(column, {AttributeType::Nominal});  // no question is worth asking about it
        }
    }

    void load(std::span<const std::size_t> columns, const Job& job) {
        const std::size_t rowsBefore = std::exchange(rows_, 0);
        weights_ = {};
        footnotes_.clear();
        for (const std::size_t column : columns) restart(column);
        std::vector<std::vector<Piece>> pieces(scanSlots());
        const auto prepare = [&](const Block& block, std::size_t slot) {
            pieces[slot].resize(columns.size());
            for (std::size_t i = 0; i < columns.size(); ++i) {
                pieces[slot][i].read(block, columns[i], drafts_[columns[i]].spelling);
            }
        };
        scan(source_, job, prepare, [&](const Block& block, std::size_t slot) {
            const std::size_t room = roomFor(block);
            for (std::size_t i = 0; i < columns.size(); ++i) append(columns[i], pieces[slot][i], block, room);
            appendWeights(weights_, rows_, block);
            footnotes_.insert(footnotes_.end(), block.notes.begin(), block.notes.end());
            rows_ += block.rows.size();
        });
        if (rowsBefore != 0 && rows_ != rowsBefore) throw Fault(words("The file changed while it was being read."));
    }

    void restart(std::size_t column) {
        Draft& draft = drafts_[column];
        draft = {draft.name, draft.choice, draft.role, draft.spelling};
        if (!draft.isNominal() || !declared_[column].values) return;
        for (const std::string& value : *declared_[column].values) draft.values.add(value);
    }

    // The rows to make room for when a column is full: a little more than the file seems to have. Room that is never
    // used is never resident.
    std::size_t roomFor(const Block& block) const {
        const std::size_t rows = rows_ + block.rows.size();
        const std::size_t mostRows = kMaxCells / drafts_.size();
        const double expected = static_cast<double>(rows) / std::max(block.done, 1e-9);
        const bool isSurelyOver = rows > mostRows / 100 && expected > 2 * static_cast<double>(mostRows);
        if (rows > mostRows || isSurelyOver)
            throw Fault(words("The table is larger than the limit of 2 billion cells."));
        if (block.isLast) return rows;
        const double room = std::min({1.05 * expected, static_cast<double>(mostRows), 1e5 * static_cast<double>(rows)});
        return std::max(static_cast<std::size_t>(room), rows + rows / 4);
    }

    void append(std::size_t column, const Piece& piece, const Block& block, std::size_t room) {
        Draft& draft = drafts_[column];
        const SourceColumn& declared = declared_[column];
        const auto makeRoom = [&](auto& cells) {
            if (cells.size() + block.rows.size() > cells.capacity()) cells.reserve(room);
        };
        if (draft.isNominal()) {
            makeRoom(draft.codes);
            appendCodes(
                draft.codes, piece, [&](std::string_view value) { return draft.values.add(value); }, kBlankCode);
            return;
        }
        if (declared.type == draft.spelling.type) checkDeclaredType(piece, block, column, declared);
        makeRoom(draft.numbers);
        appendNumbers(draft.numbers, piece.numbers);
        draft.misfits.add(piece, block, column);
        for (const std::string_view word : piece.unknownWords.values()) draft.unknownWords.add(word);
    }

    void noteSpelling(std::size_t column) {
        const Draft& draft = drafts_[column];
        const Evidence& evidence = inference_.evidence(column);
        if (!draft.spelling.unit.empty()) notes_.push_back(unitNote(draft.name, draft.spelling));
        if (!isInUse(draft.role)) return;
        if (draft.misfits.count > 0) notes_.push_back(draft.misfits.note(draft.name, draft.spelling.type));
        const bool isInferredInput = !statedType(column) && draft.role == Role::Input;
        if (!draft.isNominal() || !isInferredInput) return;
        if (2 * evidence.countOf(AttributeType::Numeric) > evidence.countKnown()) {
            notes_.push_back(
                evidence.hasCodes()
                    ? say("{} is read as categories, as it holds codes with leading zeros or very many digits.",
                          shown(draft.name))
                    : say("{} is read as categories, as it mixes numbers with other text.", shown(draft.name)));
        }
    }

    // The separator, if a column of texts is to be read as sets.
    std::optional<char> separatorOf(std::size_t column, std::span<const std::string> texts) {
        const Draft& draft = drafts_[column];
        const bool isSet = givenType(column) == AttributeType::Set;
        if (!isSet && (draft.choice.type || declared_[column].values)) return std::nullopt;
        const auto found = listSeparator(texts);
        if (!isSet && !found) return std::nullopt;
        if (!isSet && draft.role == Role::Target) {
            notes_.push_back(say("{} holds lists, and each different list is a class.", shown(draft.name)));
            return std::nullopt;
        }
        const char separator = draft.choice.separator.value_or(found.value_or(commonestSeparator(texts)));
        if (!isSet) {
            notes_.push_back(say("{} is read as sets of items with \"{}\" between them. An empty cell has none.",
                                 shown(draft.name), separator));
        }
        return separator;
    }

    Column takeCells(std::size_t column, Attribute& attribute) {
        Draft& draft = drafts_[column];
        attribute.unit = draft.spelling.unit;
        if (!draft.isNominal()) return Column(std::move(draft.numbers));
        if (const auto separator = separatorOf(column, attribute.values))
            return makeSets(attribute, std::exchange(draft.codes, {}), *separator);
        for (Code& code : draft.codes) code = std::max(code, kUnknownCode);
        Column cells(std::move(draft.codes));
        if (givenType(column) == AttributeType::Ordered) {
            const bool isDeclared = declared_[column].type == AttributeType::Ordered && declared_[column].values;
            giveOrder(attribute, cells, isDeclared ? std::vector<std::string>() : naturalOrder(attribute.values));
        }
        return cells;
    }

    Reading finish() {
        notes_.insert(notes_.end(), footnotes_.begin(), footnotes_.end());
        Dictionary<std::string> unknownWords;
        for (const Draft& draft : drafts_) {
            for (const std::string& word : draft.unknownWords.values()) unknownWords.add(word);
        }
        if (!unknownWords.values().empty()) {
            // Not translated: the editing of cells recognises this note by how it starts.
            notes_.push_back(fmt::format("Read as unknown: {}.", listed(unknownWords.values())));
        }
        Schema schema;
        std::vector<Column> columns;
        std::vector<bool> hasOpenRole;
        for (std::size_t column = 0; column < drafts_.size(); ++column) {
            job_.throwIfCancelled();
            Draft& draft = drafts_[column];
            Attribute attribute{draft.name, draft.spelling.type, draft.role, std::move(draft.values).takeValues()};
            if (!declared_[column].type) dropValues(attribute, draft.codes, unknownWords);
            Column cells = takeCells(column, attribute);
            if (declared_[column].name.empty() && cells.countUnknown() == rows_ && !draft.choice.role) continue;
            if (draft.role == Role::Target && !draft.choice.type) makeClassesIfFew(attribute, cells);
            if (!attribute.isSet()) noteSpelling(column);
            schema.attributes.push_back(std::move(attribute));
            columns.push_back(std::move(cells));
            hasOpenRole.push_back(!draft.choice.role);
        }
        markIdentifiers(schema, columns, hasOpenRole, notes_);
        Table table(std::move(schema), std::move(columns), weightColumn(std::move(weights_)));
        addRemarks(table, notes_);
        return {std::move(table), std::move(notes_)};
    }

    Source& source_;
    const std::vector<SourceColumn>& declared_;
    Job job_;
    Inference inference_;
    std::vector<std::string> notes_;
    std::vector<std::string> footnotes_;
    std::vector<Draft> drafts_;
    Buffer<double> weights_;
    std::size_t rows_ = 0;
};

}  // namespace

Reading readFrom(Source& source, const Settings& settings, const ReadOptions& options, const Job& job) {
    return readWithKnowledge(
        options, [&](const ReadOptions& plain) { return TableReader(source, settings, plain, job).read(); });
}

}  // namespace reading

Reading readTable(const std::filesystem::path& file, const ReadOptions& options, const Job& job) {
    std::string unused;
    return reading::readSummed(file, options, job, unused);
}

Reading reading::readSummed(const std::filesystem::path& file, const ReadOptions& options, const Job& job,
                            std::string& checksum) {
    const Settings settings(options);
    Reading result;
    withSource(
        file, settings,
        [&](Source& source) {
            std::error_code noSize;
            checksum = source.header().checksum;
            if (checksum.empty() && std::filesystem::file_size(casesFileOf(file), noSize) > kMaxFileBytes && !noSize) {
                throw Fault(words("The file is larger than the limit of 32 GB."));
            }
            result = readFrom(source, settings, options, job);
        },
        job);
    return result;
}

}  // namespace coppice
