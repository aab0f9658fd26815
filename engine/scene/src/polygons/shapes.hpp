#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "gnomon/scene/internal/polygon_mesh.hpp"

#include "polygons/patches.hpp"

namespace gnomon::detail {

/// One outline of Polygons, and how it came from the one before.
struct PolygonShape {
  std::vector<Ring> outline;
  PolygonPatches patches;
  Vec3 centroid{0};
  std::optional<PolygonMorph> morph;
  float first_stage = 0;  ///< Of its item, when the morph starts and ends.
  float last_stage = 0;
};

/// The shapes that the items of one Polygons refer to by their places, and their mesh.
class PolygonShapes {
 public:
  /// The attribute whose x is an item's stage, and whose y is its shape's place.
  static constexpr int attribute = 3;

  /// Null for a place below 0: an item that was never given an outline.
  const PolygonShape* at(float place) const {
    return place < 0 ? nullptr : shapes_[static_cast<std::size_t>(place)].get();
  }
  float add(PolygonShape shape);
  /// Frees the shapes that neither `batches` nor `live` refer to.
  void sweep(std::span<const ItemBatch> batches, std::span<const Vec2> live);

  /// Built again only when a batch has other shapes, or the last morph is over.
  const PolygonMesh& mesh_for(std::span<const ItemBatch> batches);

 private:
  struct BuiltBatch {
    SharedFloats stages;
    PolygonMesh::Range range;
  };

  bool find_ranges(std::span<const ItemBatch> batches);
  void build(std::span<const ItemBatch> batches);

  std::vector<std::unique_ptr<PolygonShape>> shapes_;
  std::vector<std::size_t> vacant_;
  PolygonMesh mesh_;
  std::vector<BuiltBatch> built_;
  bool mesh_has_morphs_ = false;
};

}  // namespace gnomon::detail
