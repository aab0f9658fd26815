#pragma once

#include <string_view>
#include <vector>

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

/// Shapes one line, and returns its clusters from left to right.
std::vector<TextCluster> shape_line(std::string_view text, const Font& font);

}  // namespace gnomon::detail
