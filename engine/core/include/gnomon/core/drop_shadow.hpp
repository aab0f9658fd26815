#pragma once

#include "gnomon/core/angle.hpp"
#include "gnomon/core/color.hpp"
#include "gnomon/core/math.hpp"

namespace gnomon {

/// A blurred, tinted and shifted copy of a layer's alpha, drawn under the layer. Lengths are
/// logical pixels, measured after the layer's transform: turning or scaling the layer changes
/// neither the shadow's direction nor its blur.
struct DropShadow {
  Color color{0, 0, 0, 1};
  float opacity = 0.5F;   ///< Multiplies the colour's alpha.
  Angle angle = 135_deg;  ///< Where it falls: 0° is up, 90° is right.
  float distance = 4;
  float softness = 12;
  float softness_scale = 0.25F;  ///< The Gaussian's σ for each unit of softness; lottie-web's.

  Vec2 offset() const;
  constexpr float sigma() const { return softness > 0 ? softness * softness_scale : 0; }
  friend constexpr bool operator==(const DropShadow&, const DropShadow&) = default;
};

}  // namespace gnomon
