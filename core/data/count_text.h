#pragma once

#include <algorithm>
#include <string>

#include "core/data/value_text.h"

namespace coppice {

// countText() for a sentence: "16,090".
template <typename Number>
std::string groupedText(Number count) {
    std::string text = countText(static_cast<double>(count));
    std::size_t end = std::min(text.find_first_not_of("0123456789"), text.size());
    for (; end > 3; end -= 3) text.insert(end - 3, 1, ',');
    return text;
}

}  // namespace coppice
