#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gnomon/core/math.hpp"

// The tokens that CSS and SVG's attributes share.
namespace gnomon::svg {

using Words = std::vector<std::string_view>;

inline bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
std::string_view trimmed(std::string_view text);
/// Ignoring the case of ASCII letters.
bool same_word(std::string_view a, std::string_view b);
/// The place of `word` among `choices`, which have spaces between them, or -1. Case is ignored.
int index_in(std::string_view choices, std::string_view word);
inline bool is_one_of(std::string_view word, std::string_view choices) {
  return index_in(choices, word) >= 0;
}

/// The first of `stops` that is outside brackets and strings, or the text's size.
std::size_t find_outside(std::string_view text, std::string_view stops, std::size_t from = 0);
/// The trimmed parts between such separators. Empty ones are left out.
Words split_outside(std::string_view text, std::string_view separators);
inline Words words_of(std::string_view text) { return split_outside(text, " \t\r\n"); }
std::string without_comments(std::string_view text);
/// Without its quotes, if it has any, and with escapes filled in.
std::string unquoted(std::string_view text);

/// What relative values are relative to.
struct Units {
  float font_size = 16;
  float root_font_size = 16;
  Vec2 viewport{300, 150};
  bool dark = false;    ///< Which half of `light-dark()` counts.
  bool in_css = false;  ///< There, unlike in an attribute, a transform needs its units.
};

struct Quantity {
  enum class Type : std::uint8_t { number, length, angle, time };

  Type type = Type::number;
  float amount = 0;    ///< Pixels, degrees or seconds.
  float fraction = 0;  ///< A length's percentage, over 100.
  bool has_percent = false;

  bool is_length() const { return type == Type::number || type == Type::length; }
  bool is_angle() const { return type == Type::number || type == Type::angle; }
  /// A number, or a percentage of `whole`.
  std::optional<float> share_of(float whole) const {
    if (type == Type::number) return amount;
    return has_percent && amount == 0 ? std::optional(fraction * whole) : std::nullopt;
  }
};

/// `name(arguments)`.
struct Call {
  std::string name;  ///< In lower case.
  std::string_view arguments;
};

/// Reads from the front of a text, skipping spaces. What fails to read takes nothing.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  std::string_view rest() const { return rest_; }
  bool at_end() { return peek() == 0 && rest_.empty(); }
  char peek();
  bool take(char letter);
  /// It is finite as a float.
  std::optional<double> number();
  /// With escapes filled in; empty if there is none.
  std::string identifier();
  std::optional<Call> call();
  /// A number with its unit, or `calc()`, `min()`, `max()` or `clamp()`.
  std::optional<Quantity> quantity(const Units& units, int depth = 0);

 private:
  std::string_view rest_;
};

/// These need the whole text to be one.
std::optional<Call> parse_call(std::string_view text);
std::optional<Quantity> parse_quantity(std::string_view text, const Units& units = {});
/// The address in `url(…)`.
std::optional<std::string> parse_url(std::string_view text);
/// With commas or spaces between.
std::optional<std::vector<Quantity>> parse_quantities(std::string_view text,
                                                      const Units& units = {});

}  // namespace gnomon::svg
