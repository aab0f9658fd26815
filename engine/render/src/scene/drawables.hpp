#pragma once

#include <map>
#include <set>
#include <span>
#include <vector>

#include "gnomon/scene/internal/graph.hpp"

#include "culling/bvh.hpp"
#include "drawing/instance_table.hpp"
#include "scene/drawable.hpp"
#include "scene/poses.hpp"
#include "scene/primitives.hpp"
#include "scene/scene_sets.hpp"

namespace gnomon::detail {

struct CameraView;

/// The renderer's copy of a scene's models, by node index, kept up to date from the scene's log.
///
/// Its Points, Lines and Instances follow as one drawable each, with indices beyond all nodes.
///
/// "Scene space" is the world less an origin near the camera, so that floats suffice.
class Drawables {
 public:
  struct SyncOptions {
    DVec3 origin;
    float samples_per_pixel;                  ///< Along one side of a logical pixel.
    std::optional<std::size_t> upload_limit;  ///< New models beyond it wait for a later sync.
    bool holds_back_new_variants;             ///< Models wait until their variant is admitted.
  };

  Drawables(ResourceCache& resources, Graph& graph)
      : graph_(&graph), primitives_(resources), sets_(resources.arrays()) {}

  void sync(const SyncOptions& options);
  SceneSets& sets() { return sets_; }
  Primitives& primitives() { return primitives_; }
  const Primitives& primitives() const { return primitives_; }
  /// Follows a sync.
  void choose_levels(const CameraView& view);

  Graph& graph() const { return *graph_; }
  std::uint32_t size() const { return items_.size(); }
  std::uint32_t first_set() const { return first_set_; }
  /// The node that a drawable belongs to: its index, unless it is a set.
  std::uint32_t node_of(std::uint32_t index) const {
    return index < first_set_ ? index : sets_.entries()[index - first_set_]->node;
  }

  std::size_t waiting() const { return waiting_.size(); }
  bool held_back_any() const { return held_back_any_; }
  /// Those of `planned_material_features` that any model has, also a hidden one.
  Features material_features() const;
  /// The instances, and the joints and morph weights of all models, for the vertex stage.
  void bind_tables() const {
    instance_table_.bind();
    pose_table_.bind();
  }

  const Drawable& operator[](std::uint32_t node) const { return items_[node]; }
  const Primitive& primitive_of(std::uint32_t node) const {
    return primitives_[items_[node].primitive];
  }
  const Batch& batch_of(std::uint32_t node) const { return primitive_of(node).batch(); }
  const Mesh& mesh_of(std::uint32_t node) const { return primitive_of(node).mesh; }
  const GpuMesh& gpu_mesh_of(std::uint32_t node) const { return primitive_of(node).gpu_mesh(); }
  /// Whether a clipping plane or a filter may take a part of it away.
  bool is_cut(std::uint32_t index) const;
  /// The joints and morph weights.
  std::span<const Vec4> pose_texels() const { return pose_table_.texels(); }
  /// Changes when a deforming model does; else 0.
  std::uint64_t pose_hash(std::uint32_t node) const {
    return items_[node].deforms ? poses_.at(node).hash : 0;
  }
  Instance instance_of(std::uint32_t node) const;
  /// A cache, which draw queues fill.
  InstanceTable& instance_table() const { return instance_table_; }
  /// Takes them by node, for its instances to carry, and gives the old ones back. Empty means 0 for
  /// all.
  void swap_layer_mask_indices(std::vector<std::uint8_t>& indices);

  DVec3 origin() const { return origin_; }
  float time() const { return shader_time(graph_->time()); }
  /// Around all drawables.
  const Aabb& bounds() const { return bounds_; }
  /// Without points and lines, which take no light.
  const Aabb& lit_bounds() const { return lit_bounds_; }

  /// Whether the last sync started afresh or changed too much to list, and otherwise where casters
  /// were and now are that changed in it.
  bool all_dirty() const { return restarted_ || dirty_bounds_.size() >= most_dirty_bounds; }
  std::span<const Aabb> dirty_bounds() const { return dirty_bounds_; }

  /// Calls `visit(node)`, by rising index, for the drawables whose box passes `test`. The test
  /// must pass every box that holds one that it passes.
  template <class Test, class Visit>
  void for_each(const Test& test, const Visit& visit) const {
    for_each(
        test, [](const Aabb& /*box*/) { return false; }, visit);
  }
  /// The same, but sooner where `holds` says of a box that all within it would pass.
  template <class Test, class Holds, class Visit>
  void for_each(const Test& test, const Holds& holds, const Visit& visit) const {
    const auto passes = [&](std::uint32_t node) {
      return !items_[node].box.empty() && test(items_[node].box);
    };
    bvh_.select(test, holds, passes, [&](std::uint32_t node) {
      if (!items_[node].box.empty()) visit(node);
    });
    for (std::uint32_t set = first_set_; set < items_.size(); ++set) {
      if (passes(set)) visit(set);
    }
  }
  /// Calls `visit(box)` for what `lit_bounds` holds, in no order, but for groups whose box
  /// fails `test`.
  template <class Test, class Visit>
  void search_lit(const Test& test, const Visit& visit) const {
    const auto try_one = [&](std::uint32_t index) {
      if (!items_[index].box.empty()) visit(items_[index].box);
    };
    bvh_.descend(test, try_one);
    for (std::uint32_t set = first_set_; set < items_.size(); ++set) {
      if (batch_of(set).set()->is_surface()) try_one(set);
    }
  }

 private:
  static constexpr std::size_t most_dirty_bounds = 8192;

  void read_model(std::uint32_t node);
  void set_primitive(std::uint32_t node, std::uint32_t primitive);
  void note_hidden(std::uint32_t node, const Model* hidden);
  bool must_wait(const Model& model, const Treatment& treatment);
  void follow_treatments();
  void place(std::uint32_t node);
  void place_moved(std::span<const NodeChange> changes);
  void fit_box(std::uint32_t node);
  void set_box(std::uint32_t node, const Aabb& box);
  void mark_dirty(const Drawable& item);
  void pose_all();
  void append_sets();

  Graph* graph_;
  bool in_sync_ = false;
  std::uint64_t log_cursor_ = 0;
  DVec3 origin_{0};

  Primitives primitives_;
  std::vector<Drawable> items_;
  std::map<std::uint32_t, Pose> poses_;
  PoseTable pose_table_;
  mutable InstanceTable instance_table_;
  std::vector<std::uint8_t> layer_mask_indices_;
  std::vector<Instance> set_instances_;  // As the table has them.
  // By node. It is apart from the drawables, so that sorting out the log touches little memory.
  enum class Motion : std::uint8_t { not_drawn, deforms, rigid, queued };
  std::vector<Motion> motions_;
  std::vector<std::uint32_t> moved_;  // Scratch.
  SceneSets sets_;
  std::uint32_t first_set_ = 0;
  std::set<std::uint32_t> with_levels_;

  std::vector<std::vector<std::uint32_t>> nodes_of_;    // By primitive.
  std::vector<std::uint32_t> place_among_nodes_;        // By node: its index in that list.
  std::unordered_map<std::uint32_t, Features> hidden_;  // By node, where they are not 0.
  std::map<Features, int> hidden_counts_;
  SyncOptions options_{};
  bool held_back_any_ = false;
  std::size_t uploaded_before_ = 0;
  std::vector<std::uint32_t> waiting_;

  Bvh<Drawable> bvh_;
  Aabb bounds_;
  Aabb lit_bounds_;
  bool restarted_ = true;
  std::vector<Aabb> dirty_bounds_;
};

}  // namespace gnomon::detail
