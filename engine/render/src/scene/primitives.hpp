#pragma once

#include <map>
#include <set>
#include <vector>

#include "gnomon/scene/model.hpp"

#include "drawing/batch.hpp"

namespace gnomon::detail {

/// A mesh in a material, ready to draw. Many nodes have the same one.
struct Primitive {
  std::shared_ptr<BatchedMesh> batched;
  Features features = 0;  ///< The batch's, where culling finds them at once.
  std::uint32_t triangles = 0;
  MaterialFactors factors;
  std::optional<UvTransform> uv;
  Aabb bounds;                    ///< At rest, with the margin.
  std::uint64_t caster_hash = 0;  ///< Of all that its bounds and its shadow depend on.
  float margin = 0;               ///< How far a shader may move its vertices.
  bool glossy = false;            ///< Smooth enough to show reflections, at least in places.
  std::uint32_t users = 0;

  Mesh mesh;
  Material material;
  const DrawnSet* set = nullptr;
  Treatment treatment;
  std::shared_ptr<MeshCopy> mesh_copy;
  std::vector<std::uint64_t> resource_ids;
  std::uint64_t revision = 0;  ///< The latest of those resources.

  const Batch& batch() const { return *batched->batch; }
  const GpuMesh& gpu_mesh() const { return *batched->mesh; }
};

/// The primitives of one scene. The work of a frame follows what has changed, not their number.
class Primitives {
 public:
  explicit Primitives(ResourceCache& resources) : resources_(resources) {}

  Treatments treatments;  ///< Of the scene's nodes.

  const Primitive& operator[](std::uint32_t index) const { return primitives_[index]; }

  bool has(const Model& model, const DrawnSet* set, const Treatment& treatment) const {
    return by_ids_.contains({model.mesh.id(), model.material.id(), set, treatment});
  }
  std::uint32_t acquire(const Model& model, const DrawnSet* set, const Treatment& treatment);
  void release(std::uint32_t index);
  /// Keeps a primitive that no node has yet, until `unpin_all`.
  std::uint32_t pin(const Model& model, const DrawnSet* set, const Treatment& treatment);
  void unpin_all();

  /// Follows edits to the resources, and the scene's time. Returns those whose caster hash changed.
  std::span<const std::uint32_t> refresh(float time);
  /// Those whose factors or UV transform have changed since `collect_garbage`.
  std::span<const std::uint32_t> recolored() const { return recolored_; }
  /// Drops the primitives that were released and not acquired again.
  void collect_garbage();

  const ModelVariants& variants() const { return variants_; }
  /// Grows when any of them is made or changes.
  std::uint64_t revision() const { return revision_; }
  /// That any of them has.
  Features features() const;
  /// Says that the programs of all variants are ready. Returns whether that is news.
  bool admit_variants();

 private:
  void prepare(std::uint32_t index);
  void set_glossy(Primitive& primitive, bool glossy);
  void refresh_one(std::uint32_t index);
  void set_dependencies(std::uint32_t index, std::vector<std::uint64_t> ids);
  std::uint64_t caster_hash_of(const Primitive& primitive) const;

  ResourceCache& resources_;
  ModelVariants variants_;
  SharedByKey<BatchKey, Batch, BatchKey::Hash, BatchKey::Equal> batches_;
  SharedByKey<BatchedMesh::Key, BatchedMesh, BatchedMesh::Hash> batched_meshes_;
  std::vector<Primitive> primitives_;
  std::vector<std::uint32_t> vacant_;
  std::vector<std::uint32_t> unused_;
  std::vector<std::uint64_t> changed_;  // Scratch.
  std::vector<std::uint32_t> stale_;    // Scratch.
  std::vector<std::uint32_t> reshaped_;
  std::vector<std::uint32_t> recolored_;
  std::set<std::uint32_t> pinned_;
  std::set<std::uint32_t> animated_casters_;  // Their shadows follow the time, or a live texture.
  std::map<std::tuple<std::uint64_t, std::uint64_t, const DrawnSet*, Treatment>, std::uint32_t>
      by_ids_;
  std::set<std::pair<std::uint64_t, std::uint32_t>>
      dependents_;  // A resource's id, and a primitive.
  ResourceLogReader log_;
  float time_ = 0;
  std::uint64_t revision_ = 0;
  int glossy_count_ = 0;
};

}  // namespace gnomon::detail
