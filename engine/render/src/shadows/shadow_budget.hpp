#pragma once

#include <cstdint>
#include <vector>

namespace gnomon::detail {

/// What one light asks of the shadow atlas, and then what it gets.
struct ShadowClaim {
  std::uint32_t light;  ///< Its index among the frame's lights.
  int map_count;
  int resolution;
  float importance;  ///< In proportion to the resolution that it deserves.
  int level = 0;     ///< Of the atlas tiles that hold its maps.
};

/// Fits the claims into `pages` pages: halves the maps that are largest for their importance, down
/// to 64 texels, and then drops the least important claims. Leaves the largest tiles first.
void share_shadow_budget(std::vector<ShadowClaim>& claims, int page_size, int pages);

}  // namespace gnomon::detail
