#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <optional>
#include <vector>

#include "gnomon/scene/bounds.hpp"
#include "gnomon/scene/ray.hpp"
#include "gnomon/scene/scene.hpp"

/// @file
/// Questions about the triangles of a scene's Models, in their present pose, and of its Instances.
/// The first one makes a spatial index, which from then on follows what changes.

namespace gnomon {

/// Whether a node takes part in a query. It may read the scene, but not change it.
using NodeFilter = std::function<bool(Node)>;

/// What a ray, or a shape that is cast, can hit.
struct RayOptions {
  NodeFilter accept;
  double max_distance = std::numeric_limits<double>::infinity();  ///< Metres.
  /// Off, the ray passes through the backs of one-sided materials, as the picture does.
  bool back_faces = true;
  bool include_invisible =
      false;  ///< Whether models that are not `visible` count, such as colliders.
};

/// Where a ray met a triangle, in the world.
struct RayHit {
  Node node;
  std::optional<std::size_t> index;  ///< Which of the node's Instances, if not its Model.
  std::size_t triangle = 0;          ///< In the mesh's order.
  double distance = 0;               ///< Metres from the ray's origin.
  DVec3 position{0, 0, 0};
  Vec3 normal{0, 0, 0};  ///< The triangle's, on the side that the ray came from.
};

/// The nearest hit. A ray never slips between triangles that share an edge.
std::optional<RayHit> ray_cast(const Scene& scene, const Ray& ray, const RayOptions& options = {});
/// The nearest hit on each model and instance, from near to far.
std::vector<RayHit> ray_cast_all(const Scene& scene, const Ray& ray,
                                 const RayOptions& options = {});

/// A ball in the world, in metres.
struct Sphere {
  DVec3 center{0, 0, 0};
  double radius = 0;
};

/// All points within `radius` of the line from `start` to `end`, in the world.
struct Capsule {
  DVec3 start{0, 0, 0};
  DVec3 end{0, 0, 0};
  double radius = 0;
};

/// The first surface that a shape meets as it moves along `direction`, which may have any length.
/// The hit's `distance` is how far the shape gets, its `position` is the point of contact, and its
/// `normal` points from there into the shape, so it is rounded at an edge.
///
/// A surface that the shape touches or overlaps at the start is a hit at distance 0 if the shape
/// moves further into it, and no hit if the shape moves along it or away.
std::optional<RayHit> sphere_cast(const Scene& scene, const Sphere& sphere, DVec3 direction,
                                  const RayOptions& options = {});
std::optional<RayHit> capsule_cast(const Scene& scene, const Capsule& capsule, DVec3 direction,
                                   const RayOptions& options = {});

namespace detail {
/// In the scene that `member` belongs to.
std::optional<RayHit> capsule_cast(Node member, const Capsule& capsule, DVec3 direction,
                                   const RayOptions& options);
}  // namespace detail

/// What a volume can touch.
struct OverlapOptions {
  NodeFilter accept;
  bool include_invisible = false;  ///< As in RayOptions.
};

/// A model or an instance that a volume touches.
struct Overlap {
  Node node;
  std::optional<std::size_t> index;
};

/// What touches the volume, lies in it, or is a closed mesh around it. In no particular order.
std::vector<Overlap> overlaps(const Scene& scene, const Sphere& sphere,
                              const OverlapOptions& options = {});
std::vector<Overlap> overlaps(const Scene& scene, const Bounds& box,
                              const OverlapOptions& options = {});

/// The hit of the shortest ray from the sphere's centre to a surface within the sphere. Its normal
/// points to the centre, so moving `radius - distance` along it takes the sphere out of a wall.
std::optional<RayHit> nearest_surface(const Scene& scene, const Sphere& sphere,
                                      const OverlapOptions& options = {});

/// The lux that the Light of the node `light` gives a point, on a surface that faces it. If the
/// light casts shadows, that is 0 behind any model that casts them and that `accept` lets in.
double illuminance(const Scene& scene, Node light, DVec3 point, const NodeFilter& accept = {});

}  // namespace gnomon
