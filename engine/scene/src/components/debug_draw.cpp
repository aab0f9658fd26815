#include "gnomon/scene/debug_draw.hpp"

#include <cmath>

#include <glm/gtc/quaternion.hpp>

#include "gnomon/core/internal/require.hpp"
#include "gnomon/scene/item_sets.hpp"

namespace gnomon {
namespace {

constexpr int circle_segments = 48;

struct DebugSegments {
  struct Segment {
    DVec3 start;
    DVec3 end;
    Color color;
    float width;

    friend bool operator==(const Segment&, const Segment&) = default;
  };
  struct Timed {
    Segment segment;
    Seconds left;
  };

  std::vector<Timed> drawn;
  std::vector<Segment> shown;

  void advance(Node node, Seconds delta) {
    if (!std::ranges::equal(drawn, shown, {}, &Timed::segment)) show(node);
    for (Timed& each : drawn) each.left -= delta;
    std::erase_if(drawn, [](const Timed& each) { return each.left.count() <= 0; });
  }

  void show(Node node) {
    // The node stands among the lines, so that floats suffice far from the world's origin.
    const DVec3 origin = drawn.empty() ? DVec3(0) : drawn.front().segment.start;
    LineData data;
    shown.clear();
    for (const auto& [segment, left] : drawn) {
      shown.push_back(segment);
      data.starts.emplace_back(segment.start - origin);
      data.ends.emplace_back(segment.end - origin);
      data.widths.push_back(segment.width);
      data.colors.push_back(segment.color);
    }
    node.set(Transform{.position = origin});
    node.edit<Lines>([&](Lines& lines) { lines.set(data); });
  }
};

/// The point of the unit circle about `normal`, `turns` of the way round.
DVec3 on_circle(Vec3 normal, double turns) {
  const float angle = degrees(360 * turns).radians();
  return rotation_towards(normal) * Vec3(std::cos(angle), std::sin(angle), 0);
}

}  // namespace

DebugDraw::DebugDraw(Scene& scene) : node_(scene.add("debug lines", Lines(), DebugSegments())) {}

void DebugDraw::line(DVec3 start, DVec3 end, const DebugStyle& style) {
  detail::require_between("a debug line's distance from the origin",
                          glm::length(start) + glm::length(end), 0, 1e30);
  detail::require_color("DebugStyle::color", style.color);
  detail::require_at_least("DebugStyle::width", style.width, 0);
  detail::require_at_least("DebugStyle::duration", style.duration.count(), 0);
  node_.edit<DebugSegments>([&](DebugSegments& segments) {
    segments.drawn.push_back({{start, end, style.color, style.width}, style.duration});
  });
}

void DebugDraw::arrow(DVec3 start, DVec3 tip, const DebugStyle& style) {
  line(start, tip, style);
  const DVec3 back = (start - tip) * 0.15;
  for (int barb = 0; barb < 4 && start != tip; ++barb) {
    line(tip, tip + back + on_circle(back, barb / 4.0) * (0.4 * glm::length(back)), style);
  }
}

void DebugDraw::box(const Bounds& bounds, const DebugStyle& style) {
  if (bounds.empty()) return;
  const auto corner = [&](unsigned bits) {
    return glm::mix(bounds.min, bounds.max, glm::bvec3(bits & 1U, bits & 2U, bits & 4U));
  };
  for (unsigned from = 0; from < 8; ++from) {
    for (const unsigned axis : {1U, 2U, 4U}) {
      if ((from & axis) == 0) line(corner(from), corner(from | axis), style);
    }
  }
}

void DebugDraw::circle(DVec3 center, Vec3 normal, double radius, const DebugStyle& style) {
  const auto point = [&](double step) {
    return center + on_circle(normal, step / circle_segments) * radius;
  };
  for (int step = 0; step < circle_segments; ++step) line(point(step), point(step + 1), style);
}

void DebugDraw::sphere(DVec3 center, double radius, const DebugStyle& style) {
  for (int axis = 0; axis < 3; ++axis) circle(center, Mat3(1)[axis], radius, style);
}

void DebugDraw::axes(const WorldTransform& transform, double length, DebugStyle style) {
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 unit = Mat3(1)[axis];
    style.color = {unit.x, unit.y, unit.z};
    arrow(transform.position, transform.to_world(DVec3(unit) * length), style);
  }
}

}  // namespace gnomon
