#include "core/read/c45_text.h"

#include <algorithm>

#include "core/base/words.h"
#include "core/read/text.h"

namespace coppice::reading {
namespace {

bool isSpace(char byte) {
    return byte != '\n' && static_cast<unsigned char>(byte) <= ' ';
}

bool endsLine(char byte) {
    return byte == '\n' || byte == '|';
}

}  // namespace

bool C45Text::atEnd() {
    while (at_ != end_ && atLineEnd()) {
        at_ = std::find(at_, end_, '\n') + 1;
        ++line_;
    }
    return at_ == end_;
}

bool C45Text::atLineEnd() {
    at_ = std::find_if_not(at_, end_, isSpace);
    return at_ == end_ || endsLine(*at_);
}

std::optional<C45Text::End> C45Text::endHere(Place place) const {
    if (*at_ == ',') return End::Comma;
    if (endsLine(*at_)) return End::Line;
    if (*at_ == ':' && place == Place::Name) return End::Colon;
    if (*at_ != '.') return std::nullopt;
    const char next = place == Place::Case ? *std::find_if_not(at_ + 1, end_, isSpace) : at_[1];
    return endsLine(next) || isSpace(next) ? std::optional(End::Stop) : std::nullopt;
}

Cell C45Text::word(Place place) {
    lastEnd_ = End::Line;
    if (atEnd()) return {};
    char* const begin = at_;
    char* to = begin;
    bool isEscaped = false;
    std::optional<End> end = endHere(place);
    for (; !end; end = endHere(place)) {
        if (isSpace(*at_)) {
            at_ = std::find_if_not(at_, end_, isSpace);
            if (!endHere(place)) *to++ = ' ';
            continue;
        }
        if (*at_ == '\\' && at_[1] != '\n') {
            isEscaped = true;
            ++at_;
        }
        *to++ = *at_++;
    }
    lastEnd_ = *end;
    if (end != End::Line) ++at_;
    const std::string_view text(begin, to);
    if (text.size() > kMaxCellBytes) throw Fault(words("A value is longer than the limit of 1 MB."), line_);
    return Cell(isEscaped ? text : trimmed(text), isEscaped);
}

void appendC45Line(std::string& text, std::string_view line) {
    line = trimmed(line);
    if (!line.starts_with('|')) text += line;
    text += '\n';
}

}  // namespace coppice::reading
