#pragma once

#include <span>
#include <vector>

#include "gnomon/render/settings.hpp"
#include "gnomon/scene/internal/graph.hpp"
#include "gnomon/scene/light.hpp"

#include "camera_view.hpp"
#include "features.hpp"
#include "lights/panorama_sun.hpp"

namespace gnomon::detail {

/// For the worker pool. A lamp takes tens of nanoseconds, so fewer are not worth waking a thread.
inline constexpr std::size_t lamps_per_chunk = 16'384;

struct BoundingSphere {
  Vec3 center{0};
  float radius = 0;

  bool touches(const Aabb& box) const {
    const Vec3 gap = glm::clamp(center, box.min, box.max) - center;
    return glm::dot(gap, gap) <= radius * radius;
  }
};

/// A light as it shines from one node, in scene space.
struct PlacedLight {
  const Light* light;  ///< Valid for the frame.
  std::uint32_t node;
  Vec3 position{0};
  Vec3 direction{0, 0, 1};
  Vec3 strength{0};       ///< Colour times intensity.
  float reach = 0;        ///< A lamp's range. Culling lessens it if the lamp is too faint by then.
  BoundingSphere volume;  ///< Around all that a lamp lights.
  bool is_spot = false;   ///< So that loops over many lamps need not follow `light`.
  bool in_view = true;
  bool casts = false;           ///< It asks for shadow maps, and the settings allow them.
  std::uint32_t first_map = 0;  ///< Set by the shadow pass, with the count.
  std::uint32_t map_count = 0;

  bool is_sun() const {
    return light->type == LightType::directional || light->type == LightType::headlight;
  }
  /// Around what a lamp lights up to this distance.
  BoundingSphere volume_within(float distance) const;
};

inline bool has_shadows(const RenderSettings& settings) {
  return settings.pipeline == Pipeline::deferred && settings.shadows.enabled;
}

inline bool has_indirect_light(const RenderSettings& settings) {
  return settings.indirect_light && settings.environment.intensity > 0;
}

/// The scale and the offset that take the cosine from a lamp's axis to its strength, from 0 to 1.
Vec2 spot_cone(const PlacedLight& lamp);

/// What shading a point or spot light takes; 0 for the others.
Features lamp_features(const Light& light, bool shadows);
/// The same features, with casting lamps made plain where the settings have no shadows.
Features lamp_features_under(const RenderSettings& settings, Features lamps);

/// The lights that a frame draws. "Suns" are directional lights and headlights, and "lamps" are
/// point and spot lights.
class ActiveLights {
 public:
  /// `panorama_sun` may be null, and must otherwise last for the frame.
  void collect(Graph& graph, DVec3 origin, const CameraView& view, const RenderSettings& settings,
               const PanoramaSun* panorama_sun);
  /// Once the exposure is known: finds how far each lamp can be seen, and whether it is in view.
  /// One that needs more than the `shaded` features is left out.
  void cull_lamps(const CameraView& view, float exposure, Features shaded);
  /// What shading all of the scene's lights takes, also its lamps that are off or out of view.
  Features features() const { return features_; }

  /// Suns first, and of those the ones that want shadows.
  std::span<PlacedLight> all() { return lights_; }
  std::span<const PlacedLight> all() const { return lights_; }
  std::span<const PlacedLight> suns() const { return all().first(sun_count_); }
  std::span<const PlacedLight> lamps() const { return all().subspan(sun_count_); }

 private:
  void keep_first_in_scene_order(Graph& graph);

  std::vector<PlacedLight> lights_;
  std::vector<PlacedLight> leading_;  // Suns and casting lamps, while they are collected.
  std::size_t sun_count_ = 0;
  Features features_ = 0;

  std::vector<std::uint32_t> scene_order_;                 // Each node's place in it.
  std::pair<std::uint64_t, std::uint64_t> ordered_shape_;  // The graph's id and shape revision.
  bool warned_ = false;
};

}  // namespace gnomon::detail
