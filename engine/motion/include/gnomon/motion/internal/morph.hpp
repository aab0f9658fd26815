#pragma once

#include <vector>

#include "gnomon/core/math.hpp"

// Shared by `scene` and `overlay`.
namespace gnomon::detail {

/// Gives two polylines the same number of vertices, so that one can move into the other, without
/// changing the shape of either. The shorter gets new vertices along its edges. Of closed ones,
/// `from` is also restarted, and reversed if need be, so that it twists least.
void match_vertices(std::vector<Vec3>& from, std::vector<Vec3>& to, bool closed);

}  // namespace gnomon::detail
