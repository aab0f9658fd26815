#pragma once

#include <map>
#include <vector>

#include "gnomon/scene/internal/graph.hpp"

#include "scene/drawn_set.hpp"
#include "scene/primitives.hpp"
#include "scene/scalar_extent.hpp"

namespace gnomon::detail {

/// A scene's Points, Lines, Polygons, Instances and sprites. They move without an entry in the
/// scene's log of changes, so each frame reads them all.
class SceneSets {
 public:
  struct Entry {
    std::uint32_t node = 0;
    DrawnSet items;
    Model model;
    std::uint32_t primitive = no_index;
    Aabb box;  ///< In scene space.
    bool mirrored = false;
    std::uint64_t shadow_signature = 0;  ///< 0 if it casts none.
    bool seen = false;
    ItemBatch billboard;  ///< The one item of a Sprite component.
    ScalarExtent scalar_extent;
  };

  explicit SceneSets(GpuArrays& arrays);

  /// Adds to `dirty_bounds` where casters changed. `samples_per_pixel` is along one side.
  void sync(Graph& graph, DVec3 origin, float samples_per_pixel, Primitives& primitives,
            std::vector<Aabb>& dirty_bounds);
  /// Visits what the sets may come to draw, also those that are empty or hidden.
  void for_each_model(Graph& graph,
                      const std::function<void(const Model&, const DrawnSet*)>& visit) const;
  std::span<const Entry* const> entries() const { return drawn_; }

 private:
  template <class Set>
  void read_all(Graph& graph, Features kind);
  void read_sprites(Graph& graph);
  Model model_of(const Sprite& sprite) const;
  /// `source` tells the sets of one node apart.
  Entry& enter(std::uint32_t node, Features source, const DrawnSet& items, Model model);
  void place(Entry& entry, const WorldTransform& world, DVec3 origin, Primitives& primitives,
             std::vector<Aabb>& dirty_bounds) const;

  std::map<std::pair<std::uint32_t, Features>, Entry> entries_;  // By node and kind.
  std::vector<const Entry*> drawn_;
  GpuArrays& arrays_;
  gpu::VertexArray point_vertices_;
  std::array<DrawnSet, 4> without_items_{
      {{feature::point_set}, {feature::line_set}, {feature::instance_set}, {feature::polygon_set}}};
  Sprite any_sprite_;
  DrawnSet without_sprites_{.kind = feature::instance_set, .sprite = &any_sprite_};
  LineTables line_tables_;
  PolygonTables polygon_tables_;
  float samples_per_pixel_ = 1;

  // What a line is made of. Points need a mesh only for their batch.
  Mesh square_{MeshData{.positions = {{0, -1, 0}, {1, -1, 0}, {1, 1, 0}, {0, 1, 0}},
                        .indices = {0, 1, 2, 0, 2, 3}}};
  Mesh sprite_square_{
      MeshData{.positions = {{-0.5, -0.5, 0}, {0.5, -0.5, 0}, {0.5, 0.5, 0}, {-0.5, 0.5, 0}},
               .indices = {0, 1, 2, 0, 2, 3},
               .normals = std::vector(4, Vec3(0, 0, 1)),
               .uvs = {{0, 1}, {1, 1}, {1, 0}, {0, 0}}}};
  mutable Material soft_disc_;  // Made when first needed.
  Material matte_ = material({.color = {1, 1, 1}, .roughness = 0.8F});
  Material see_through_matte_ =
      material({.color = {1, 1, 1}, .roughness = 0.8F, .alpha_mode = AlphaMode::blend});
  Material solid_ = material({.color = {1, 1, 1}, .double_sided = true, .unlit = true});
  Material see_through_ = material(
      {.color = {1, 1, 1}, .alpha_mode = AlphaMode::blend, .double_sided = true, .unlit = true});
};

}  // namespace gnomon::detail
