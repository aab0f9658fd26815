#pragma once

#include "tracing/traced_material.hpp"

namespace gnomon::detail {

/// A Model, or one of a node's Instances, in scene space.
struct TracedInstance {
  std::uint64_t id = 0;  ///< It stays while the thing moves.
  std::shared_ptr<TracedMesh> mesh;
  std::shared_ptr<const TracedMaterial> material;
  Mat3 axes{1};
  Vec3 position{0};
  Vec4 tint{1};
  std::uint32_t layers = 0;
  bool casts_shadows = true;

  Aabb bounds() const { return mesh->bounds().transformed(axes, position); }
  friend bool operator==(const TracedInstance&, const TracedInstance&) = default;
};

/// All that rays can meet at one moment.
struct TracedGeometry {
  DVec3 origin{0};                        ///< Of scene space.
  std::vector<TracedInstance> instances;  ///< By rising id.

  friend bool operator==(const TracedGeometry&, const TracedGeometry&) = default;
};

}  // namespace gnomon::detail
