#pragma once

#include <array>
#include <memory>
#include <optional>

#include "gnomon/scene/material.hpp"

#include "drawn_set.hpp"
#include "gpu_mesh.hpp"
#include "instance.hpp"
#include "shading_cache.hpp"

namespace gnomon::detail {

/// In the order of their texture units and of their features.
inline constexpr std::array material_maps{
    &MaterialData::color_map, &MaterialData::metallic_roughness_map, &MaterialData::normal_map,
    &MaterialData::occlusion_map, &MaterialData::emissive_map};

MaterialFactors factors_of(const MaterialData& material);

/// What instances must have in common to be drawn in one call.
struct BatchKey {
  BatchKey(std::shared_ptr<GpuMesh> gpu_mesh, const MaterialData& whole_material,
           const DrawnSet* items, Features of_shader);

  struct Hash {
    std::size_t operator()(const BatchKey& key) const;
  };
  friend bool operator==(const BatchKey&, const BatchKey&) = default;

  std::shared_ptr<GpuMesh> mesh;
  MaterialData material;  ///< Without what MaterialFactors carries.
  Features features;
  const DrawnSet* set;  ///< The items that are drawn in place of each instance, or null.
};

/// A mesh with the textures and switches of a material.
class Batch {
 public:
  Batch(const BatchKey& key, TextureCache& textures, std::shared_ptr<CustomShader> shader);

  const GpuMesh& mesh() const { return *key_.mesh; }
  const DrawnSet* set() const { return key_.set; }
  Features features() const { return key_.features; }
  /// Null without a custom shader.
  const GpuShading* shading() const { return shading_ ? &*shading_ : nullptr; }
  /// Changes with each picture of a live texture; 0 without one.
  std::uint64_t live_version() const {
    std::uint64_t sum = shading_ ? shading_->live_version() : 0;
    for (const auto& texture : textures_) sum += texture ? texture->live_version : 0;
    return sum;
  }
  /// Those that matter to its shadow.
  Features caster_features() const;
  /// Sets the material's uniforms and textures for the program in use, whose variant is `used`.
  void bind_material(Features used) const;

  /// Scratch for DrawQueue, which leaves them zero: how many plain and mirrored instances it has
  /// at each level of detail.
  mutable std::array<std::array<std::uint32_t, 2>, 1 + max_detail_levels> tally{};

 private:
  BatchKey key_;
  std::optional<GpuShading> shading_;
  std::array<std::shared_ptr<GpuTexture>, material_maps.size()> textures_;
  std::array<GLuint, material_maps.size()> samplers_{};
};

}  // namespace gnomon::detail
