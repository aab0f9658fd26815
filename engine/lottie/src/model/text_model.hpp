#pragma once

#include <map>
#include <optional>
#include <string>

#include "gnomon/vector/internal/text_outline.hpp"

#include "model/animated.hpp"

// The contents of a text layer.
namespace gnomon::lottie {

/// The em of every glyph's outline and advance.
inline constexpr float glyph_em = 100;

struct Glyph {
  Path path;
  float advance = 0;
};

struct Typeface {
  detail::TextRun font;  ///< For letters without a glyph below: a font file, or else the system's.
  float ascent = 75;
  std::map<std::string, std::shared_ptr<const Glyph>, std::less<>> glyphs;  ///< By their text.
  std::size_t most_verbs =
      64;  ///< In one glyph's path. It starts at a guess for the system's fonts.
};

/// What a range selector counts.
enum class TextUnit : std::uint8_t { character, character_without_spaces, word, line };

struct Letter {
  std::shared_ptr<const Glyph> glyph;
  Vec2 position{0};  ///< Of the pen, in the layer's space.
  float advance = 0;
  float line_start = 0;  ///< The x of its line's first letter.
  float line_width = 0;
  float group_offset = 0;  ///< From the start of the word or line that it turns with.
  float group_width = 0;
  std::array<int, 4> units{};  ///< Its index as each `TextUnit`.
};

struct LaidOutText {
  std::vector<Letter> letters;  ///< Line by line, from the left.
  std::array<int, 4> unit_counts{};
};

struct TextDocument {
  std::string source;  ///< UTF-8.
  std::shared_ptr<const Typeface> typeface;
  float size = 0;
  float line_height = 0;
  float tracking = 0;  ///< In the layer's units.
  float baseline_shift = 0;
  TextAlign align = TextAlign::left;
  std::optional<float> box_width;
  Vec2 origin{0};  ///< Of the first baseline: its left end in a box, else its point of alignment.
  std::optional<Vec3> fill;
  std::optional<Vec3> stroke;
  float stroke_width = 0;
  bool all_caps = false;
  LaidOutText text;
};

struct RangeSelector {
  enum class Shape : std::uint8_t { square, ramp_up, ramp_down, triangle, round, smooth };

  Shape shape = Shape::square;
  TextUnit unit = TextUnit::character;
  bool in_percent = true;
  bool shuffled = false;
  AnimatedNumber start;
  AnimatedNumber end{100};
  AnimatedNumber offset;
  AnimatedNumber amount{1};
  bool by_expression = false;  ///< The expression of `amount` is asked about each unit.
  AnimatedNumber ease_low;
  AnimatedNumber ease_high;
  AnimatedNumber smoothness{1};
};

struct TextPaintAnimator {
  std::optional<AnimatedColor> color;
  AnimatedNumber hue;  ///< In turns. Like the next two, it is added to the colour's own.
  AnimatedNumber saturation;
  AnimatedNumber brightness;
  AnimatedNumber opacity{1};
};

/// What happens to letters as far as they are selected.
struct TextAnimator {
  RangeSelector selector;
  AnimatedVector anchor;
  AnimatedVector position;
  AnimatedVector scale{Vec3(1)};
  AnimatedNumber rotation;
  AnimatedNumber rotation_x;
  AnimatedNumber rotation_y;
  AnimatedNumber skew;
  AnimatedNumber skew_axis;
  AnimatedNumber tracking;
  AnimatedNumber stroke_width;
  std::optional<AnimatedNumber> opacity;
  TextPaintAnimator fill;
  TextPaintAnimator stroke;
};

/// Letters that follow one of the layer's masks.
struct TextPath {
  std::size_t mask = 0;
  AnimatedNumber first_margin;
  AnimatedNumber last_margin;
  AnimatedNumber reversed;
  AnimatedNumber perpendicular{1};
  AnimatedNumber spread;  ///< Fills the whole path.
};

struct TextContent {
  Animated<TextDocument> documents;
  std::vector<TextAnimator> animators;
  TextUnit grouping = TextUnit::character;  ///< What turns and scales as one.
  AnimatedVector group_alignment;
  std::optional<TextPath> path;
};

}  // namespace gnomon::lottie
