#pragma once

#include <string>
#include <string_view>

namespace gnomon::lottie {

/// Of the Latin-1 letters.
inline std::string change_case(std::string_view text, bool upper) {
  std::string changed(text);
  for (std::size_t i = 0; i < text.size(); ++i) {
    // In UTF-8, the two cases of these letters differ by one bit.
    const unsigned lower = static_cast<unsigned char>(text[i]) | 0x20U;
    const bool is_accented = i > 0 && text[i - 1] == '\xC3' && lower != 0xB7 && lower != 0xBF;
    if (is_accented || (lower >= 'a' && lower <= 'z')) {
      changed[i] = static_cast<char>(upper ? lower ^ 0x20U : lower);
    }
  }
  return changed;
}

}  // namespace gnomon::lottie
