#pragma once

#include <map>
#include <set>
#include <span>
#include <vector>

#include "gnomon/scene/internal/graph.hpp"

#include "bvh.hpp"
#include "drawable.hpp"
#include "looks.hpp"
#include "poses.hpp"
#include "scene_sets.hpp"

namespace gnomon::detail {

struct CameraView;

/// The renderer's copy of a scene's models, by node index, kept up to date from the scene's log.
///
/// Its Points, Lines and Instances follow as one drawable each, with indices beyond all nodes.
///
/// "Scene space" is the world less an origin near the camera, so that floats suffice.
class Drawables {
 public:
  explicit Drawables(float anisotropy) : looks_(anisotropy) {}

  void sync(Graph& graph, DVec3 origin);
  SceneSets& sets() { return sets_; }
  Looks& looks() { return looks_; }
  /// Follows a sync. `tolerance` is in the view's pixels.
  void choose_levels(const CameraView& view, float tolerance);

  Graph& graph() const { return *graph_; }
  /// The node that a drawable belongs to: its index, unless it is a set.
  std::uint32_t node_of(std::uint32_t index) const {
    return index < first_set_ ? index : sets_.entries()[index - first_set_]->node;
  }

  /// For each sync. New models that would go beyond it wait for a later one.
  void set_upload_limit(std::optional<std::size_t> bytes) { upload_limit_ = bytes; }
  std::size_t waiting() const { return waiting_.size(); }

  const Drawable& operator[](std::uint32_t node) const { return items_[node]; }
  const Batch& batch_of(std::uint32_t node) const { return *looks_[items_[node].look].batch; }
  const Mesh& mesh_of(std::uint32_t node) const { return looks_[items_[node].look].mesh; }
  Instance instance_of(std::uint32_t node) const;

  DVec3 origin() const { return origin_; }
  float time() const { return shader_time(graph_->time()); }
  /// Around all drawables.
  const Aabb& bounds() const { return bounds_; }
  /// Without points and lines, which take no light.
  const Aabb& lit_bounds() const { return lit_bounds_; }

  /// Whether the last sync started afresh or changed too much to list, and otherwise where casters
  /// were and now are that changed in it.
  bool disturbed_all() const { return restarted_ || disturbed_.size() >= most_disturbances; }
  std::span<const Aabb> disturbed() const { return disturbed_; }

  /// Calls `visit(node)`, by rising index, for the drawables whose box passes `test`. The test
  /// must pass every box that holds one that it passes.
  template <class Test, class Visit>
  void for_each(const Test& test, Visit visit) const {
    const auto try_one = [&](std::uint32_t node) {
      if (!items_[node].box.empty() && test(items_[node].box)) visit(node);
    };
    tree_.for_each_candidate(test, try_one);
    for (std::uint32_t set = first_set_; set < items_.size(); ++set) try_one(set);
  }
  /// Calls `visit(box)` for what `lit_bounds` holds, in no order, but for groups whose box fails
  /// `test`.
  template <class Test, class Visit>
  void search_lit(const Test& test, const Visit& visit) const {
    const auto try_one = [&](std::uint32_t index) {
      if (!items_[index].box.empty()) visit(items_[index].box);
    };
    tree_.descend(test, try_one);
    for (std::uint32_t set = first_set_; set < items_.size(); ++set) {
      if (batch_of(set).set()->kind == feature::instance_set) try_one(set);
    }
  }

 private:
  static constexpr std::size_t most_disturbances = 8192;

  void read_model(std::uint32_t node);
  bool must_wait(const Model& model) const;
  void place(std::uint32_t node);
  void set_box(std::uint32_t node, const Aabb& box);
  void note_disturbance(const Drawable& item);
  void pose_all();
  void append_sets();

  Graph* graph_ = nullptr;
  std::uint64_t graph_id_ = 0;
  std::uint64_t log_cursor_ = 0;
  DVec3 origin_{0};

  Looks looks_;
  std::vector<Drawable> items_;
  std::map<std::uint32_t, Pose> poses_;
  PoseTable pose_table_;
  SceneSets sets_;
  std::uint32_t first_set_ = 0;
  std::set<std::uint32_t> with_levels_;

  std::optional<std::size_t> upload_limit_;
  std::size_t uploaded_before_ = 0;
  std::vector<std::uint32_t> waiting_;

  Bvh<Drawable> tree_;
  Aabb bounds_;
  Aabb lit_bounds_;
  bool restarted_ = true;
  std::vector<Aabb> disturbed_;
};

}  // namespace gnomon::detail
