#include "core/read/lines.h"

#include <algorithm>

#include "core/base/words.h"
#include "core/read/source.h"

namespace coppice::reading {

void Lines::rewind() {
    file_.rewind();
    text_.clear();
    at_ = 0;
}

bool Lines::atEnd() {
    if (at_ == text_.size()) refill();
    return at_ == text_.size();
}

std::string_view Lines::next(std::size_t number) {
    std::size_t size = sizeOfLine(0);
    while (at_ + size + 1 >= text_.size() && !file_.atEnd()) {  // a CR may be the first half of a line end
        if (size > kMaxRowBytes) throw Fault(words("This line is longer than the limit of 16 MB."), number);
        refill();
        size = sizeOfLine(size);
    }
    const std::string_view rest = std::string_view(text_).substr(at_);
    at_ += std::min(rest.size(), size + (rest.substr(size).starts_with("\r\n") ? 2 : 1));
    return rest.substr(0, size);
}

std::size_t Lines::sizeOfLine(std::size_t least) const {
    const std::string_view rest = std::string_view(text_).substr(at_);
    const auto isLineEnd = [](char byte) { return byte == '\n' || byte == '\r'; };
    return std::ranges::find_if(rest.substr(least), isLineEnd) - rest.begin();
}

void Lines::refill() {
    constexpr std::size_t kStretch = std::size_t{64} << 10;
    text_.erase(0, at_);
    at_ = 0;
    file_.fill(text_, text_.size() + kStretch);
}

}  // namespace coppice::reading
