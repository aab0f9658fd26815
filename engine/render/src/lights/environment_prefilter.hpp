#pragma once

#include <vector>

#include "gnomon/core/image.hpp"
#include "gnomon/core/math.hpp"

namespace gnomon::detail {

/// An equirectangular panorama, ready to be blurred by any GGX lobe.
///
/// It is held as a pyramid in which each texel knows its power and where that power is centred.
/// A lobe opens only the texels that are large for their distance from its axis, as in Barnes and
/// Hut, "A hierarchical O(N log N) force-calculation algorithm", 1986. Unlike sampling, that has no
/// noise, even with a sun a million times as bright as the sky.
class EnvironmentPrefilter {
 public:
  /// Keeps a reference to the image.
  explicit EnvironmentPrefilter(const HdrImage& panorama);

  /// The radiance around `direction`. A roughness of 1 gives the irradiance over π.
  Vec3 radiance(Vec3 direction, float roughness) const;
  Vec3 mean_radiance() const;

 private:
  struct Patch {
    Vec3 power{0};  // Radiance times solid angle.
    float solid_angle = 0;
    Vec3 center{0};        // The mean direction by solid angle,
    Vec3 power_center{0};  // and by power.
  };
  using Level = BasicImage<Patch>;

  Vec3 texel(int x, int y) const;
  Vec3 interpolated(Vec3 direction) const;
  void gather(int level, int x, int y, Vec3 axis, float alpha, Vec4& sum) const;

  const HdrImage& panorama_;
  std::vector<Level> levels_;  // Finest first.
};

}  // namespace gnomon::detail
