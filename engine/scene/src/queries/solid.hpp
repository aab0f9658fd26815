#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "gnomon/scene/internal/static_bvh.hpp"
#include "gnomon/scene/model.hpp"

#include "probe.hpp"
#include "triangles.hpp"

namespace gnomon::detail {

/// What the spatial index knows of a mesh, once for all its users.
struct IndexedMesh {
  explicit IndexedMesh(const Mesh& source)
      : mesh(source), revision(source.revision()), bounds(*source) {}

  Mesh mesh;
  std::uint64_t revision;
  MeshBounds bounds;
  std::optional<StaticBvh> triangles;  ///< Made when a query first comes near.
  std::size_t users = 0;
};

/// How a node's Morph and Skin bend its mesh now.
struct MeshPose {
  MeshPose() = default;
  MeshPose(Node node, const MeshBounds& bounds);

  bool at_rest() const { return morph_weights.empty() && joints.empty(); }
  /// Around the mesh, in the space that `space` takes to the world.
  Aabb box(const MeshBounds& bounds) const { return bounds.posed(morph_weights, joints); }
  WorldTransform space(Node node) const;

  std::span<const float> morph_weights;
  std::vector<Mat4> joints;
};

/// A Model, or one of a node's Instances, that a probe comes near.
struct Solid {
  /// Calls `found` with the triangles, in the probe's space, that may touch `reach`.
  void search(const Bounds& reach,
              const std::function<void(std::size_t index, const Triangle&)>& found) const;
  /// Then its front faces wind clockwise.
  bool mirrored() const;
  /// Whether a triangle with this `front_of` is unseen from along +Z, as a one-sided back face is.
  bool hides(DVec3 front) const;

  Node node;
  std::optional<std::size_t> instance;
  const Model* model = nullptr;
  IndexedMesh* mesh = nullptr;
  Placement probe_from_mesh;
  MeshPose pose;
};

}  // namespace gnomon::detail
