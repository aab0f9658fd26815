#pragma once

#include <memory>

#include "gnomon/core/angle.hpp"
#include "gnomon/core/color.hpp"
#include "gnomon/core/image.hpp"

namespace gnomon {

/// The built-in sky: a gradient with the first directional light as its sun. Its colours are not
/// scaled by `Metering::lights`, so it suits a sun of any strength.
struct Sky {
  Color zenith{0.15F, 0.21F, 0.34F};
  Color horizon{0.37F, 0.40F, 0.44F};
  Color ground{0.12F, 0.11F, 0.10F};

  friend bool operator==(const Sky&, const Sky&) = default;
};

/// The light that comes from all around.
struct Environment {
  float intensity = 1;  ///< Scales that light. 0 leaves direct light only.
  Sky sky;
  /// An equirectangular panorama in nits, from `load_panorama`, to use instead of the sky. Its
  /// middle lies along −Z.
  std::shared_ptr<const HdrImage> panorama;
  Angle rotation;        ///< Turns the panorama about Y.
  bool visible = false;  ///< Draws the sky or the panorama instead of the plain background.

  friend bool operator==(const Environment&, const Environment&) = default;
};

/// Even haze, which hides what is far.
struct Fog {
  float density = 0;  ///< Per metre: exp(−density × distance) of a surface's light comes through.
  Color color{0.37F, 0.40F, 0.44F};  ///< Like the sky's, not scaled by `Metering::lights`.

  friend bool operator==(const Fog&, const Fog&) = default;
};

}  // namespace gnomon
