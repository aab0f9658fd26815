#pragma once

#include <map>
#include <vector>

#include "gnomon/scene/internal/graph.hpp"

#include "drawn_set.hpp"
#include "looks.hpp"

namespace gnomon::detail {

/// A scene's Points, Lines and Instances. They are few, so each frame reads them all.
class SceneSets {
 public:
  struct Entry {
    std::uint32_t node = 0;
    DrawnSet items;
    Model model;
    std::uint32_t look = no_index;
    Aabb box;  ///< In scene space.
    bool mirrored = false;
    std::uint64_t shadow_signature = 0;  ///< 0 if it casts none.
    bool seen = false;
  };

  /// `samples_per_pixel` is along one side.
  void configure(bool gpu_transitions, float samples_per_pixel);
  /// Adds to `disturbed` where casters changed.
  void sync(Graph& graph, DVec3 origin, Looks& looks, std::vector<Aabb>& disturbed);

  std::span<const Entry* const> entries() const { return drawn_; }

 private:
  template <class Set>
  void read_all(Graph& graph, Features kind);
  void place(Entry& entry, const WorldTransform& world, DVec3 origin, Looks& looks,
             std::vector<Aabb>& disturbed) const;

  std::map<std::pair<std::uint32_t, Features>, Entry> entries_;  // By node and kind.
  std::vector<const Entry*> drawn_;
  GpuArrays arrays_;
  LineTables line_tables_;
  float samples_per_pixel_ = 1;

  // What a line is made of. Points use its vertex array only.
  Mesh square_{MeshData{.positions = {{0, -1, 0}, {1, -1, 0}, {1, 1, 0}, {0, 1, 0}},
                        .indices = {0, 1, 2, 0, 2, 3}}};
  Material solid_ = material({.color = {1, 1, 1}, .double_sided = true, .unlit = true});
  Material see_through_ = material(
      {.color = {1, 1, 1}, .alpha_mode = AlphaMode::blend, .double_sided = true, .unlit = true});
};

}  // namespace gnomon::detail
