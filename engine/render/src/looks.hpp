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
  std::uint64_t revision = 0;    ///< The latest of the mesh's, the material's and its colour map's.
  std::uint64_t silhouette = 0;  ///< A hash of all that its bounds and its shadow depend on.
  std::uint32_t users = 0;
  bool reshaped = false;  ///< The last refresh changed the silhouette.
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

  /// Follows edits to the resources. Returns whether any look was reshaped.
  bool refresh();
  /// Frees the GPU data that only released looks had.
  void collect_garbage();

 private:
  void prepare(Look& look);

  std::vector<Look> looks_;
  std::vector<std::uint32_t> vacant_;
  std::vector<std::uint32_t> unused_;
  std::map<std::tuple<std::uint64_t, std::uint64_t, const DrawnSet*>, std::uint32_t> by_ids_;
  std::uint64_t revision_seen_ = 0;
  bool has_garbage_ = false;

  TextureCache textures_;
  WeakCache<GpuMesh> meshes_by_revision_;
  WeakCache<GpuMesh> meshes_by_content_;
  WeakCache<Batch, BatchKey, BatchKey::Hash> batches_;
};

}  // namespace gnomon::detail
