#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "gnomon/scene/model.hpp"

#include "batch.hpp"

namespace gnomon::detail {

/// A mesh in a material, ready to draw. Many nodes have the same one.
struct Look {
  std::shared_ptr<Batch> batch;
  MaterialFactors factors;
  Mesh mesh;
  Material material;
  const DrawnSet* set = nullptr;
  std::uint64_t revision = 0;  ///< The latest of all the resources that shape it.
  std::uint64_t mesh_revision = 0;
  std::uint64_t silhouette = 0;  ///< A hash of all that its bounds and its shadow depend on.
  float margin = 0;              ///< How far a shader may move its vertices.
  std::uint32_t users = 0;
  bool reshaped = false;  ///< The last refresh changed the silhouette.

  Aabb bounds() const { return batch->mesh().bounds().at_rest().grown(margin); }
};

/// The GPU's side of the meshes, materials and textures that a scene's nodes use.
class Looks {
 public:
  explicit Looks(float anisotropy) : textures_(anisotropy) {}

  const Look& operator[](std::uint32_t index) const { return looks_[index]; }

  bool has(const Model& model) const {
    return by_ids_.contains({model.mesh.id(), model.material.id(), nullptr});
  }
  std::uint32_t acquire(const Model& model, const DrawnSet* set = nullptr);
  void release(std::uint32_t index);

  GpuShading shading(const Shading& shading, ShaderRole role) {
    return {shading, shaders_.get(shading.shader, role), textures_};
  }

  /// Follows edits to the resources, and the scene's time. Returns whether any look was reshaped.
  bool refresh(float time);
  /// Frees the GPU data that only released looks had.
  void collect_garbage();

 private:
  std::shared_ptr<GpuMesh> gpu_mesh_of(const Look& look);
  void prepare(Look& look);
  std::uint64_t silhouette_of(const Look& look) const;

  std::vector<Look> looks_;
  std::vector<std::uint32_t> vacant_;
  std::vector<std::uint32_t> unused_;
  std::map<std::tuple<std::uint64_t, std::uint64_t, const DrawnSet*>, std::uint32_t> by_ids_;
  std::uint64_t revision_seen_ = 0;
  bool has_garbage_ = false;

  float time_ = 0;

  TextureCache textures_;
  ShadingCache shaders_;
  WeakCache<GpuMesh> meshes_by_revision_;
  WeakCache<GpuMesh> meshes_by_content_;
  WeakCache<GpuMesh> changing_meshes_;  // By id.
  WeakCache<Batch, BatchKey, BatchKey::Hash> batches_;
};

}  // namespace gnomon::detail
