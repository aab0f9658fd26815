#pragma once

#include "kernels.hpp"

namespace gnomon::detail {

/// Larger values are treated as this one; by then any artwork is a faint haze.
inline constexpr float max_sigma = 1024;

/// How far a blur spreads before it rounds to nothing, in pixels.
inline float blur_reach(float sigma) { return 3 * sigma + 1; }

/// A Gaussian blur whose cost does not depend on σ.
class Blur {
 public:
  /// Fills `target` with `source`, blurred. The source's top left corner is at `offset` in the
  /// target, and there is nothing around the source. With `alpha_only`, the colours become 0.
  void apply(const Plane& source, Vec2 offset, Vec2 sigma, bool alpha_only, const Plane& target,
             const Kernels& kernels, int threads);

  std::size_t memory() const;

 private:
  std::vector<Pixel> transposed_;
};

}  // namespace gnomon::detail
