#include "core/read/workbook/package.h"

#include <expat.h>
#include <minizip/unzip.h>

#include <charconv>
#include <exception>

#include "core/base/words.h"
#include "core/read/source.h"
#include "core/read/text_file.h"

namespace coppice::reading {
namespace {

constexpr std::uint64_t kMaxUnpackedBytes = std::uint64_t{4} << 30;
constexpr int kMaxDepth = 256;
constexpr int kStretchBytes = 256 << 10;
constexpr int kIgnoringCase = 2;

std::string_view localName(const char* name) {
    const char* end = name;
    for (; *end != 0; ++end) {
        if (*end == ':') name = end + 1;
    }
    return {name, end};
}

// Expat is C, so what a reader throws is held until Expat has returned.
class Parser {
public:
    explicit Parser(XmlReader& reader) : reader_(reader), expat_(XML_ParserCreate(nullptr), XML_ParserFree) {
        if (!expat_) throw std::bad_alloc();
        XML_SetUserData(expat_.get(), this);
        XML_SetStartElementHandler(expat_.get(), [](void* self, const char* name, const char** attributes) {
            guarded(self, [&](Parser& parser) {
                if (++parser.depth_ > kMaxDepth) refuseDamaged(words("its XML is nested too deeply"));
                parser.reader_.open(localName(name), XmlAttributes(attributes));
            });
        });
        XML_SetEndElementHandler(expat_.get(), [](void* self, const char* name) {
            guarded(self, [&](Parser& parser) {
                --parser.depth_;
                parser.reader_.close(localName(name));
            });
        });
        XML_SetCharacterDataHandler(expat_.get(), [](void* self, const char* text, int size) {
            guarded(self, [&](Parser& parser) { parser.reader_.text({text, static_cast<std::size_t>(size)}); });
        });
        XML_SetStartDoctypeDeclHandler(expat_.get(), [](void* self, const char*, const char*, const char*, int) {
            guarded(self, [](Parser&) { refuseDamaged(words("its XML declares a document type")); });
        });
    }

    void* buffer() {
        void* room = XML_GetBuffer(expat_.get(), kStretchBytes);
        if (room == nullptr) throw std::bad_alloc();
        return room;
    }

    // No bytes means the end.
    void parse(int bytes) {
        bytesWaiting_ += bytes;
        const XML_Status status = XML_ParseBuffer(expat_.get(), bytes, bytes == 0 ? XML_TRUE : XML_FALSE);
        if (failure_) std::rethrow_exception(failure_);
        if (status != XML_STATUS_OK) refuseDamaged(words("its XML is malformed, or locked with a password"));
        if (bytesWaiting_ > kMaxRowBytes) refuseDamaged(words("a tag in its XML is longer than the limit of 16 MB"));
    }

private:
    template <typename Step>
    static void guarded(void* self, const Step& step) {
        Parser& parser = *static_cast<Parser*>(self);
        parser.bytesWaiting_ = 0;
        try {
            if (!parser.failure_) step(parser);
        } catch (...) {
            parser.failure_ = std::current_exception();
            XML_StopParser(parser.expat_.get(), XML_FALSE);
        }
    }

    XmlReader& reader_;
    std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> expat_;
    std::exception_ptr failure_;
    std::size_t bytesWaiting_ = 0;
    int depth_ = 0;
};

}  // namespace

std::string_view XmlAttributes::operator[](std::string_view name) const {
    for (const char** pair = pairs_; *pair != nullptr; pair += 2) {
        if (localName(pair[0]) == name) return pair[1];
    }
    return {};
}

bool XmlAttributes::has(std::string_view name, std::string_view value) const {
    for (const char** pair = pairs_; *pair != nullptr; pair += 2) {
        if (pair[1] == value && localName(pair[0]) == name) return true;
    }
    return false;
}

std::size_t XmlAttributes::count(std::string_view name, std::size_t otherwise) const {
    const std::string_view text = (*this)[name];
    if (text.empty()) return otherwise;
    std::uint32_t number = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc()) {
        refuseDamaged(words("a count in it is not a number"));
    }
    return number;
}

Package::Package(const std::filesystem::path& file) : zip_(nullptr, unzClose) {
    checkReadable(file);
    zip_.reset(unzOpen64(file.c_str()));
    if (!zip_) {
        throw Fault(words(
            "This is not an xlsx or ods workbook. It may be cut short, locked with a password or in an older format. "
            "Open it in a spreadsheet and save it as xlsx, with no password."));
    }
}

bool Package::has(const std::string& part) {
    return unzLocateFile(zip_.get(), part.c_str(), kIgnoringCase) == UNZ_OK;
}

void Package::read(const std::string& part, XmlReader& reader, const Job& job) {
    unz_file_info64 about{};
    if (!has(part) || unzGetCurrentFileInfo64(zip_.get(), &about, nullptr, 0, nullptr, 0, nullptr, 0) != UNZ_OK) {
        refuseDamaged(words("a part of it is missing"));
    }
    // No more than the stated size is ever unpacked.
    if (about.uncompressed_size > kMaxUnpackedBytes - unpacked_) {
        throw Fault(
            words("Unpacked, the workbook is larger than the limit of 4 GB. Save the sheet as CSV, and open that."));
    }
    unpacked_ += about.uncompressed_size;
    if (unzOpenCurrentFile(zip_.get()) != UNZ_OK) refuseDamaged(words("it cannot be unpacked"));

    Parser parser(reader);
    double done = 0;
    for (int bytes = 1; bytes > 0;) {
        job.report(done / (static_cast<double>(about.uncompressed_size) + 1));
        bytes = unzReadCurrentFile(zip_.get(), parser.buffer(), kStretchBytes);
        if (bytes < 0) refuseDamaged(words("it cannot be unpacked"));
        parser.parse(bytes);
        done += bytes;
    }
    if (unzCloseCurrentFile(zip_.get()) != UNZ_OK) refuseDamaged(words("it fails its own checksum"));
}

void refuseDamaged(std::string_view cause) {
    throw Fault(say("The workbook cannot be read, as {}. Open it in a spreadsheet and save it again.", cause));
}

void appendToCell(std::string& cell, std::string_view part) {
    if (cell.size() + part.size() > kMaxCellBytes) throw Fault(words("A cell is longer than the limit of 1 MB."));
    cell += part;
}

}  // namespace coppice::reading
