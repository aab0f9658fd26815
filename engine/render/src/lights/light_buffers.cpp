#include "lights/light_buffers.hpp"

#include "slots.hpp"

namespace gnomon::detail {
namespace {

using HeaderTexels = std::array<Vec4, texels_before_suns>;
using SunTexels = std::array<Vec4, texels_per_sun>;
using LampShadowTexels = std::array<Vec4, texels_per_lamp>;
using MapTexels = std::array<Vec4, texels_per_shadow_map>;
using Maps = std::span<const ShadowPass::Entry>;

HeaderTexels header_texels(const ClusterGrid& grid, int page_size, std::size_t first_lamp_shadow) {
  const glm::ivec3 size = grid.size();
  return {Vec4(grid.slicing(), size.z - 1, 1.0 / grid.tile_pixels()),
          Vec4(size.x, size.y, 1.0 / std::max(page_size, 1), first_lamp_shadow)};
}

SunTexels sun_texels(const PlacedLight& sun, Maps maps, float first_map, float exposure) {
  const Light& light = *sun.light;
  std::array<Vec4, 2> ends{Vec4(std::numeric_limits<float>::max()),
                           Vec4(std::numeric_limits<float>::max())};
  for (int i = 0; i < std::ssize(maps); ++i) ends.at(i / 4)[i % 4] = maps[i].map->slice.to;
  const Mat3 basis = light_basis(sun.direction);
  return {Vec4(sun.direction, std::tan(light.angular_radius.radians())),
          Vec4(sun.strength * exposure, light.bias),
          Vec4(basis[0].x, basis[0].z, first_map, first_map + maps.size() * texels_per_shadow_map),
          Vec4(basis[1], light.normal_bias),
          ends[0],
          ends[1]};
}

LampShadowTexels lamp_shadow_texels(const Light& light, Maps maps, float first_map) {
  if (maps.empty()) return {};
  const ShadowView& view = maps.front().map->view;
  const float texels_per_tangent = 0.5F * static_cast<float>(view.resolution) * view.scale.x;
  return {Vec4(first_map, maps.size() == 6 ? 1 : 0, texels_per_tangent, view.scale.z),
          Vec4(light.bias, light.normal_bias, light.radius, 1 / texels_per_tangent), Vec4(0)};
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

void LightBuffers::list_lamps(const ActiveLights& lights, const CameraView& view, float exposure,
                              gpu::ProgramVariants& program) {
  if (!clusters_) clusters_.emplace();
  clusters_->build(lights.lamps(), view, exposure, program);
}

void LightBuffers::update(const ActiveLights& lights, Maps shadow_maps, int atlas_page_size,
                          Vec3 eye, float exposure) {
  const std::size_t maps_start = texels_before_suns + lights.suns().size() * texels_per_sun;
  const auto append = [&](const auto& texels) {
    texels_.insert(texels_.end(), texels.begin(), texels.end());
  };
  const auto maps_of = [&](const PlacedLight& light) {
    return shadow_maps.subspan(light.first_map, light.map_count);
  };
  const auto first_map_of = [&](const PlacedLight& light) {
    return static_cast<float>(maps_start + std::size_t{light.first_map} * texels_per_shadow_map);
  };
  static const ClusterGrid no_grid;
  texels_.clear();
  append(header_texels(clusters_ ? clusters_->grid() : no_grid, atlas_page_size,
                       maps_start + shadow_maps.size() * texels_per_shadow_map));
  for (const PlacedLight& sun : lights.suns())
    append(sun_texels(sun, maps_of(sun), first_map_of(sun), exposure));
  for (const ShadowPass::Entry& entry : shadow_maps) append(map_texels(entry, eye));
  if (clusters_) {
    for (const std::uint32_t index : clusters_->casting()) {
      const PlacedLight& lamp = lights.lamps()[index];
      append(lamp_shadow_texels(*lamp.light, maps_of(lamp), first_map_of(lamp)));
    }
  }
  table_.assign(gpu::bytes_of(texels_));
}

void LightBuffers::bind() const {
  table_.bind(unit_light_texels);
  table_.buffer().bind_as_uniforms(block_light_header, light_header_texels * sizeof(Vec4));
  if (clusters_) clusters_->bind();
}

void LightInputs::bind() const {
  lights.bind();
  shadow_atlas.texture().bind(unit_shadow_atlas);
  if (shadow_atlas.tints()) shadow_atlas.tints().bind(unit_shadow_tints);
  if (environment != nullptr) environment->bind(unit_panorama);
  if (probes != nullptr) probes->bind();
}

}  // namespace gnomon::detail
