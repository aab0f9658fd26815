#pragma once

#include <vector>

#include "gnomon/scene/item_sets.hpp"

namespace gnomon {

/// The corners of a closed line, as X and Z in the node's space. Either winding will do, and the
/// last corner may repeat the first.
using Ring = std::vector<glm::dvec2>;

/// The arrays of Polygons, with one value for each polygon.
struct PolygonData {
  std::vector<DataKey> keys;
  /// A polygon covers what an odd number of its rings enclose: a ring inside another is a hole, and
  /// one beside it an island.
  std::vector<std::vector<Ring>> outlines;
  std::vector<float> heights;
  std::vector<Color> colors;
  std::vector<float> scalars;
};

namespace detail {
struct PolygonMesh;
class PolygonShapes;
}  // namespace detail

/// Areas in the node's XZ plane, extruded along +Y, in one draw call. They are lit and shadowed
/// like a Model, and culled together.
class Polygons final : public SpatialSet {
 public:
  explicit Polygons(const PolygonData& data = {});
  Polygons(Polygons&&) noexcept;
  Polygons& operator=(Polygons&&) noexcept;
  ~Polygons();

  /// An outline that changes morphs, whatever the numbers of its rings and corners.
  void set(const PolygonData& data, const Transition& transition = {});
  /// As it was given. Read it before the set next changes.
  const std::vector<Ring>& outline(std::size_t index) const;
  /// The centroid of the polygon's largest part, in the node's space: a place for its label.
  DVec3 centroid(std::size_t index) const;
  /// @private For Scene::update.
  void advance(Node node, Seconds delta);
  /// @private The triangles of all batches.
  const detail::PolygonMesh& triangles() const;

  /// About the centroid, and 1 by default. Polygons enter and exit by it.
  AnimatedArray<float> scales{table(), 0};
  AnimatedArray<float> heights{table(), 1};  ///< 0 by default. One below 0 reaches down.
  AnimatedArray<Color> colors{table(), 2};   ///< Multiply the material's.
  AnimatedArray<float> scalars{table(), 4};  ///< As those of Points.
  Material material;                         ///< Empty: white and matte.
  bool casts_shadows = true;

 private:
  // A number that moves while the outline morphs, and the outline's place in `shapes_`.
  AnimatedArray<Vec2> stages_{table(), 3};
  detail::Owned<detail::PolygonShapes> shapes_;
};

}  // namespace gnomon
