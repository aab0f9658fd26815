#pragma once

#include "gnomon/vector/internal/text_outline.hpp"

#include "draw/frame.hpp"

namespace gnomon::svg {

/// How one run of characters is set. Lengths are user units.
struct TextStyle {
  detail::TextRun run;
  detail::FontMetrics metrics;
  float letter_spacing = 0;
  float word_spacing = 0;
  float baseline = 0;  ///< How far the alphabetic baseline is below the text's position.
};

/// Of a "#text" node. In `vertical` text the position is on the central baseline.
TextStyle text_style_of(const Frame& frame, NodeId characters, bool vertical);

}  // namespace gnomon::svg
