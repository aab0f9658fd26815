#pragma once

#include <algorithm>
#include <memory>
#include <optional>

#include "gnomon/core/detail/array_state.hpp"

namespace gnomon::detail {

/// The least and greatest of a set's scalars, without the missing ones. Each array is measured
/// once, and in a transition the extent glides as the values do.
class ScalarExtent {
 public:
  /// Unset if the items have no scalars.
  std::optional<Vec2> of(const ArrayState& scalars) {
    if (!scalars.to)
      return scalars.uniform.y > 0 ? std::optional(Vec2(scalars.uniform.x)) : std::nullopt;
    const std::optional<Vec2> to = to_.of(scalars.to);
    const std::optional<Vec2> from = scalars.moving() ? from_.of(scalars.from) : to;
    if (!from || !to) return to.value_or(from.value_or(Vec2(0, 1)));
    return *to + (*from - *to) * scalars.weights.a;
  }

 private:
  struct Measured {
    std::weak_ptr<const std::vector<float>> floats;
    std::optional<Vec2> extent;

    std::optional<Vec2> of(const SharedFloats& pairs) {
      if (floats.lock() == pairs) return extent;
      floats = pairs;
      extent.reset();
      for (std::size_t i = 0; i < pairs->size(); i += 2) {
        if ((*pairs)[i + 1] <= 0.5F) continue;
        const float value = (*pairs)[i] / (*pairs)[i + 1];
        extent =
            extent ? Vec2(std::min(extent->x, value), std::max(extent->y, value)) : Vec2(value);
      }
      return extent;
    }
  };

  Measured from_;
  Measured to_;
};

}  // namespace gnomon::detail
