#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "gnomon/vector/path.hpp"

namespace gnomon {

/// One of the system's fonts. Characters that it lacks come from others.
struct Font {
  std::string family = "sans-serif";  ///< Or several, with commas between, in order of preference.
  float size = 16;                    ///< The em, in the path's units.
  int weight = 400;                   ///< As in CSS: 700 is bold.
  bool italic = false;

  friend bool operator==(const Font&, const Font&) = default;
};

enum class TextAlign : std::uint8_t { left, center, right };

struct TextLayout {
  float wrap_width = 0;               ///< Lines break to fit in this; 0 breaks at line feeds only.
  TextAlign align = TextAlign::left;  ///< Within `wrap_width`, or else the longest line.
  float line_spacing = 1;             ///< Multiplies the font's line height.
  float letter_spacing = 0;

  friend bool operator==(const TextLayout&, const TextLayout&) = default;
};

struct TextOutline {
  Path path;  ///< To be filled. The first line's top is at y = 0.
  /// The lines' boxes, for layout: from (0, 0), and `wrap_width` wide if there is one. Ink may
  /// reach beyond it.
  Rect bounds;
  float baseline = 0;  ///< Of the first line.
};

/// Shapes and wraps UTF-8 text, which is never read as markup. Any thread may call it.
TextOutline outline_text(std::string_view text, const Font& font = {},
                         const TextLayout& layout = {});

namespace detail {

/// The glyphs for characters that cannot be moved apart.
struct TextCluster {
  std::size_t first_byte = 0;
  Path path;  ///< From the pen, on the baseline.
  float advance = 0;
};

/// Shapes one line, and returns its clusters from left to right.
std::vector<TextCluster> shape_line(std::string_view text, const Font& font);

}  // namespace detail

}  // namespace gnomon
