#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "gnomon/vector/internal/fonts.hpp"
#include "gnomon/vector/path.hpp"
#include "gnomon/vector/text.hpp"

namespace gnomon::detail {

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

/// The glyphs for characters that cannot be moved apart.
struct TextCluster {
  std::size_t first_byte = 0;
  Path path;  ///< From the pen, on the baseline.
  float advance = 0;
};

/// How a line is set from one of its bytes on.
struct TextRun {
  std::size_t first_byte = 0;
  Font font;
  float stretch = 1;     ///< The width to look for: 0.75 is condensed.
  std::string features;  ///< OpenType's, as in "kern=0,smcp=1".
  /// The first of these that has a character draws it, and `font` draws the others.
  std::vector<Typeface> typefaces;
};

/// Shapes one line, and returns its clusters from left to right. The runs are in order, from 0.
std::vector<TextCluster> shape_line(std::string_view text, std::span<const TextRun> runs,
                                    bool right_to_left = false);
std::vector<TextCluster> shape_line(std::string_view text, const Font& font);

/// In ems above the baseline.
struct FontMetrics {
  float ascent = 0.8F;
  float descent = -0.2F;
  float x_height = 0.5F;
  float underline = -0.1F;
  float strikeout = 0.3F;
  float line_thickness = 0.05F;
  float subscript = -0.2F;
  float superscript = 0.4F;
};

FontMetrics metrics_of(const TextRun& run);

}  // namespace gnomon::detail
