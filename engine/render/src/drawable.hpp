#pragma once

#include "gnomon/scene/internal/box.hpp"

namespace gnomon::detail {

/// What the renderer knows of one node's Model.
struct Drawable {
  Box box;  ///< In scene space. Empty if there is nothing to draw.
  std::uint32_t look = no_index;
  bool casts_shadows = false;
  bool receives_shadows = false;
  bool mirrored = false;
  bool deforms : 1 = false;
  bool has_levels : 1 = false;
  std::uint8_t level : 3 = 0;  ///< Of detail: 0 is the full mesh.
};

}  // namespace gnomon::detail
