#pragma once

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>

#include "gnomon/core/internal/numbers.hpp"

// The lines, words and numbers that the older formats are made of.
namespace gnomon::io {

/// With the zeros, form feeds and end-of-file marks that some programs pad with.
inline bool is_blank(char letter) { return static_cast<unsigned char>(letter) <= ' '; }

inline void skip_blanks(std::string_view& text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
}

inline std::string_view trimmed(std::string_view text) {
  skip_blanks(text);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

/// Also takes the blanks around it. Empty at the end.
inline std::string_view take_word(std::string_view& text) {
  skip_blanks(text);
  std::size_t length = 0;
  while (length < text.size() && !is_blank(text[length])) ++length;
  const std::string_view word(text.data(), length);
  text.remove_prefix(length);
  skip_blanks(text);
  return word;
}

/// Without its end, which may be LF, CRLF or CR.
inline std::string_view take_line(std::string_view& text) {
  std::size_t length = 0;
  while (length < text.size() && text[length] != '\n' && text[length] != '\r') ++length;
  const std::string_view line(text.data(), length);
  text.remove_prefix(length);
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
  return line;
}

/// Takes a comma as the decimal mark, and Microsoft's "1.#QNAN". It may not be finite.
std::optional<double> number_in(std::string_view word);

/// `number_in` of the next word, which it takes.
inline std::optional<double> take_number(std::string_view& text) {
  double number = 0;
  const char* const end = text.data() + text.size();
  const auto [after, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc() || (after != end && !is_blank(*after)))
    return number_in(take_word(text));
  text = {after, end};
  skip_blanks(text);
  return number;
}

template <class Integer = std::int64_t>
std::optional<Integer> integer_in(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  return detail::parse_exactly<Integer>(word);
}

/// Little-endian, and 0 if it is past the end.
template <class Number>
Number binary_at(std::string_view bytes, std::size_t offset) {
  static_assert(std::endian::native == std::endian::little);
  Number number{};
  if (offset <= bytes.size() && sizeof number <= bytes.size() - offset) {
    std::memcpy(&number, bytes.data() + offset, sizeof number);
  }
  return number;
}

/// The statements of an OBJ or MTL file, without blank lines and comments.
class Statements {
 public:
  /// `joins_lines`: a backslash at the end of a line continues it.
  Statements(std::string_view text, bool joins_lines) : rest_(text), joins_lines_(joins_lines) {}

  bool next();
  std::string_view keyword() const { return keyword_; }
  std::string_view arguments() const { return arguments_; }
  std::uint64_t line() const { return line_; }
  std::size_t bytes_left() const { return rest_.size(); }
  /// Whether the file ends without a line end.
  bool is_unfinished() const { return unfinished_; }

 private:
  std::string_view rest_;
  bool joins_lines_;
  std::string_view keyword_;
  std::string_view arguments_;
  std::string joined_;
  std::uint64_t line_ = 0;
  std::uint64_t lines_taken_ = 0;
  bool unfinished_ = false;
};

}  // namespace gnomon::io
