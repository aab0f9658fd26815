#pragma once

#include <optional>
#include <vector>

#include "indirect/hemisphere.hpp"
#include "indirect/probe_grid.hpp"

namespace gnomon::detail {

/// A probe's place in the cache. The first two are no probes, but stand for light that is given.
using ProbeSlot = std::uint32_t;
inline constexpr ProbeSlot emission_slot = 0;
inline constexpr ProbeSlot unlit_slot = 1;  ///< Unlit colours are not scaled by the exposure.
inline constexpr ProbeSlot first_probe_slot = 2;

/// What a probe's rays met. It does not depend on the lights, so they change without new rays.
struct LightTransfer {
  /// The radiance in `bin` has `weight` times the light on `target`.
  struct Link {
    Vec3 weight;
    ProbeSlot target : 26;
    std::uint32_t bin : 6;
  };

  std::vector<Link> links;
  Bins<std::uint8_t> sky{};  ///< The share of each bin that is open, of 255.
  Aabb reach;                ///< Around all that it depends on.
  float staleness = 0;       ///< About the share of its rays that a change may have met since.
};

/// A piece of surface within one site: all of it faces one way, and no wall divides it.
struct ProbeShape {
  struct Sample {
    Vec3 position;  ///< Just off the surface.
    Vec3 normal;
  };

  /// How well it stands for a point that is seen from `to_viewer`, as shaders judge it.
  float weight_at(Vec3 point, Vec3 point_normal, Vec3 to_viewer) const;
  const Vec3& normal() const { return axes[2]; }

  Vec3 position{0};
  Mat3 axes{1};
  float size = 1;  ///< Of its site. What follows is in that unit.
  float area = 0;
  float lift = 0;         ///< How far above `position` it looks around.
  float depth = 0;        ///< How far behind its plane a point may lie.
  float bend = 0;         ///< Its curvature, where it is convex.
  bool confined = false;  ///< In a gap, or partly inside a solid: it stands only for what it sees.
  Vec3 albedo{0};
  std::array<glm::uvec2, sight_quads> sight{};  ///< See quad_towards in probe_weights.glsl.
  std::vector<Sample> samples;
};

/// Light is the mean radiance that reaches the surface, by the cosine: its illuminance over π.
struct LightProbe : ProbeShape {
  std::uint64_t serial = 0;  ///< Never reused. 0 in a vacant slot.
  /// A few rays, with all links in one bin: enough for what other probes see of it.
  std::optional<LightTransfer> coarse;
  std::optional<LightTransfer> fine;  ///< For what the camera sees of it.
  Vec3 direct{0};                     ///< From suns and lamps.
  std::uint64_t lit_by = 0;           ///< The version of the lighting that this is from.

  std::size_t bytes() const;
};

/// Axes around the nearest normal that the GPU's table can hold.
Mat3 probe_axes_for(Vec3 normal);
/// Of a direction along those axes.
int bin_towards(Vec3 local);

}  // namespace gnomon::detail
