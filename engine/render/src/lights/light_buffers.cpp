#include "lights/light_buffers.hpp"

#include "slots.hpp"

namespace gnomon::detail {
namespace {

using LightTexels = std::array<Vec4, texels_per_light>;
using MapTexels = std::array<Vec4, texels_per_shadow_map>;
using Maps = std::span<const ShadowPass::Entry>;

LightTexels sun_texels(const PlacedLight& sun, Maps maps, float first_map, float exposure) {
  const Light& light = *sun.light;
  std::array<Vec4, 2> ends{Vec4(std::numeric_limits<float>::max()),
                           Vec4(std::numeric_limits<float>::max())};
  for (int i = 0; i < std::ssize(maps); ++i) ends.at(i / 4)[i % 4] = maps[i].map->slice.to;
  return {Vec4(sun.direction, std::tan(light.angular_radius.radians())),
          Vec4(sun.strength * exposure, 0),
          Vec4(first_map, maps.size(), light.bias, light.normal_bias), ends[0], ends[1]};
}

LightTexels lamp_texels(const PlacedLight& lamp, Maps maps, float first_map, float exposure,
                        Vec3 eye) {
  const Light& light = *lamp.light;
  const Vec2 cone = spot_cone(light);
  const Vec3 scale = maps.empty() ? Vec3(0) : maps.front().map->view.scale;
  return {Vec4(lamp.position - eye, 1 / (lamp.reach * lamp.reach)),
          Vec4(lamp.strength * exposure, cone.x), Vec4(lamp.direction, cone.y),
          Vec4(first_map, maps.size() == 6 ? 1 : 0, scale.x, scale.z),
          Vec4(light.bias, light.normal_bias, light.radius, 0)};
}

MapTexels map_texels(const ShadowPass::Entry& entry, Vec3 eye) {
  const ShadowView& view = entry.map->view;
  const double half = view.resolution / 2.0;
  const DVec3 scale = DVec3(view.scale) * DVec3(half, half, 1);
  const DVec3 offset =
      (DVec3(eye) - DVec3(view.anchor)) * glm::dmat3(view.basis) * scale + DVec3(half, half, 0);
  return {Vec4(entry.place.x, entry.place.y, entry.place.page, view.resolution),
          Vec4(scale, entry.map->slice.fade_start), Vec4(offset, entry.map->slice.to)};
}

}  // namespace

void LightBuffers::update(const ActiveLights& lights, Maps shadow_maps, const CameraView& view,
                          float exposure, Features shaded) {
  const std::size_t maps_start = lights.all().size() * std::tuple_size_v<LightTexels>;
  const auto append = [&](const auto& texels) {
    texels_.insert(texels_.end(), texels.begin(), texels.end());
  };
  texels_.clear();
  for (const PlacedLight& light : lights.all()) {
    const Maps maps = shadow_maps.subspan(light.first_map, light.map_count);
    const auto first_map =
        static_cast<float>(maps_start + light.first_map * std::tuple_size_v<MapTexels>);
    append(light.is_sun() ? sun_texels(light, maps, first_map, exposure)
                          : lamp_texels(light, maps, first_map, exposure, view.eye));
  }
  for (const ShadowPass::Entry& entry : shadow_maps) append(map_texels(entry, view.eye));

  table_.assign(gpu::bytes_of(texels_));
  if (has_any(shaded, feature::any_lamps)) tiles_.build(lights, view);
}

void LightBuffers::bind() const {
  table_.bind(unit_light_texels);
  table_.buffer().bind_as_uniforms(block_first_light, sizeof(LightTexels));
  tiles_.bind();
}

void LightInputs::bind() const {
  lights.bind();
  shadow_atlas.texture().bind(unit_shadow_atlas);
  if (shadow_atlas.tints()) shadow_atlas.tints().bind(unit_shadow_tints);
  if (environment != nullptr) environment->bind(unit_panorama);
  if (probes != nullptr) probes->bind();
}

}  // namespace gnomon::detail
