#pragma once

#include <limits>
#include <optional>

#include "gnomon/core/angle.hpp"
#include "gnomon/core/color.hpp"

namespace gnomon {

/// From where a light shines.
enum class LightType {
  point,
  spot,
  directional,
  headlight,  ///< Directional, along the drawing camera's view. Casts no shadow.
};

inline constexpr int max_cascades = 8;
inline constexpr int min_shadow_resolution = 16;
inline constexpr int max_shadow_resolution = 16384;

/// A light at its node's position, shining along the node's +Z.
struct Light {
  LightType type = LightType::point;
  bool active = true;
  Color color{1, 1, 1};
  float intensity = 3;  ///< Lux for directional lights and headlights, candela for the others.
  float range = std::numeric_limits<float>::infinity();  ///< Metres at which it has faded out.
  Angle inner_cone = degrees(30);  ///< A spot is at full strength up to this angle from its axis,
  Angle outer_cone = degrees(45);  ///< and dark beyond this one, at most 90°.

  bool casts_shadows = false;  ///< In the deferred pipeline.
  /// These scale the automatic offsets, towards the light and off the surface. 0 shows acne, and
  /// a large value detaches the shadow.
  float bias = 1;
  float normal_bias = 1;
  std::optional<int> shadow_resolution;  ///< Overrides the renderer's.
  std::optional<int> cascades;           ///< Overrides the renderer's.
  /// The light's size, which soft shadows follow: metres for point and spot lights, and half the
  /// apparent width for directional ones.
  float radius = 0.05F;
  Angle angular_radius = degrees(0.5);

  void validate() const;
  friend bool operator==(const Light&, const Light&) = default;
};

}  // namespace gnomon
