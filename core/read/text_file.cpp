#include "core/read/text_file.h"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <cerrno>

#include "core/base/words.h"
#include "core/read/settings.h"
#include "core/read/source.h"
#include "core/read/text.h"

namespace coppice::reading {

class TextFile::Decoder {
public:
    explicit Decoder(const std::string& encoding) {
        UErrorCode status = U_ZERO_ERROR;
        from_.adoptInstead(ucnv_open(encoding.c_str(), &status));
        ucnv_setToUCallBack(from_.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
        if (U_FAILURE(status)) {
            throw Fault(say("The \"encoding\" setting names {}, which is not known.", shown(encoding)), 0,
                        kEncodingSetting);
        }
    }

    void restart() { ucnv_reset(from_.getAlias()); }

    // False at bytes that are not valid.
    bool append(std::string& text, const std::string& bytes, bool isLast) {
        std::u16string letters(2 * bytes.size() + 16, 0);
        UChar* end = letters.data();
        const char* source = bytes.data();
        UErrorCode status = U_ZERO_ERROR;
        ucnv_toUnicode(from_.getAlias(), &end, end + letters.size(), &source, source + bytes.size(), nullptr,
                       static_cast<UBool>(isLast), &status);
        icu::UnicodeString(letters.data(), static_cast<std::int32_t>(end - letters.data())).toUTF8String(text);
        return U_SUCCESS(status) != 0;
    }

private:
    icu::LocalUConverterPointer from_;
};

void checkReadable(const std::filesystem::path& file) {
    std::error_code failure;
    const auto status = std::filesystem::status(file, failure);
    if (!failure && !is_regular_file(status)) {
        throw Fault(is_directory(status)
                        ? words("This is a folder, not a file.")
                        : words("This is not an ordinary file. Save what a pipe gives to a file, and read that."));
    }
    if (!std::ifstream(file))
        throw Fault(say("The file cannot be opened: {}.", std::generic_category().message(errno)));
}

TextFile::TextFile(const std::filesystem::path& file, const std::string& encoding) {
    checkReadable(file);
    stream_.open(file, std::ios::binary);
    std::error_code failure;
    size_ = std::filesystem::file_size(file, failure);

    std::string first;
    appendBytes(first, 4);
    UErrorCode ignored = U_ZERO_ERROR;
    std::int32_t markSize = 0;
    const char* marked =
        ucnv_detectUnicodeSignature(first.data(), static_cast<std::int32_t>(first.size()), &markSize, &ignored);
    start_ = markSize;
    const std::string name = marked != nullptr ? marked : encoding;
    if (ucnv_compareNames(name.c_str(), "UTF-8") != 0) decoder_ = std::make_unique<Decoder>(name);
    rewind();
}

TextFile::~TextFile() = default;

void TextFile::rewind() {
    stream_.clear();
    stream_.seekg(static_cast<std::streamoff>(start_));
    position_ = start_;
    atEnd_ = false;
    if (decoder_) decoder_->restart();
}

void TextFile::appendBytes(std::string& bytes, std::size_t count) {
    const std::size_t before = bytes.size();
    count = std::min(count, size_ - position_);
    bytes.resize(before + count);
    if (!stream_.read(bytes.data() + before, static_cast<std::streamsize>(count))) {
        throw Fault(words("The file could not be read to its end. It may be changing, or its disk may have failed."));
    }
    position_ += count;
    atEnd_ = position_ == size_;
}

void TextFile::fill(std::string& text, std::size_t size) {
    while (text.size() < size && !atEnd_) {
        if (!decoder_) return appendBytes(text, size - text.size());
        std::string bytes;
        appendBytes(bytes, size - text.size());
        if (!decoder_->append(text, bytes, atEnd_)) {
            text += '\xFF';  // never valid in UTF-8
            atEnd_ = true;
        }
    }
}

double TextFile::done(std::size_t heldBack) const {
    if (heldBack >= position_) return 0;
    return static_cast<double>(position_ - heldBack) / static_cast<double>(size_);
}

}  // namespace coppice::reading
