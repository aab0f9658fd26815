#include "lights/active_lights.hpp"

#include <algorithm>
#include <numbers>

#include <fmt/format.h>

#include "gnomon/core/log.hpp"

#include "parallel_chunks.hpp"
#include "scene/drawable.hpp"

namespace gnomon::detail {
namespace {

/// Exposed radiance below this is a third of the first step above black in eight-bit sRGB.
constexpr float faintest_radiance = 1e-4F;

Vec3 strength_of(const Light& light) {
  constexpr float strongest = 1e30F;  // Leaves room for sums.
  return glm::min(channels_of(light.color) * light.intensity, strongest);
}

Vec3 direction_of(const WorldTransform& world) {
  const float length = glm::length(world.axes[2]);
  return length > 1e-15F && length < 1e15F ? world.axes[2] / length
                                           : world.rotation() * Vec3(0, 0, 1);
}

Features features_of_lamp(bool casts, bool is_spot) {
  return (casts ? feature::casting_lamps : feature::plain_lamps) |
         when(is_spot, feature::spot_lights);
}

}  // namespace

BoundingSphere PlacedLight::volume_within(float distance) const {
  if (!is_spot) return {position, distance};
  // The smallest sphere around a cone with a round end.
  const float angle = light->outer_cone.radians();
  const float cosine = std::cos(angle);
  const bool wide = light->outer_cone > degrees(45);
  const float along = wide ? distance * cosine : distance / (2 * cosine);
  return {position + direction * along, wide ? distance * std::sin(angle) : along};
}

Vec2 spot_cone(const PlacedLight& lamp) {
  if (!lamp.is_spot) return {0, 1};
  const float outer = std::cos(lamp.light->outer_cone.radians());
  const float scale = 1 / std::max(std::cos(lamp.light->inner_cone.radians()) - outer, 1e-5F);
  return {scale, -outer * scale};
}

Features lamp_features(const Light& light, bool shadows) {
  if (light.type != LightType::point && light.type != LightType::spot) return 0;
  return features_of_lamp(shadows && light.casts_shadows, light.type == LightType::spot);
}

Features lamp_features_under(const RenderSettings& settings, Features lamps) {
  if (has_shadows(settings) || !has_any(lamps, feature::casting_lamps)) return lamps;
  return (lamps & ~feature::casting_lamps) | feature::plain_lamps;
}

void ActiveLights::collect(Graph& graph, DVec3 origin, const CameraView& view,
                           const RenderSettings& settings, const PanoramaSun* panorama_sun) {
  lights_.clear();
  leading_.clear();
  features_ = 0;
  const bool shadows = has_shadows(settings);
  bool scene_has_lights = false;
  for_each_component<Light>(graph, [&](std::uint32_t node, const Light& light) {
    scene_has_lights = true;
    features_ |= lamp_features(light, shadows);
    if (!light.active) return;
    const WorldTransform& world = graph.world(node);
    const Vec3 position = world.position - origin;
    const bool is_lamp = light.type == LightType::point || light.type == LightType::spot;
    if (is_lamp && !is_drawable({position, position})) return;
    const bool casts = shadows && light.casts_shadows && light.type != LightType::headlight;
    // Filled in place: copying a whole that was just put together stalls the processor.
    PlacedLight& placed = (is_lamp && !casts ? lights_ : leading_).emplace_back();
    placed.light = &light;
    placed.node = node;
    placed.position = position;
    if (light.type != LightType::point)
      placed.direction = light.type == LightType::headlight ? view.forward : direction_of(world);
    placed.strength = strength_of(light);
    placed.reach = light.range;
    placed.is_spot = light.type == LightType::spot;
    placed.casts = casts;
  });
  const bool has_panorama = settings.environment.panorama && settings.environment.intensity > 0;
  if (!scene_has_lights && !has_panorama) {
    static const Light headlight{.type = LightType::headlight, .intensity = 2};
    leading_.push_back({&headlight, no_index, view.eye, view.forward, strength_of(headlight)});
  }
  if (panorama_sun != nullptr) {
    leading_.push_back(
        {.light = &panorama_sun->light,
         .node = no_index,
         .direction = rotation_y(settings.environment.rotation) * panorama_sun->direction,
         .strength = strength_of(panorama_sun->light) * settings.environment.intensity,
         .casts = true});
  }
  const auto rank = [](const PlacedLight& light) {
    return std::tuple(!light.is_sun(), !light.casts, light.node);
  };
  // The pool has most often listed them in order already.
  if (!std::ranges::is_sorted(lights_, {}, &PlacedLight::node))
    std::ranges::sort(lights_, {}, &PlacedLight::node);
  std::ranges::sort(leading_, {}, rank);
  lights_.insert(lights_.begin(), leading_.begin(), leading_.end());
  if (settings.pipeline == Pipeline::forward && lights_.size() > max_forward_lights) {
    keep_first_in_scene_order(graph);
    std::ranges::sort(lights_, {}, rank);
  }

  sun_count_ = std::ranges::partition_point(lights_, &PlacedLight::is_sun) - lights_.begin();
  if (sun_count_ > 0) {
    features_ |= feature::first_sun | when(lights_[0].casts, feature::first_sun_casts) |
                 when(lights_[0].light->type == LightType::directional, feature::sun_in_sky);
  }
  if (sun_count_ > 1)
    features_ |= feature::more_suns | when(lights_[1].casts, feature::more_suns_cast);
}

void ActiveLights::keep_first_in_scene_order(Graph& graph) {
  if (!std::exchange(warned_, true)) {
    warn(
        fmt::format("the forward pipeline draws only the first {} of {} active lights; the "
                    "deferred pipeline draws any number",
                    max_forward_lights, lights_.size()));
  }
  const std::pair shape(graph.id(), graph.shape_revision());
  if (std::exchange(ordered_shape_, shape) != shape) {
    scene_order_.resize(graph.capacity());
    std::uint32_t place = 0;
    graph.walk(Graph::root, [&](std::uint32_t node) {
      scene_order_[node] = place++;
      return true;
    });
  }
  std::ranges::nth_element(lights_, lights_.begin() + max_forward_lights, {},
                           [&](const PlacedLight& light) { return scene_order_[light.node]; });
  lights_.erase(lights_.begin() + max_forward_lights, lights_.end());
}

void ActiveLights::cull_lamps(const CameraView& view, float exposure, Features shaded) {
  const float squared_metres_per_candela =
      exposure / (std::numbers::pi_v<float> * faintest_radiance);
  const bool shades_all = (features_ & (feature::any_lamps | feature::spot_lights) & ~shaded) == 0;
  const auto cull = [&](PlacedLight& lamp) {
    const float candela = std::max(std::max(lamp.strength.r, lamp.strength.g), lamp.strength.b);
    const float visible = std::sqrt(candela * squared_metres_per_candela);
    lamp.reach = std::min(std::min(lamp.reach, visible), 1e15F);
    lamp.volume = {lamp.position, lamp.reach};
    if (lamp.is_spot) lamp.volume = lamp.volume_within(lamp.reach);
    lamp.in_view = view.sees(lamp.volume.center, lamp.volume.radius) && lamp.volume.radius > 0 &&
                   (shades_all || (features_of_lamp(lamp.casts, lamp.is_spot) & ~shaded) == 0);
  };
  for_each_chunk(lamps().size(), lamps_per_chunk, [&](std::size_t begin, std::size_t end) {
    std::ranges::for_each(all().subspan(sun_count_ + begin, end - begin), cull);
  });
}

}  // namespace gnomon::detail
