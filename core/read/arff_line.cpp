#include "core/read/arff_line.h"

#include "core/base/words.h"

namespace coppice::reading {
namespace {

bool isGap(char byte) {
    return byte == ',' || static_cast<unsigned char>(byte) <= ' ';
}

bool endsWord(char byte) {
    return isGap(byte) || byte == '{' || byte == '}' || byte == '%';
}

}  // namespace

bool ArffLine::atEnd() {
    while (at_ != end_ && isGap(*at_)) ++at_;
    return at_ == end_ || *at_ == '%';
}

bool ArffLine::takeBrace(char brace) {
    if (atEnd() || *at_ != brace) return false;
    ++at_;
    return true;
}

Cell ArffLine::word(std::string_view what) {
    if (atEnd()) fail(say("The line ends where {} was expected.", words(std::string(what).c_str())));
    if (endsWord(*at_)) fail(say("There is a {} where {} was expected.", *at_, words(std::string(what).c_str())));
    const bool isQuoted = *at_ == '\'' || *at_ == '"';
    const char* begin = at_;
    while (!isQuoted && at_ != end_ && !endsWord(*at_)) ++at_;
    const std::string_view text = isQuoted ? quoted() : std::string_view(begin, at_ - begin);
    if (text.size() > kMaxCellBytes) fail(words("A value is longer than the limit of 1 MB."));
    return Cell(text, isQuoted);
}

std::string_view ArffLine::quoted() {
    const char quote = *at_++;
    char* const begin = at_;
    char* to = begin;
    while (at_ != end_ && *at_ != quote) {
        const char byte = *at_++;
        *to++ = byte == '\\' && at_ != end_ ? escaped() : byte;
    }
    if (at_ == end_) fail(words("A quote is opened and never closed."));
    ++at_;
    return {begin, to};
}

char ArffLine::escaped() {
    const char letter = *at_++;
    if (letter == 'n') return '\n';
    if (letter == 'r') return '\r';
    return letter == 't' ? '\t' : letter;
}

}  // namespace coppice::reading
