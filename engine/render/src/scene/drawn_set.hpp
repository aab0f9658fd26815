#pragma once

#include <span>

#include "gnomon/scene/internal/aabb.hpp"
#include "gnomon/scene/sprite.hpp"

#include "features.hpp"
#include "scene/line_tables.hpp"

namespace gnomon::detail {

class GpuMesh;
struct CameraView;

/// The items of one Points, Lines or Instances component, as this frame draws them. In all three,
/// the first attributes are a position, a size and a colour.
struct DrawnSet {
  Features kind = 0;  ///< feature::point_set, line_set or instance_set.
  GpuArrays* arrays = nullptr;
  std::span<const ItemBatch> batches;
  float pixels_per_size = 0;  ///< 0 where sizes are metres.
  const LineStyle* line_style = nullptr;
  LineTables* line_tables = nullptr;
  bool has_live_items = false;  ///< They are the last batch. The others are on their way out.
  const gpu::VertexArray* point_vertices = nullptr;
  const Sprite* sprite = nullptr;  ///< Instances of a square that faces the viewer. See SpriteSet.
  Aabb scene_box;                  ///< In scene space.

  /// Around the items, throughout their transitions. `mesh` is what an instance shows.
  Aabb bounds(const Aabb& mesh, const Mat3& axes, Vec3 offset) const;
  bool translucent() const;

  /// Brings the arrays up to this moment. It changes the program in use.
  void interpolate() const;
  /// With the program for `kind` in use. `node` is the place of the node's Instance in `instances`.
  /// Points need the camera, and nothing else does.
  void draw(const GpuMesh& mesh, const gpu::Buffer& instances, std::uint32_t node,
            const CameraView* camera, bool live_only) const;

 private:
  void draw_points(const ItemBatch& batch, const CameraView& camera) const;
};

}  // namespace gnomon::detail
