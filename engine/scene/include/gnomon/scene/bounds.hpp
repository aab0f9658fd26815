#pragma once

#include <limits>

#include "gnomon/core/math.hpp"
#include "gnomon/scene/node.hpp"

namespace gnomon {

/// A box along the world's axes. It starts empty.
struct Bounds {
  DVec3 min{std::numeric_limits<double>::infinity()};
  DVec3 max{-std::numeric_limits<double>::infinity()};

  bool empty() const { return min.x > max.x; }
  DVec3 center() const { return (min + max) / 2.0; }
  DVec3 size() const { return max - min; }
};

/// A box around what `node` and all below it show, in its current pose: models, Instances, and the
/// centres of Points and the ends of Lines.
Bounds bounds(Node node);

}  // namespace gnomon
