#include <numbers>

#include "draw/geometry.hpp"

namespace gnomon::svg {
namespace {

/// SVG's implementation notes, "Conversion from endpoint to center parameterization". `n` has the
/// arguments of the command. Returns how many verbs it added.
int add_arc(Path& path, Vec2 start, const float* n) {
  using Point = glm::dvec2;
  const Vec2 end{n[5], n[6]};
  if (start == end) return 0;
  Point radii = glm::abs(Point(n[0], n[1]));
  const double tilt = glm::radians(double{n[2]});
  const Point along{std::cos(tilt), std::sin(tilt)};
  const Point across{-along.y, along.x};
  const Point half = (Point(start) - Point(end)) / 2.0;
  Point from = Point(glm::dot(half, along), glm::dot(half, across)) / radii;  // On a unit circle.
  const double excess = std::max(glm::length(from), 1.0);
  radii *= excess;
  from /= excess;
  const bool clockwise = n[4] >= 0.5F;
  const double reach = std::sqrt(std::max(1 / glm::dot(from, from) - 1, 0.0));
  const Point center = Point(from.y, -from.x) * ((n[3] >= 0.5F) != clockwise ? reach : -reach);
  const double first = std::atan2(from.y - center.y, from.x - center.x);
  double sweep = std::atan2(-from.y - center.y, -from.x - center.x) - first;
  if (!std::isfinite(sweep + radii.x + radii.y + reach)) {
    path.line_to(end);
    return 1;
  }
  if ((sweep > 0) != clockwise) sweep += (clockwise ? 2 : -2) * std::numbers::pi;

  const int count = std::max(static_cast<int>(std::ceil(std::abs(sweep) / 1.5709)), 1);
  const double step = sweep / count;
  const double handle = std::tan(step / 4) * 4 / 3;
  const auto point = [&](double angle, double tangent) {
    const Point p = (center + Point(std::cos(angle) - tangent * std::sin(angle),
                                    std::sin(angle) + tangent * std::cos(angle))) *
                    radii;
    return Vec2(glm::clamp(Point(end) + half + along * p.x + across * p.y, -1e30, 1e30));
  };
  for (int i = 1; i <= count; ++i) {
    const double angle = first + step * i;
    path.cubic_to(point(angle - step, handle), point(angle, -handle),
                  i == count ? end : point(angle, 0));
  }
  return count;
}

/// Clockwise from the top left, as dashes must go.
void add_rounded_rect(Path& path, const Rect& rect, Vec2 radii) {
  radii = glm::min(radii, rect.size() / 2.0F);
  if (!(radii.x > 0 && radii.y > 0)) {
    path.add_rect(rect);
    return;
  }
  path.move_to({rect.x + radii.x, rect.y});
  Vec2 heading{1, 0};
  for (const Vec2 corner :
       {Vec2(rect.right(), rect.y), rect.max(), Vec2(rect.x, rect.bottom()), rect.min()}) {
    const Vec2 before = heading * radii;
    heading = -detail::left_of(heading);
    const Vec2 after = heading * radii;
    constexpr float gap = 1 - detail::circle_handle;
    path.line_to(corner - before)
        .cubic_to(corner - before * gap, corner + after * gap, corner + after);
  }
  path.close();
}

/// Clockwise from the right.
void add_oval(Path& path, Vec2 center, Vec2 radii) {
  if (!(radii.x > 0 && radii.y > 0)) return;
  path.add_path(Path().add_ellipse({-1, -1, 2, 2}), {0, radii.y, -radii.x, 0, center.x, center.y});
}

/// One that is `auto` is as the other.
Vec2 radii_of(const Frame& frame, NodeId id) {
  const Vec2 radii = frame.point(id, "rx"_attr, "ry"_attr);
  return {frame.get(id, "rx"_attr).is("auto") ? radii.y : radii.x,
          frame.get(id, "ry"_attr).is("auto") ? radii.x : radii.y};
}

struct BoxFinder {
  Affine transform;
  Vec2 low{INFINITY};
  Vec2 high{-INFINITY};

  void add(Vec2 point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }
  void begin(Vec2 /*start*/) {}
  void end(bool /*closed*/) {}
  void line(Vec2 from, Vec2 to) {
    add(transform.apply(from));
    add(transform.apply(to));
  }
  void cubic(const detail::Cubic& source) {
    const detail::Cubic c{transform.apply(source.p0), transform.apply(source.p1),
                          transform.apply(source.p2), transform.apply(source.p3)};
    add(c.p0);
    add(c.p3);
    for (int i = 0; i < 2; ++i) {
      if (std::min(c.p1[i], c.p2[i]) >= low[i] && std::max(c.p1[i], c.p2[i]) <= high[i]) continue;
      // The roots of the derivative, in the form that is stable when it is nearly linear.
      const float a = c.p3[i] - c.p0[i] + 3 * (c.p1[i] - c.p2[i]);
      const float b = c.p0[i] - 2 * c.p1[i] + c.p2[i];
      const float d = c.p1[i] - c.p0[i];
      const float q = -(b + std::copysign(std::sqrt(std::max(b * b - a * d, 0.0F)), b));
      for (const float t : {q / a, d / q}) {
        if (t > 0 && t < 1) add(c.at(t));
      }
    }
  }
};

}  // namespace

Box united_boxes(const Box& a, const Box& b) {
  if (!a || !b) return a ? a : b;
  return Rect::from_corners(glm::min(a->min(), b->min()), glm::max(a->max(), b->max()));
}

Box tight_box(const Path& path, const Affine& transform) {
  BoxFinder finder{transform};
  detail::walk(path, finder);
  return finder.low.x <= finder.high.x ? Box(Rect::from_corners(finder.low, finder.high)) : Box();
}

detail::PathMeasure measure_of(const Path& path) {
  detail::PathMeasure measure;
  const Rect bounds = path.bounds();
  if (std::isfinite(bounds.width + bounds.height)) {
    measure.measure(path, std::max({bounds.width, bounds.height, 1e-6F}) * 2e-4F);
  }
  return measure;
}

Path trace_path(const Value& data, std::vector<std::uint32_t>* inside_arcs) {
  Path path;
  if (data.kind != Value::Kind::path && data.kind != Value::Kind::shape) return path;
  const float* n = data.numbers.data();
  const auto next = [&] {
    n += 2;
    return Vec2(n[-2], n[-1]);
  };
  Vec2 start{0};
  Vec2 pen{0};
  for (const char step : data.text) {
    if (step == 'M') {
      path.move_to(start = pen = next());
    } else if (step == 'L') {
      path.line_to(pen = next());
    } else if (step == 'Q') {
      const Vec2 control = next();
      path.quadratic_to(control, pen = next());
    } else if (step == 'C') {
      const Vec2 first = next();
      const Vec2 second = next();
      path.cubic_to(first, second, pen = next());
    } else if (step == 'A') {
      const int count = add_arc(path, pen, n);
      for (int i = count; inside_arcs != nullptr && i > 1; --i) {
        inside_arcs->push_back(path.verbs().size() - i);
      }
      n += 5;
      pen = next();
    } else {
      path.close();
      pen = start;
    }
  }
  return path;
}

Geometry outline_of(const Frame& frame, NodeId shape) {
  Geometry geometry;
  Path& path = geometry.path;
  const Tag tag = frame.node(shape).tag;
  if (tag == "path"_tag) {
    path = trace_path(frame.get(shape, "d"_attr), &geometry.inside_arcs);
  } else if (tag == "polyline"_tag || tag == "polygon"_tag) {
    path = trace_path(frame.get(shape, "points"_attr));
    if (tag == "polygon"_tag && path.verbs().size() > 1) path.close();
  } else if (tag == "line"_tag) {
    path.move_to(frame.point(shape, "x1"_attr, "y1"_attr))
        .line_to(frame.point(shape, "x2"_attr, "y2"_attr));
  } else if (tag == "rect"_tag) {
    const Vec2 corner = frame.point(shape, "x"_attr, "y"_attr);
    const Vec2 size = frame.point(shape, "width"_attr, "height"_attr);
    const Rect rect{corner.x, corner.y, size.x, size.y};
    if (!rect.empty()) add_rounded_rect(path, rect, radii_of(frame, shape));
  } else if (is_shape(tag)) {
    add_oval(path, frame.point(shape, "cx"_attr, "cy"_attr),
             tag == "circle"_tag ? Vec2(frame.length(shape, "r"_attr, Axis::diagonal))
                                 : radii_of(frame, shape));
  }
  geometry.box = tight_box(path);
  return geometry;
}

Path basic_shape(const Value& shape, const Rect& box) {
  const auto pair = [&](std::size_t x, std::size_t y) {
    return Vec2(shape.length(x).of(box.width), shape.length(y).of(box.height));
  };
  Path path;
  if (shape.is("polygon")) {
    for (std::size_t i = 0; 2 * i + 3 < shape.numbers.size(); i += 2) path.line_to(pair(i, i + 1));
  } else if (shape.is("inset")) {
    const Rect rect = Rect::from_corners(pair(3, 0), box.size() - pair(1, 2));
    if (!rect.empty()) add_rounded_rect(path, rect, pair(4, 4));
  } else if (shape.is("circle") || shape.is("ellipse")) {
    const Vec2 center = pair(2, 3);
    const Vec2 nearest = glm::min(glm::abs(center), glm::abs(box.size() - center));
    const Vec2 farthest = glm::max(glm::abs(center), glm::abs(box.size() - center));
    const auto radius = [&](std::size_t i, float whole, float near, float far) {
      if (shape.length(i).pixels == -1) return near;
      return shape.length(i).pixels == -2 ? far : shape.length(i).of(whole);
    };
    add_oval(path, center,
             shape.is("circle")
                 ? Vec2(radius(0, side_of(box.size(), Axis::diagonal),
                               std::min(nearest.x, nearest.y), std::max(farthest.x, farthest.y)))
                 : Vec2(radius(0, box.width, nearest.x, farthest.x),
                        radius(1, box.height, nearest.y, farthest.y)));
  } else {
    path = trace_path(shape);
  }
  return Path().add_path(path, Affine::translation(box.min()));
}

}  // namespace gnomon::svg
