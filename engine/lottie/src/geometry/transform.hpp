#pragma once

#include "overrides/sampler.hpp"

namespace gnomon::lottie {

/// Slants by `skew` along an axis that is turned by `axis`. Both are degrees.
Affine skewing(float skew, float axis);

/// Parent from child, without regard to depth.
Affine flat_matrix(const Transform& transform, const Sampler& sample);
Affine flat_matrix(const Layer& layer, const Sampler& sample);

/// A layer's transform at one time. Angles are degrees.
struct TransformValues {
  Vec3 anchor{0};
  Vec3 position{0};
  Vec3 scale{1};
  Vec3 rotation{0};
  Vec3 orientation{0};
  float skew = 0;
  float skew_axis = 0;
  Angle heading;  ///< Of a layer that turns along its path.
};

/// Parent from child, in three dimensions.
Mat4 spatial_matrix(const TransformValues& values);
Affine effect_matrix(const TransformEffect& effect, const Sampler& sample);

/// Composition from layer, through its parents in three dimensions, and then seen straight on.
Affine projected_matrix(const std::vector<Layer>& layers, int index, const Sampler& sample);

/// The σ along the target's axes of a blur whose `sigma` is in the space that `m` maps from.
inline Vec2 blur_in_pixels(Vec2 sigma, const Affine& m) {
  const float x = std::max(sigma.x, 0.0F);
  const float y = std::max(sigma.y, 0.0F);
  return {detail::length({m.a * x, m.c * y}), detail::length({m.b * x, m.d * y})};
}

}  // namespace gnomon::lottie
