#pragma once

#include "indirect/light_probe.hpp"
#include "lights/active_lights.hpp"
#include "lights/environment_maps.hpp"
#include "lights/exposure.hpp"
#include "tracing/ray_scene.hpp"

namespace gnomon::detail {

/// A copy of the lights and the environment, for other threads. Radiance is in nits.
struct ProbeLighting {
  struct Source {
    Vec3 position;
    Vec3 direction;
    Vec3 strength;
    float range;
    Vec2 cone;  ///< As spot_cone gives it.
    bool is_sun;
    bool casts;

    friend bool operator==(const Source&, const Source&) = default;
  };

  /// Headlights are left out: with them, each turn of the camera would change all light.
  void assign(const ActiveLights& lights, const Environment& environment,
              std::shared_ptr<const HdrImage> small_panorama, FrameExposure exposure);
  /// What suns and lamps give a probe's surface, on average.
  Vec3 direct_light(const RayScene& scene, const ProbeShape& probe) const;

  std::vector<Source> sources;
  float unlit_scale = 1;  ///< Nits for an unlit white.
  float intensity = 1;    ///< Of the environment.
  Sky sky;
  std::shared_ptr<const HdrImage> panorama;
  Angle rotation;

  friend bool operator==(const ProbeLighting&, const ProbeLighting&) = default;
};

/// The environment, blurred to about the size of a bin.
class SkyMap {
 public:
  explicit SkyMap(const ProbeLighting& lighting);

  /// The radiance in each of a probe's bins, if nothing were in the way.
  Bins<Vec3> above(const ProbeShape& probe) const;
  /// Of the luminance, roughly.
  float mean() const;

 private:
  static constexpr int side = 32;

  std::vector<Vec3> texels_;  // Two hemi-octahedral maps, around +Z and −Z.
};

}  // namespace gnomon::detail
