#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

namespace gnomon::detail {

/// Whether a byte of UTF-8 is not the first of its character.
constexpr bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

/// In code points.
inline std::size_t count_characters(std::string_view text) {
  return text.size() - std::ranges::count_if(text, continues_character);
}

inline void append_utf8(std::string& text, std::uint32_t code_point) {
  const int more = code_point < 0x80 ? 0 : code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;
  constexpr std::uint32_t leads[] = {0, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(leads[more] | code_point >> 6 * more);
  for (int i = more - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code_point >> 6 * i & 63));
}

}  // namespace gnomon::detail
