// A sphere is a capsule of no length. In the probe's space the capsule starts around the origin and
// moves along +Z.

#include <algorithm>
#include <cmath>
#include <functional>

#include <glm/geometric.hpp>

#include "gnomon/core/internal/require.hpp"
#include "gnomon/scene/queries.hpp"

#include "spatial_index.hpp"

namespace gnomon {
namespace {

using detail::Solid;
using detail::Triangle;

/// A shape that closes in more slowly than this, per metre, slides along the surface. A hit's
/// normal is rounded to floats, so a move that is made from it is off by a tenth as much.
constexpr double grazing = 1e-6;
/// The share of its radius within which a shape touches a surface.
constexpr double touching = 1e-4;

struct Contact {
  double distance = 0;  // Of the shape from its start.
  double gap = 0;       // Below 0 if they overlap.
  DVec3 point;
  DVec3 normal;
};

class CapsuleCast {
 public:
  CapsuleCast(const Capsule& capsule, DVec3 direction, const RayOptions& options)
      : options_(options),
        center_(capsule.start + (capsule.end - capsule.start) / 2.0),
        probe_(detail::probe_along({center_, direction}, options.max_distance)),
        half_(probe_.probe_from_world.axes() * (capsule.end - center_)),
        radius_(capsule.radius),
        extent_(glm::abs(half_) + radius_ * (1 + touching)) {}

  std::optional<RayHit> run(detail::SpatialIndex& index) {
    search(index);
    // The hit may be a seam in a surface that was found to be a support only afterwards.
    if (hit_ && is_behind_support(hit_corners_)) search(index);
    return hit_;
  }

 private:
  void search(detail::SpatialIndex& index) {
    hit_.reset();
    first_ = {.distance = options_.max_distance, .gap = HUGE_VAL};
    probe_.reach = {-extent_, extent_ + DVec3(0, 0, first_.distance)};
    // By reference, since a copy may allocate.
    const NodeFilter accept = options_.accept ? NodeFilter(std::cref(options_.accept)) : nullptr;
    index.search(probe_, {accept, options_.include_invisible}, [this](const Solid& solid) {
      solid.search(probe_.reach, [this, &solid](std::size_t triangle, const Triangle& corners) {
        test(solid, triangle, corners);
      });
    });
  }

  void test(const Solid& solid, std::size_t triangle, const Triangle& corners) {
    const Bounds box{glm::min(corners[0], glm::min(corners[1], corners[2])),
                     glm::max(corners[0], glm::max(corners[1], corners[2]))};
    const DVec3 front = detail::front_of(corners);
    if (!detail::touch(box, probe_.reach) || !std::isnormal(glm::length(front)) ||
        (!options_.back_faces && solid.hides(front)) || is_behind_support(corners)) {
      return;
    }
    const std::optional<Contact> contact = first_contact(corners, solid.mirrored());
    // Of several that the shape starts in, the deepest.
    if (!contact ||
        std::pair(contact->distance, contact->gap) >= std::pair(first_.distance, first_.gap)) {
      return;
    }
    first_ = *contact;
    probe_.reach.max.z = first_.distance + extent_.z;
    const glm::dmat3& axes = probe_.probe_from_world.axes();
    hit_ = RayHit{solid.node,
                  solid.instance,
                  triangle,
                  first_.distance,
                  center_ + first_.point * axes,
                  first_.normal * axes};
    hit_corners_ = corners;
  }

  Contact contact_at(double distance, const Triangle& corners, bool mirrored) const {
    const DVec3 way(0, 0, distance);
    const detail::NearestPair nearest =
        detail::nearest_pair({corners[0] - way, corners[1] - way, corners[2] - way}, half_);
    const double apart = glm::length(nearest.gap);
    Contact contact{distance, apart - radius_, nearest.on_triangle + way};
    if (apart > touching * radius_) {
      contact.normal = nearest.gap / apart;
    } else {  // The triangle cuts the axis. The way out is on the side that has the centre.
      const DVec3 front = glm::normalize(detail::front_of(corners)) * (mirrored ? -1.0 : 1.0);
      contact.normal = glm::dot(nearest.on_triangle, front) > touching * radius_ ? -front : front;
    }
    return contact;
  }

  /// Conservative advancement (Mirtich, 1996). The gap is a convex function of the distance, so
  /// Newton's method never steps past the contact, and a gap that has stopped closing never closes.
  std::optional<Contact> first_contact(const Triangle& corners, bool mirrored) {
    constexpr int most_steps = 40;
    double distance = 0;
    for (int step = 0; distance <= first_.distance; ++step) {
      const Contact contact = contact_at(distance, corners, mirrored);
      const double closing = -contact.normal.z;
      if (closing <= grazing) {
        if (step == 0 && contact.gap <= touching * radius_) add_support(contact);
        break;
      }
      if (contact.gap <= 1e-10 * radius_ || step == most_steps) return contact;
      distance += contact.gap / closing;
    }
    return std::nullopt;
  }

  /// If there are too many, the deepest stay.
  void add_support(const Contact& contact) {
    if (support_count_ < supports_.size()) {
      supports_[support_count_++] = contact;
    } else if (Contact& last = *std::ranges::max_element(supports_, {}, &Contact::gap);
               contact.gap < last.gap) {
      last = contact;
    }
  }

  /// Such a triangle gets no deeper into the shape than the support is, so the seams of a floor or
  /// a wall do not stop a shape that slides along it.
  bool is_behind_support(const Triangle& corners) const {
    return std::ranges::any_of(
        std::span(supports_).first(support_count_), [&](const Contact& support) {
          return std::ranges::all_of(corners, [&](DVec3 corner) {
            return glm::dot(corner - support.point, support.normal) <= touching * radius_;
          });
        });
  }

  const RayOptions& options_;
  DVec3 center_;
  detail::Probe probe_;
  DVec3 half_;  // From the centre to one end of the axis.
  double radius_;
  DVec3 extent_;
  Contact first_;
  std::optional<RayHit> hit_;
  Triangle hit_corners_{};
  /// What the shape touches at its start, and moves along or away from.
  std::array<Contact, 16> supports_{};
  std::size_t support_count_ = 0;
};

}  // namespace

std::optional<RayHit> detail::capsule_cast(Node member, const Capsule& capsule, DVec3 direction,
                                           const RayOptions& options) {
  require_finite_point("the place of a shape that is cast", capsule.start);
  require_finite_point("the place of a shape that is cast", capsule.end);
  require_positive("the radius of a shape that is cast", capsule.radius);
  require_positive("the length of a cast's direction", glm::length(direction));
  return CapsuleCast(capsule, direction, options).run(SpatialIndex::of(Graph::of(member)));
}

std::optional<RayHit> capsule_cast(const Scene& scene, const Capsule& capsule, DVec3 direction,
                                   const RayOptions& options) {
  return detail::capsule_cast(scene.root(), capsule, direction, options);
}

std::optional<RayHit> sphere_cast(const Scene& scene, const Sphere& sphere, DVec3 direction,
                                  const RayOptions& options) {
  return capsule_cast(scene, {sphere.center, sphere.center, sphere.radius}, direction, options);
}

}  // namespace gnomon
