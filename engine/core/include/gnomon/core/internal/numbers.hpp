#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>

namespace gnomon::detail {

/// The number, if all of `text` is one that fits the type. An integer may have a `base`.
template <class Number, class... Base>
std::optional<Number> parse_exactly(std::string_view text, Base... base) {
  Number number{};
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number, base...);
  return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

/// The number in the `size` bytes from `at` on, or 0 if they reach past the end.
inline std::size_t unsigned_at(std::string_view bytes, std::size_t at, std::size_t size,
                               bool big_endian = true) {
  std::size_t number = 0;
  for (std::size_t i = 0; i < size && at + size <= bytes.size(); ++i) {
    number = number << 8 | static_cast<unsigned char>(bytes[at + (big_endian ? i : size - 1 - i)]);
  }
  return number;
}

}  // namespace gnomon::detail
