#pragma once

#include "kernels/kernels.hpp"

namespace gnomon::detail {

/// Larger values are treated as this one; by then any artwork is a faint haze.
inline constexpr float max_sigma = 1024;

/// How far a blur spreads before it rounds to nothing, in pixels.
inline float blur_reach(float sigma) { return 3 * sigma + 1; }

/// 1, 2, 4 or 8: by how much a picture can be reduced before this blur and enlarged after it, with
/// no error above 2 levels of 255.
inline int blur_reduction(Vec2 sigma) {
  const float least = std::min(sigma.x, sigma.y);
  return least < 3 ? 1 : least < 7.5F ? 2 : least < 16 ? 4 : 8;
}

/// The size of the plane that holds a blurred picture of `size`. Reduced, it has a border of one
/// pixel.
inline Size blurred_size(Size size, int reduction) {
  const auto side = [&](int full) { return (full / reduction + 2 + 15) / 16 * 16; };
  return reduction == 1 ? size : Size{side(size.width), side(size.height)};
}

/// A Gaussian blur whose cost does not grow with σ.
class Blur {
 public:
  /// Fills `target` with `source`, blurred. The source's top left corner is at `offset` in the
  /// target, and there is nothing around the source. With `alpha_only`, the colours become 0.
  void apply(const Plane& source, Vec2 offset, Vec2 sigma, bool alpha_only, const Plane& target,
             const Kernels& kernels, int threads);

  /// The same, into a `target` of `blurred_size`. `offset` and `sigma` are in the source's pixels.
  void apply_reduced(const Plane& source, Vec2 offset, Vec2 sigma, bool alpha_only, int reduction,
                     const Plane& target, const Kernels& kernels, int threads);

  std::size_t memory() const;

 private:
  std::vector<Pixel> transposed_;
  std::vector<Pixel> reduced_;
};

}  // namespace gnomon::detail
