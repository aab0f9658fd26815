#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "gnomon/scene/internal/graph.hpp"
#include "gnomon/scene/queries.hpp"

#include "dynamic_bvh.hpp"
#include "solid.hpp"

namespace gnomon::detail {

/// Finds the models and instances of a scene by place. It follows the scene's log, so its upkeep
/// is in proportion to what changed.
class SpatialIndex {
 public:
  /// The scene's index, brought up to date.
  static SpatialIndex& of(const Scene& scene) { return of(Graph::of(scene.root())); }
  static SpatialIndex& of(Graph& graph);

  explicit SpatialIndex(Graph& graph) : graph_(graph) {}

  /// Calls `found` with each solid that `options` let in and whose box the probe reaches.
  void search(const Probe& probe, const OverlapOptions& options,
              const std::function<void(const Solid&)>& found);

  /// How often a model's box has been worked out.
  std::size_t placings() const { return placings_; }

 private:
  struct IndexedInstances {
    IndexedMesh* mesh = nullptr;
    std::uint64_t revision = 0;  // Of the items in `tree`, or 0.
    StaticBvh tree;
  };

  void sync();
  bool refresh_meshes();
  void read(std::uint32_t node);
  void note_joints(std::uint32_t node);
  void place(std::uint32_t node);
  /// Moves `held` to the model's mesh. A mesh is forgotten with its last user.
  void hold(IndexedMesh*& held, const Model* model);
  void search_instances(std::uint32_t node, const Probe& probe,
                        const std::function<void(const Solid&)>& found);

  Graph& graph_;
  std::uint64_t log_cursor_ = 0;
  std::uint64_t resources_seen_ = 0;
  std::unordered_map<std::uint64_t, IndexedMesh> meshes_;  // By id.
  std::vector<IndexedMesh*> mesh_of_node_;
  DynamicBvh models_;
  std::unordered_map<std::uint32_t, std::vector<std::uint32_t>> joints_by_skin_;  // Node indices.
  std::set<std::pair<std::uint32_t, std::uint32_t>> skins_by_joint_;  // The same, turned round.
  /// Instances move without an entry in the change log, so each search checks their revision.
  std::map<std::uint32_t, IndexedInstances> instances_;
  std::size_t placings_ = 0;
  std::vector<std::uint32_t> moved_;  // Scratch.
};

/// Whether the ray hits a model or an instance that casts shadows.
bool hits_caster(const Scene& scene, const Ray& ray, const RayOptions& options);

}  // namespace gnomon::detail
