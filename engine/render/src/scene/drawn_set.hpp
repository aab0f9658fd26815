#pragma once

#include <optional>
#include <span>

#include "gnomon/scene/internal/aabb.hpp"
#include "gnomon/scene/internal/polygon_mesh.hpp"
#include "gnomon/scene/sprite.hpp"

#include "features.hpp"
#include "scene/line_tables.hpp"
#include "scene/polygon_tables.hpp"

namespace gnomon::detail {

class GpuMesh;
struct CameraView;

/// The items of one Points, Lines, Instances or Polygons component, as this frame draws them. The
/// first attributes are a position (for polygons a scale), a size and a colour.
struct DrawnSet {
  Features kind = 0;  ///< feature::point_set, line_set, instance_set or polygon_set.
  GpuArrays* arrays = nullptr;
  std::span<const ItemBatch> batches;
  float pixels_per_size = 0;  ///< 0 where sizes are metres.
  const LineStyle* line_style = nullptr;
  LineTables* line_tables = nullptr;
  bool has_live_items = false;  ///< They are the last batch. The others are on their way out.
  const gpu::VertexArray* point_vertices = nullptr;
  const Sprite* sprite = nullptr;  ///< Instances of a square that faces the viewer. See SpriteSet.
  Aabb scene_box;                  ///< In scene space.
  std::optional<Vec2> scalar_range;  ///< The least and the greatest. Unset: it has no scalars.
  DVec3 origin{0};                   ///< In the node's space.
  const PolygonMesh* polygons = nullptr;
  const PolygonTables* polygon_tables = nullptr;

  /// Whether it is lit triangles, and not points or lines.
  bool is_surface() const { return has_any(kind, feature::instance_set | feature::polygon_set); }
  /// Not for instances, which have none.
  const ArrayState& scalars_of(const ItemBatch& batch) const {
    return batch.attributes[kind == feature::point_set ? 3 : 4];
  }

  /// Around the items, throughout their transitions. `mesh` is what an instance shows.
  Aabb bounds(const Aabb& mesh, const Mat3& axes, Vec3 offset) const;
  bool translucent() const;

  /// Brings the arrays up to this moment. It changes the program in use.
  void interpolate() const;
  /// With the program for `kind` in use. That entry of `places` finds the node's Instance.
  /// Points need the camera, and nothing else does.
  void draw(const GpuMesh& mesh, const gpu::Buffer& places, std::uint32_t entry,
            const CameraView* camera, bool live_only) const;

 private:
  void draw_points(const ItemBatch& batch, const CameraView& camera) const;
};

}  // namespace gnomon::detail
