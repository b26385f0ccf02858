#include <unicode/unistr.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <utility>

#include "core/base/words.h"
#include "core/read/text.h"
#include "core/read/workbook/cell_text.h"
#include "core/read/workbook/worksheet.h"

namespace coppice::reading {
namespace {

// The parts that one part refers to.
class Relations : public XmlReader {
public:
    Relations(Package& package, const std::filesystem::path& part, const Job& job) : folder_(part.parent_path()) {
        package.read((folder_ / "_rels" / (part.filename().string() + ".rels")).generic_string(), *this, job);
    }

    void open(std::string_view name, const XmlAttributes& attributes) final {
        if (name != "Relationship") return;
        std::string part = (folder_ / attributes["Target"]).lexically_normal().relative_path().generic_string();
        byId_[std::string(attributes["Id"])] = {std::string(attributes["Type"]), std::move(part)};
    }

    // Each is empty if there is none.
    std::string ofType(std::string_view type) const {
        for (const auto& [id, relation] : byId_) {
            if (relation.type.ends_with(type)) return relation.part;
        }
        return {};
    }
    std::string worksheet(const std::string& id) const {
        const auto found = byId_.find(id);
        return found != byId_.end() && found->second.type.ends_with("/worksheet") ? found->second.part : std::string();
    }

private:
    struct Relation {
        std::string type;
        std::string part;
    };

    std::filesystem::path folder_;
    std::map<std::string, Relation> byId_;
};

struct Book : XmlReader {
    struct Tab {
        std::string name;
        std::string id;
        bool isHidden;
    };

    void open(std::string_view name, const XmlAttributes& attributes) override {
        if (name == "workbookPr" && attributes.isTrue("date1904")) countsFrom1904 = true;
        if (name == "calcPr") awaitsCalculation = attributes.isTrue("fullCalcOnLoad");
        if (name != "sheet") return;
        const bool isHidden = attributes.has("state", "hidden") || attributes.has("state", "veryHidden");
        tabs.push_back({std::string(attributes["name"]), std::string(attributes["id"]), isHidden});
    }

    std::vector<Tab> tabs;
    bool countsFrom1904 = false;
    // Programs that cannot compute formulas set this, and give each the result 0.
    bool awaitsCalculation = false;
};

class Styles : public XmlReader {
public:
    void open(std::string_view name, const XmlAttributes& attributes) override {
        if (name == "numFmts" || name == "cellXfs" || name == "cellStyleXfs" || name == "dxfs") list_ = name;
        if (name == "numFmt" && list_ == "numFmts") {
            coded_[attributes.count("numFmtId", 0)] = formatCoded(attributes["formatCode"]);
        } else if (name == "xf" && list_ == "cellXfs") {
            const std::size_t number = attributes.count("numFmtId", 0);
            formats_.push_back(coded_.contains(number) ? coded_[number] : formatNumbered(number));
        }
    }

    NumberFormat operator[](std::size_t style) const {
        return style < formats_.size() ? formats_[style] : NumberFormat();
    }

private:
    std::string list_;
    std::map<std::size_t, NumberFormat> coded_;
    std::vector<NumberFormat> formats_;
};

// What XML cannot hold is written as _x000D_.
std::string unescaped(std::string_view text) {
    std::string plain;
    for (std::size_t at = text.find("_x"); at != std::string_view::npos && at + 7 <= text.size();
         at = text.find("_x")) {
        std::uint16_t unit = 0;
        const char* end = text.data() + at + 6;
        const bool isEscape = std::from_chars(end - 4, end, unit, 16).ptr == end && *end == '_';
        plain += text.substr(0, isEscape ? at : at + 1);
        if (isEscape && unit != 0) icu::UnicodeString(static_cast<char16_t>(unit)).toUTF8String(plain);
        text.remove_prefix(at + (isEscape ? 7 : 1));
    }
    return plain += text;
}

// Gathers a value or the runs of a text, without their phonetic guides.
class ValueReader : public XmlReader {
public:
    void open(std::string_view name, const XmlAttributes& /*attributes*/) override {
        if (name == "rPh") isGuide_ = true;
        isGathering_ = !isGuide_ && (name == "v" || name == "t");
    }
    void close(std::string_view name) override {
        if (name == "rPh") isGuide_ = false;
        isGathering_ = false;
    }
    void text(std::string_view part) final {
        if (isGathering_) appendToCell(value_, part);
    }

protected:
    std::string_view value() const { return value_; }
    void clearValue() { value_.clear(); }

private:
    std::string value_;
    bool isGathering_ = false;
    bool isGuide_ = false;
};

class SharedTexts : public ValueReader {
public:
    void close(std::string_view name) override {
        ValueReader::close(name);
        if (name != "si") return;
        all_ += unescaped(value());
        bounds_.push_back(all_.size());
        clearValue();
    }

    std::string_view at(std::string_view number) const {
        std::size_t index = bounds_.size();
        std::from_chars(number.data(), number.data() + number.size(), index);
        if (index >= bounds_.size() - 1) refuseDamaged(words("the text of a cell is missing"));
        return std::string_view(all_).substr(bounds_[index], bounds_[index + 1] - bounds_[index]);
    }

private:
    std::string all_;
    std::vector<std::size_t> bounds_{0};
};

struct Place {
    std::size_t row = 0;
    std::size_t column = 0;
};

// From a reference such as AB12.
Place placeOf(std::string_view reference) {
    std::size_t column = 0;
    std::size_t at = 0;
    for (; at < std::min<std::size_t>(reference.size(), 4) && isLetter(reference[at]); ++at) {
        column = 26 * column + (reference[at] & 0x1F);
    }
    std::uint32_t row = 0;
    std::from_chars(reference.data() + at, reference.data() + reference.size(), row);
    if (row == 0 || column == 0) refuseDamaged(words("the place of a cell is not valid"));
    return {row - 1, column - 1};
}

class CellReader : public ValueReader {
public:
    CellReader(const Book& book, const Styles& styles, const SharedTexts& texts, Worksheet& sheet)
        : book_(book), styles_(styles), texts_(texts), sheet_(sheet) {}

    void open(std::string_view name, const XmlAttributes& attributes) override {
        ValueReader::open(name, attributes);
        if (name == "c") {
            if (const std::string_view reference = attributes["r"]; !reference.empty()) place_ = placeOf(reference);
            type_ = attributes["t"];
            format_ = styles_[attributes.count("s", 0)];
            hasFormula_ = false;
            clearValue();
        } else if (name == "f") {
            hasFormula_ = true;
        } else if (name == "row") {
            rowNumber_ = std::max<std::size_t>(attributes.count("r", rowNumber_ + 1), 1);
            place_ = {rowNumber_ - 1, 0};
        } else if (name == "mergeCell") {
            const std::string_view range = attributes["ref"];
            const Place first = placeOf(range);
            sheet_.mergeDown(first.row, first.column, placeOf(range.substr(range.find(':') + 1)).row);
        }
    }

    void close(std::string_view name) override {
        ValueReader::close(name);
        if (name != "c") return;
        takeCell(trimmed(value()));
        ++place_.column;
    }

private:
    void takeCell(std::string_view stored) {
        const auto set = [&](std::string_view text, bool isNumber = false) {
            sheet_.set(place_.row, place_.column, text, isNumber);
        };
        const std::string_view type = type_;
        if (hasFormula_ && type != "str" && (stored.empty() || (book_.awaitsCalculation && stored == "0"))) {
            return sheet_.countUncomputedFormula();
        }
        if (stored.empty()) return;
        if (type == "s") return set(texts_.at(stored));
        if (type == "b") return set(stored == "0" || stored == "false" ? "FALSE" : "TRUE");
        if (type == "d") return set(isoDateText(stored));
        const auto number = type.empty() || type == "n" ? storedNumber(stored) : std::nullopt;
        set(number ? cellText(*number, format_, book_.countsFrom1904) : unescaped(stored), number.has_value());
    }

    const Book& book_;
    const Styles& styles_;
    const SharedTexts& texts_;
    Worksheet& sheet_;
    std::size_t rowNumber_ = 0;
    Place place_;
    std::string type_;
    NumberFormat format_;
    bool hasFormula_ = false;
};

}  // namespace

void readXlsx(Package& package, const SheetChooser& choose, const Job& job) {
    const Job quiet = job.silent();
    const std::string bookPart = Relations(package, {}, quiet).ofType("/officeDocument");
    const Relations relations(package, bookPart, quiet);
    Book book;
    package.read(bookPart, book, quiet);

    Styles styles;
    SharedTexts texts;
    const auto readAny = [&](std::string_view type, XmlReader& reader) {
        if (const std::string part = relations.ofType(type); package.has(part)) package.read(part, reader, quiet);
    };
    bool isPrepared = false;
    for (const Book::Tab& tab : book.tabs) {
        const std::string part = relations.worksheet(tab.id);
        Worksheet* sheet = part.empty() ? nullptr : choose(tab.name, tab.isHidden);
        if (sheet == nullptr) continue;
        if (!std::exchange(isPrepared, true)) {
            readAny("/styles", styles);
            readAny("/sharedStrings", texts);
        }
        CellReader cells(book, styles, texts, *sheet);
        package.read(part, cells, job);
    }
}

}  // namespace coppice::reading
