#pragma once

#include <array>
#include <map>

#include "gnomon/scene/material.hpp"

#include "drawing/instance.hpp"
#include "resources/gpu_shading.hpp"
#include "scene/drawn_set.hpp"
#include "scene/treatments.hpp"

namespace gnomon::detail {

MaterialFactors factors_of(const MaterialData& material);
/// Adds a material's features to those of a mesh and a shader.
Features features_with(Features others, const MaterialData& material);
bool may_cast(Features batch);
/// Those of a batch's features that matter to its shadow.
Features caster_features_of(Features batch);

/// What instances must have in common to be drawn in one call, besides their meshes' buffers.
struct BatchKey {
  BatchKey(const GpuMesh& mesh, const MaterialData& whole_material, const DrawnSet* items,
           Features of_shader, Treatment of_node);

  struct Hash {
    std::size_t operator()(const BatchKey& key) const;
  };
  struct Equal {
    bool operator()(const BatchKey& a, const BatchKey& b) const;
  };

  MaterialData material;  ///< Without what each Instance carries.
  Features features;
  const DrawnSet* set;  ///< The items that are drawn in place of each instance, or null.
  Treatment treatment;
  float mesh_length = 1;  ///< Of its longest side, where the material has a thickness.
  /// What was taken out of the maps. It is no part of the key.
  std::optional<UvTransform> uv;
};

/// What decides the programs that draw a batch.
struct ModelVariant {
  Features features = 0;
  CustomShader* shader = nullptr;

  friend bool operator<(const ModelVariant& a, const ModelVariant& b) {
    return a.features != b.features ? a.features < b.features : std::less<>()(a.shader, b.shader);
  }
};

struct VariantUse {
  int batches = 0;
  bool admitted = false;  ///< Its programs are ready, or will be waited for.
};
using ModelVariants = std::map<ModelVariant, VariantUse>;

/// The textures, switches and uniforms of a material, for meshes with the same features.
class Batch {
 public:
  /// It counts itself in `variants` while it lives.
  Batch(const BatchKey& key, ResourceCache& resources, ModelVariants& variants);
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;
  ~Batch();

  /// Follows edits to its textures and its shader.
  void refresh(ResourceCache& resources);

  const DrawnSet* set() const { return key_.set; }
  const Treatment& treatment() const { return key_.treatment; }
  Features features() const { return key_.features; }
  Features caster_features() const { return caster_features_; }
  int priority() const { return key_.material.priority; }
  bool admitted() const { return variant_->second.admitted; }
  /// Null without a custom shader.
  const GpuShading* shading() const { return shading_ ? &*shading_ : nullptr; }
  /// Changes with each picture of a live texture; 0 without one.
  std::uint64_t live_version() const;
  bool has_live_texture() const;

  /// Sets the material's uniforms and textures for the program in use, whose variant is `used`.
  void bind_material(Features used) const;
  /// Likewise for its Treatment.
  void bind_treatment(Features used, const GpuMesh& mesh, Vec3 viewpoint) const;

  mutable std::uint32_t last_call = no_index;  ///< Scratch for DrawQueue, which leaves it so.

 private:
  struct BoundMap {
    std::size_t row;  // Of material_map_table.
    std::shared_ptr<GpuTexture> texture;
    const gpu::Sampler* sampler;
    glm::mat4x2 uv_from_sets;
  };

  BatchKey key_;
  Features caster_features_;
  std::optional<GpuShading> shading_;
  std::vector<BoundMap> maps_;
  ModelVariants& variants_;
  ModelVariants::iterator variant_;
};

/// One mesh of a batch. Its instances are drawn together, whatever their MaterialFactors.
struct BatchedMesh {
  using Key = std::pair<const Batch*, const GpuMesh*>;
  struct Hash {
    std::size_t operator()(const Key& key) const;
  };

  std::shared_ptr<Batch> batch;
  std::shared_ptr<GpuMesh> mesh;
  /// Scratch for DrawQueue, which leaves them zero: how many plain and mirrored instances it has
  /// at each level of detail.
  mutable std::array<std::array<std::uint32_t, 2>, 1 + max_detail_levels> tally{};
};

}  // namespace gnomon::detail
