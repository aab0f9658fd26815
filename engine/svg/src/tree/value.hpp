#pragma once

#include <functional>
#include <string>
#include <vector>

#include "gnomon/core/geometry2d.hpp"

#include "css/scanner.hpp"
#include "tree/attributes.hpp"

namespace gnomon::svg {

/// A length whose percentage is not known yet.
struct Length {
  float pixels = 0;
  float fraction = 0;

  float of(float whole) const { return pixels + fraction * whole; }
};

/// The value of any attribute. Two with the same kind, text and links interpolate number by number.
struct Value {
  enum class Kind : std::uint8_t {
    absent,
    inherit,
    keyword,  ///< `text`, and `choice` among the attribute's keywords.
    text,
    numbers,
    lengths,  ///< Each as its pixels and its fraction.
    color,    ///< Straight sRGB and alpha, from 0 to 1.
    link,     ///< For a paint, with what stands in for it: a colour, or a keyword in `text`.
    /// In these three, `text` has a letter for each step, and `numbers` their arguments.
    transform,
    path,
    filters,
    shape,  ///< `text` is the function's name, and `choice` the box as in `transform-box`.
  };

  Kind kind = Kind::absent;
  int choice = 0;
  std::string text;
  std::vector<float> numbers;
  std::vector<std::string> links;  ///< Keys of `Tree::ids`.

  float number(std::size_t index = 0) const { return index < numbers.size() ? numbers[index] : 0; }
  Length length(std::size_t index = 0) const { return {number(2 * index), number(2 * index + 1)}; }
  Vec4 color() const { return {number(0), number(1), number(2), number(3)}; }
  bool is(std::string_view keyword) const { return text == keyword; }

  static Value of_color(Vec4 c) { return {.kind = Kind::color, .numbers = {c.x, c.y, c.z, c.w}}; }
  static Value of_length(float pixels) { return {.kind = Kind::lengths, .numbers = {pixels, 0}}; }
};

struct ValueContext {
  Units units;
  /// For `font-size` and `font-weight`, which may be relative to it.
  float inherited_number = 0;
  /// Turns an address into a key of `Tree::ids`.
  std::function<std::string(std::string_view)> link;
};

/// Nothing if the text is invalid.
std::optional<Value> parse_value(Attr attr, std::string_view text, const ValueContext& context);
const Value& initial_value(Attr attr);

/// Steps are M, L, C, Q, A and Z, all absolute. What comes after an error is left out.
Value parse_path_data(std::string_view text);
Value parse_points(std::string_view text);

/// Steps are t(ranslate), s(cale), r(otate), (s)k(ew), m(atrix), and turns about X and Y.
std::optional<Value> parse_transform(std::string_view text, const Units& units);
/// Percentages are of `box`.
Affine matrix_of(const Value& transform, Vec2 box);
Value mix_transforms(const Value& from, const Value& to, float share);

/// The steps of `filter`.
struct FilterFunction {
  std::string_view name;
  char letter;
  std::size_t arguments;
  float neutral;
  float omitted;
};
inline constexpr auto filter_functions = std::to_array<FilterFunction>({
    {"url", 'u', 0, 0, 0},
    {"blur", 'b', 1, 0, 0},
    {"drop-shadow", 'd', 8, 0, 0},  // dx, dy, σ, a colour, and 1 if that is currentColor.
    {"brightness", 'B', 1, 1, 1},
    {"contrast", 'c', 1, 1, 1},
    {"grayscale", 'g', 1, 0, 1},
    {"hue-rotate", 'h', 1, 0, 0},
    {"invert", 'i', 1, 0, 1},
    {"opacity", 'o', 1, 1, 1},
    {"saturate", 's', 1, 1, 1},
    {"sepia", 'S', 1, 0, 1},
});
inline const FilterFunction& filter_function(char letter) {
  return *std::ranges::find(filter_functions, letter, &FilterFunction::letter);
}

}  // namespace gnomon::svg
