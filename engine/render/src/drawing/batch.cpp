#include "drawing/batch.hpp"

#include <algorithm>
#include <cmath>

#include <glm/packing.hpp>

#include "gnomon/core/internal/unit_range.hpp"

#include "drawing/material_layers.hpp"
#include "hash.hpp"
#include "slots.hpp"
#include "work_counts.hpp"

namespace gnomon::detail {
namespace {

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

/// As KHR_texture_transform has it: anticlockwise in the image, where v points down.
glm::mat4x2 uv_transform_of(const TextureMap& map) {
  const float cos = std::cos(map.rotation.radians());
  const float sin = std::sin(map.rotation.radians());
  glm::mat4x2 columns(0);
  columns[2 * map.uv_set] = Vec2(cos, -sin) * map.scale.x;
  columns[2 * map.uv_set + 1] = Vec2(sin, cos) * map.scale.y;
  return columns;
}

/// Where all maps are placed alike, as in an atlas, each instance can carry that place.
std::optional<UvTransform> take_uv_transform(MaterialData& material, Features features) {
  const auto place_of = [](const TextureMap& map) {
    return std::tie(map.uv_set, map.scale, map.rotation, map.offset);
  };
  const TextureMap* first = nullptr;
  bool alike =
      !has_any(features, feature::custom_surface | feature::anisotropy);  // These read the UVs too.
  for (std::size_t row = 0; row < material_map_table.size(); ++row) {
    if (!has_any(features, map_feature(row))) continue;
    const TextureMap& map = material.*material_map_table[row].member;
    if (first == nullptr) first = &map;
    alike = alike && map.uv_set == 0 && place_of(map) == place_of(*first);
  }
  if (first == nullptr) return {};
  if (!alike) return UvTransform();
  const glm::mat4x2 columns = uv_transform_of(*first);
  const UvTransform shared{{columns[0], columns[1]}, first->offset};
  for (const MaterialMap& row : material_map_table) {
    TextureMap& map = material.*row.member;
    map.scale = Vec2(1);
    map.rotation = {};
    map.offset = Vec2(0);
  }
  return shared;
}

}  // namespace

Features features_with(Features others, const MaterialData& material) {
  const bool unlit =
      material.unlit || !has_any(others, feature::triangles | feature::vertex_normals);
  const AlphaMode mode = material.alpha_mode;
  Features features =
      others | layers_of(material) | when(mode == AlphaMode::cut_out, feature::cut_out) |
      when(mode >= AlphaMode::blend || has_any(others, feature::reads_backdrop), feature::blended) |
      when(mode == AlphaMode::additive, feature::additive) |
      when(mode == AlphaMode::premultiplied, feature::premultiplied) |
      when(material.double_sided, feature::double_sided) | when(unlit, feature::unlit) |
      when(!unlit && emission_of(material) != Vec3(0), feature::emissive);
  for (std::size_t row = 0; row < material_map_table.size(); ++row) {
    const MaterialMap& map = material_map_table[row];
    const bool shows = !unlit || map_feature(row) == feature::color_map;
    features |= when(shows && (material.*map.member).texture, map_feature(row));
  }
  if (!has_any(features, feature::triangles)) features &= ~feature::normal_map;
  if (!has_any(features, feature::emissive)) features &= ~feature::emissive_map;
  features = settle_layers(features);
  return features | when(may_cast(features) && has_any(features, feature::see_through),
                         feature::translucent_caster);
}

bool may_cast(Features batch) {
  return has_any(batch, feature::triangles) && !has_any(batch, feature::additive);
}

Features caster_features_of(Features batch) {
  const bool has_holes = has_any(batch, feature::cut_out | feature::see_through);
  if (has_any(batch, feature::custom_discard) ||
      (has_holes && has_any(batch, feature::custom_surface))) {
    return batch | when(has_holes, feature::cut_out);  // Its holes may depend on anything.
  }
  const bool displaced = has_any(batch, feature::custom_displacement);
  const Features shape =
      batch & (feature::scalars | feature::clipped | feature::skinned | feature::eight_joints |
               feature::morphed | feature::instance_set | feature::polygon_set | feature::sprite |
               when(displaced, feature::custom_displacement | feature::vertex_colors));
  if (!has_holes) return shape;
  return shape | feature::cut_out |
         (batch & (feature::color_map | feature::vertex_colors | feature::blended));
}

MaterialFactors factors_of(const MaterialData& material) {
  const Color& color = material.color;
  const auto halves = [](float x, float y) {
    return glm::packHalf2x16(glm::min(Vec2(x, y), 6e4F));
  };
  return {.color = {halves(color.r, color.g), halves(color.b, color.a)},
          .roughness = to_byte(material.roughness),
          .metallic = to_byte(material.metallic),
          .emission = pack_rgbe(emission_of(material))};
}

BatchKey::BatchKey(const GpuMesh& mesh, const MaterialData& whole_material, const DrawnSet* items,
                   Features of_shader, Treatment of_node)
    : material(whole_material),
      features(mesh.features() | of_shader | of_node.features()),
      set(items),
      treatment(std::move(of_node)) {
  if (set != nullptr) {
    features = (features & ~(feature::skinned | feature::eight_joints | feature::morphed)) |
               feature::vertex_colors | set->kind | when(set->sprite != nullptr, feature::sprite);
  }
  features = features_with(features, whole_material);
  if (set != nullptr && !set->is_surface())
    features &= ~(feature::triangles | feature::translucent_caster);
  const Vec3 half = mesh.bounds().at_rest().half_size();
  if (has_any(features, feature::layered) && material.thickness > 0)
    mesh_length = 2 * std::max({half.x, half.y, half.z});
  uv = take_uv_transform(material, features);
  material.color = material.emissive = {};
  material.metallic = material.roughness = material.emissive_strength = 0;
}

// It takes in every number that programs like to vary from one material to the next. Keys that
// differ in one that is left out would collide, and finding n of them would take n² steps.
std::size_t BatchKey::Hash::operator()(const BatchKey& key) const {
  std::uint64_t hash = mix_hash(key.features.hash(), key.treatment.hash());
  const auto add = [&](auto... numbers) {
    ((hash = mix_hash(hash, std::bit_cast<std::uint32_t>(numbers + 0.0F))), ...);
  };
  const MaterialData& data = key.material;
  for (const MaterialMap& row : material_map_table) {
    const TextureMap& map = data.*row.member;
    if (!map.texture && row.member != &MaterialData::color_map) continue;
    hash = mix_hash(hash, map.texture.id());
    add(map.scale.x, map.scale.y, map.rotation.radians(), map.offset.x, map.offset.y);
  }
  add(data.normal_scale, data.occlusion_strength, data.alpha_cutoff,
      data.max_displacement.value_or(-1), static_cast<float>(data.priority));
  if (has_any(key.features, feature::layered)) {
    add(data.ior, data.specular, data.clearcoat, data.clearcoat_roughness,
        data.clearcoat_normal_scale, data.sheen_roughness, data.iridescence, data.iridescence_ior,
        data.iridescence_thickness, data.iridescence_thickness_min, data.anisotropy,
        data.anisotropy_rotation.radians(), data.transmission, data.diffuse_transmission,
        data.thickness, data.attenuation_distance, data.dispersion, key.mesh_length);
    for (const Color& color : {data.specular_color, data.sheen, data.diffuse_transmission_color,
                               data.attenuation_color}) {
      add(color.r, color.g, color.b);
    }
  }
  for (const ShaderParameter& parameter : data.shading.parameters) {
    const Vec4 numbers = numbers_of(parameter.value);
    add(numbers.x, numbers.y, numbers.z, numbers.w);
    if (const auto* texture = std::get_if<Texture>(&parameter.value))
      hash = mix_hash(hash, texture->id());
  }
  return mix_hash(mix_hash(hash, std::hash<const DrawnSet*>()(key.set)), data.shading.shader.id());
}

bool BatchKey::Equal::operator()(const BatchKey& a, const BatchKey& b) const {
  ++work_counts().batch_comparisons;
  return &a == &b || std::tie(a.mesh_length, a.features, a.set, a.treatment, a.material) ==
                         std::tie(b.mesh_length, b.features, b.set, b.treatment, b.material);
}

std::size_t BatchedMesh::Hash::operator()(const Key& key) const {
  return mix_hash(std::hash<const Batch*>()(key.first), std::hash<const GpuMesh*>()(key.second));
}

Batch::Batch(const BatchKey& key, ResourceCache& resources, ModelVariants& variants)
    : key_(key), caster_features_(caster_features_of(key.features)), variants_(variants) {
  if (key.material.shading.shader) shading_.emplace(key.material.shading, ShaderRole::material);
  for (std::size_t row = 0; row < material_map_table.size(); ++row) {
    if (!has_any(key.features, map_feature(row))) continue;
    const TextureMap& map = key.material.*material_map_table[row].member;
    maps_.push_back({row, nullptr, &resources.textures().sampler_for(map), uv_transform_of(map)});
  }
  refresh(resources);
  variant_ = variants.try_emplace({key.features, shading_ ? &shading_->shader() : nullptr}).first;
  ++variant_->second.batches;
}

Batch::~Batch() {
  if (--variant_->second.batches == 0) variants_.erase(variant_);
}

void Batch::refresh(ResourceCache& resources) {
  if (shading_) shading_->refresh(resources);
  for (BoundMap& map : maps_) {
    const MaterialMap& row = material_map_table[map.row];
    const AlphaMode mode = key_.material.alpha_mode;
    const bool alpha = map_feature(map.row) == feature::color_map && mode != AlphaMode::opaque &&
                       mode != AlphaMode::premultiplied;
    map.texture = resources.textures().get((key_.material.*row.member).texture, {row.srgb, alpha});
  }
}

std::uint64_t Batch::live_version() const {
  std::uint64_t sum = shading_ ? shading_->live_version() : 0;
  for (const BoundMap& map : maps_) sum += map.texture->live_version;
  return sum;
}

bool Batch::has_live_texture() const {
  return (shading_ && shading_->has_live_texture()) ||
         std::ranges::any_of(maps_, [](const BoundMap& map) { return map.texture->is_live(); });
}

void Batch::bind_treatment(Features used, const GpuMesh& mesh, Vec3 viewpoint) const {
  const auto& [mapping, mesh_scalars, clip] = key_.treatment;
  if (clip) clip->bind(viewpoint);
  if (!mapping) return;
  const bool with_colors = !has_any(used, feature::depth_only) ||
                           has_any(used, feature::shadow_tint | feature::custom_surface);
  if (set() != nullptr) {
    const Vec2 range = set()->scalar_range.value_or(Vec2(0));
    return mapping->bind({range.x, range.y}, 0, with_colors);
  }
  const GpuMesh::Scalars& scalars = mesh.use_scalars(mesh_scalars);
  mapping->bind(scalars.range, scalars.offset, with_colors);
}

void Batch::bind_material(Features used) const {
  const MaterialData& material = key_.material;
  float hardness = 0;
  int index = -1;
  for (const BoundMap& map : maps_) {
    if (!has_any(used, map_feature(map.row))) continue;
    ++index;
    map.texture->texture.bind(unit_first_map + index, map.sampler);
    gpu::set_uniform(uniform_uv_from_sets + index, map.uv_from_sets);
    gpu::set_uniform(uniform_uv_offsets + index,
                     (material.*material_map_table[map.row].member).offset);
    if (map_feature(map.row) == feature::color_map) hardness = map.texture->alpha_hardness;
  }
  if (has_any(used, feature::cut_out)) {
    // In a shadow map, blended surfaces are cut out too. Their tint has the rest.
    gpu::set_uniform(uniform_cutoff, material.alpha_mode == AlphaMode::cut_out
                                         ? Vec2(material.alpha_cutoff, hardness)
                                         : Vec2(solid_alpha, 0));
  }
  if (has_any(used, feature::layered)) bind_layers(material, key_.mesh_length);
  if (has_any(used, feature::normal_map))
    gpu::set_uniform(uniform_normal_scale, material.normal_scale);
  if (has_any(used, feature::occlusion_map))
    gpu::set_uniform(uniform_occlusion_strength, material.occlusion_strength);
}

}  // namespace gnomon::detail
