#pragma once

#include <algorithm>

namespace gnomon::detail {

/// Lux per candela, as `lamp_falloff` in shaders/lighting/lights.glsl has it. `in_cone` is 0 at the
/// rim of a spot light, and 1 or more where the light has its full strength.
template <class Real>
Real lamp_falloff(Real distance_squared, Real range, Real in_cone) {
  const Real reach = distance_squared / (range * range);
  const Real fade = std::max<Real>(1 - reach * reach, 0) * std::clamp<Real>(in_cone, 0, 1);
  return fade * fade / distance_squared;
}

}  // namespace gnomon::detail
