#pragma once

#include "draw/geometry.hpp"

namespace gnomon::svg {

/// Shapes and places the letters of a `<text>`, by SVG 2's text layout algorithm.
Geometry lay_out_text(const Frame& frame, Layout& layout, NodeId text, Tally& vertices);

}  // namespace gnomon::svg
