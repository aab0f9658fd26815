#include "batch.hpp"

#include <algorithm>
#include <cmath>

#include <glm/packing.hpp>

#include "bindings.hpp"

namespace gnomon::detail {
namespace {

constexpr Features map_feature(std::size_t map) { return feature::color_map << map; }

Vec3 emission_of(const MaterialData& material) {
  const Color& color = material.emissive;
  return Vec3(color.r, color.g, color.b) * material.emissive_strength;
}

/// Ward, "Real Pixels", Graphics Gems II, 1991. The exponent is biased as a float's is.
std::uint32_t pack_rgbe(Vec3 color) {
  const float peak = std::min(std::max({color.r, color.g, color.b}), 1e30F);
  if (peak < 1e-30F) return 0;
  const float exponent = std::ceil(std::log2(peak));
  return glm::packUnorm4x8(Vec4(color / std::exp2(exponent), 0)) |
         static_cast<std::uint32_t>(exponent + 127) << 24;
}

Features batch_features(Features of_mesh, const MaterialData& material) {
  const bool triangles = has_any(of_mesh, feature::triangles);
  const bool unlit =
      material.unlit || !has_any(of_mesh, feature::triangles | feature::vertex_normals);
  Features features = of_mesh | when(material.alpha_mode == AlphaMode::cut_out, feature::cut_out) |
                      when(material.alpha_mode == AlphaMode::blend, feature::blended) |
                      when(material.double_sided, feature::double_sided) |
                      when(unlit, feature::unlit) |
                      when(!unlit && emission_of(material) != Vec3(0), feature::emissive);
  for (std::size_t map = 0; map < (unlit ? 1 : material_maps.size()); ++map) {
    features |= when(static_cast<bool>((material.*material_maps[map]).texture), map_feature(map));
  }
  if (!triangles) features &= ~feature::normal_map;
  if (!has_any(features, feature::normal_map)) features &= ~feature::vertex_tangents;
  if (!has_any(features, feature::emissive)) features &= ~feature::emissive_map;
  return features;
}

}  // namespace

MaterialFactors factors_of(const MaterialData& material) {
  const Color& color = material.color;
  const auto to_byte = [](float unit) {
    return static_cast<std::uint8_t>(std::lround(unit * 255));
  };
  const auto halves = [](float x, float y) {
    return glm::packHalf2x16(glm::min(Vec2(x, y), 6e4F));
  };
  return {.color = {halves(color.r, color.g), halves(color.b, color.a)},
          .roughness = to_byte(material.roughness),
          .metallic = to_byte(material.metallic),
          .emission = pack_rgbe(emission_of(material))};
}

BatchKey::BatchKey(std::shared_ptr<GpuMesh> gpu_mesh, const MaterialData& whole_material,
                   const DrawnSet* items, Features of_shader)
    : mesh(std::move(gpu_mesh)),
      material(whole_material),
      features(batch_features(mesh->features(), whole_material) | of_shader),
      set(items) {
  if (set != nullptr) {
    features = (features & ~(feature::skinned | feature::eight_joints | feature::morphed)) |
               feature::vertex_colors | set->kind;
    if (set->kind != feature::instance_set) features &= ~feature::triangles;
  }
  material.color = material.emissive = {};
  material.metallic = material.roughness = material.emissive_strength = 0;
}

std::size_t BatchKey::Hash::operator()(const BatchKey& key) const {
  std::uint64_t hash = mix_hash(std::hash<GpuMesh*>()(key.mesh.get()), key.features);
  for (const auto map : material_maps) hash = mix_hash(hash, (key.material.*map).texture.id());
  return mix_hash(hash, key.material.shading.shader.id());
}

Batch::Batch(const BatchKey& key, TextureCache& textures, std::shared_ptr<CustomShader> shader)
    : key_(key) {
  if (shader) shading_.emplace(key.material.shading, std::move(shader), textures);
  for (std::size_t i = 0; i < material_maps.size(); ++i) {
    if (!has_any(key.features, map_feature(i))) continue;
    const TextureMap& map = key.material.*material_maps[i];
    const bool srgb = has_any(map_feature(i), feature::color_map | feature::emissive_map);
    textures_[i] =
        textures.get(map.texture, {srgb, i == 0 && key.material.alpha_mode != AlphaMode::opaque});
    samplers_[i] = textures.sampler_for(map);
  }
}

Features Batch::caster_features() const {
  const bool has_holes = has_any(features(), feature::cut_out | feature::blended);
  if (has_any(features(), feature::custom_discard) ||
      (has_holes && has_any(features(), feature::custom_surface))) {
    return features() | when(has_holes, feature::cut_out);  // Its holes may depend on anything.
  }
  const bool displaced = has_any(features(), feature::custom_displacement);
  const Features shape =
      features() &
      (feature::skinned | feature::eight_joints | feature::morphed | feature::instance_set |
       when(displaced, feature::custom_displacement | feature::vertex_colors));
  if (!has_holes) return shape;
  return shape | feature::cut_out | (features() & (feature::color_map | feature::vertex_colors));
}

void Batch::bind_material(Features used) const {
  const MaterialData& material = key_.material;
  for (std::size_t i = 0; i < material_maps.size(); ++i) {
    if (!has_any(used, map_feature(i))) continue;
    const TextureMap& map = material.*material_maps[i];
    textures_[i]->texture.bind(i, samplers_[i]);

    // As KHR_texture_transform has it: anticlockwise in the image, where v points down.
    const float cos = std::cos(map.rotation.radians());
    const float sin = std::sin(map.rotation.radians());
    std::array<Vec2, 4> columns{};
    columns.at(2 * map.uv_set) = Vec2(cos, -sin) * map.scale.x;
    columns.at(2 * map.uv_set + 1) = Vec2(sin, cos) * map.scale.y;
    glUniformMatrix4x2fv(uniform::uv_from_sets + i, 1, GL_FALSE, &columns[0].x);
    glUniform2f(uniform::uv_offsets + i, map.offset.x, map.offset.y);
  }
  if (has_any(used, feature::cut_out)) {
    const bool blended = material.alpha_mode == AlphaMode::blend;
    glUniform2f(uniform::alpha_cutoff, blended ? 0.5F : material.alpha_cutoff,
                textures_[0] ? textures_[0]->alpha_hardness : 0);
  }
  if (has_any(used, feature::normal_map)) glUniform1f(uniform::normal_scale, material.normal_scale);
  if (has_any(used, feature::occlusion_map)) {
    glUniform1f(uniform::occlusion_strength, material.occlusion_strength);
  }
}

}  // namespace gnomon::detail
