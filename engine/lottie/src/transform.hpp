#pragma once

#include <glm/ext/matrix_float4x4.hpp>

#include "sampler.hpp"

namespace gnomon::lottie {

/// Slants by `skew` along an axis that is turned by `axis`. Both are degrees.
Affine skewing(float skew, float axis);

/// Parent from child, for a group.
Affine flat_matrix(const Transform& transform, const Sampler& sample);

/// Parent from child, for a layer. Without a camera, depth shows only once a parent is tilted.
Mat4 layer_matrix(const Layer& layer, const Sampler& sample);

/// The σ along the target's axes of a blur whose `sigma` is in the space that `m` maps from.
inline Vec2 blur_in_pixels(Vec2 sigma, const Affine& m) {
  const float x = std::max(sigma.x, 0.0F);
  const float y = std::max(sigma.y, 0.0F);
  return {detail::length({m.a * x, m.c * y}), detail::length({m.b * x, m.d * y})};
}

inline Affine flattened(const Mat4& m) { return {m[0].x, m[0].y, m[1].x, m[1].y, m[3].x, m[3].y}; }

}  // namespace gnomon::lottie
