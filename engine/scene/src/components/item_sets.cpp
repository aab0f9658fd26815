#include "gnomon/scene/item_sets.hpp"

#include <cmath>

#include <glm/common.hpp>

#include "gnomon/core/internal/field_walker.hpp"
#include "gnomon/motion/internal/morph.hpp"

namespace gnomon {
namespace {

using detail::AttributeKind;

LineData segments_along(const std::vector<Vec3>& points, bool closed) {
  if (points.size() < 2) return {};
  LineData data{.starts = points, .ends = {points.begin() + 1, points.end()}};
  if (closed) {
    data.ends.push_back(points.front());
  } else {
    data.starts.pop_back();
  }
  return data;
}

}  // namespace

detail::AttributeSpec SpatialSet::scalar_attribute() {
  return {"scalars", 2, Vec4(0), AttributeKind::scalar};
}

DVec3 SpatialSet::origin_for(std::initializer_list<std::span<const DVec3>> coordinates) const {
  if (size() > 0 || !batches().empty()) return origin_;
  DVec3 low(HUGE_VAL);
  DVec3 high(-HUGE_VAL);
  for (const std::span<const DVec3> points : coordinates) {
    for (const DVec3& point : points) {
      if (!std::isfinite(point.x + point.y + point.z)) continue;  // Encoding it will throw.
      low = glm::min(low, point);
      high = glm::max(high, point);
    }
  }
  return low.x <= high.x ? low / 2.0 + high / 2.0 : origin_;
}

std::vector<Vec3> SpatialSet::relative_to(DVec3 origin, std::span<const DVec3> coordinates) {
  std::vector<Vec3> floats;
  floats.reserve(coordinates.size());
  for (const DVec3& point : coordinates) floats.emplace_back(point - origin);
  return floats;
}

detail::AttributeValues SpatialSet::encode_places(const AnimatedArray<Vec3>& attribute,
                                                  std::span<const Vec3> floats,
                                                  std::span<const DVec3> coordinates,
                                                  DVec3 origin) {
  if (coordinates.empty()) return attribute.encode(floats);
  if (!floats.empty())
    throw Error("a set takes coordinates or the floats that they replace, not both");
  return attribute.encode(relative_to(origin, coordinates));
}

void SpatialSet::advance_items(Seconds delta) {
  detail::DueCallbacks due;
  step(delta, due);
  detail::run_callbacks(due);
}

Points::Points(const PointData& data, SizeUnit size_unit)
    : SpatialSet(
          {{"positions", 3, Vec4(0)},
           {"sizes", 1, {size_unit == SizeUnit::pixels ? 4 : 0.05F, 0, 0, 0}, AttributeKind::size},
           {"colors", 4, Vec4(1)},
           scalar_attribute()}),
      unit(size_unit) {
  set(data);
}

void Points::set(const PointData& data, const Transition& transition) {
  const DVec3 next_origin = origin_for({data.coordinates});
  assign(data.keys,
         {encode_places(positions, data.positions, data.coordinates, next_origin),
          sizes.encode(data.sizes), colors.encode(data.colors), scalars.encode(data.scalars)},
         transition);
  set_origin(next_origin);
}

void Points::advance(Node /*node*/, Seconds delta) { advance_items(delta); }

Lines::Lines(const LineData& data, SizeUnit width_unit)
    : SpatialSet({{"starts", 3, Vec4(0)},
                  {"widths",
                   1,
                   {width_unit == SizeUnit::pixels ? 2 : 0.02F, 0, 0, 0},
                   AttributeKind::size},
                  {"colors", 4, Vec4(1)},
                  {"ends", 3, Vec4(0)},
                  scalar_attribute()}),
      unit(width_unit) {
  set(data);
}

void Lines::set(const LineData& data, const Transition& transition) {
  const DVec3 next_origin = origin_for({data.start_coordinates, data.end_coordinates});
  assign(data.keys,
         {encode_places(starts, data.starts, data.start_coordinates, next_origin),
          widths.encode(data.widths), colors.encode(data.colors),
          encode_places(ends, data.ends, data.end_coordinates, next_origin),
          scalars.encode(data.scalars)},
         transition);
  set_origin(next_origin);
  paths_ = {};
}

void Lines::set_path(std::span<const Vec3> points, const Transition& transition) {
  morph({points.begin(), points.end()}, false, transition);
}

void Lines::set_polygon(std::span<const Vec3> corners, const Transition& transition) {
  morph({corners.begin(), corners.end()}, true, transition);
}

void Lines::set_style(const LineStyle& style) {
  detail::validate_fields(detail::described(style), "LineStyle::");
  style_ = style;
}

void Lines::morph(std::vector<Vec3> points, bool closed, const Transition& transition) {
  const LineData wanted = segments_along(points, closed);
  if (transition.immediate() || size() == 0 || wanted.starts.empty())
    return set(wanted, transition);
  starts.encode(points);  // Throws on a bad point before anything changes.

  std::vector<Vec3> now(size());
  std::vector<Vec3> target(size());
  for (std::size_t i = 0; i < size(); ++i) {
    now[i] = starts.value(i);
    target[i] = starts.target(i);
  }
  const Vec3 last_target = ends.target(size() - 1);
  const bool rings = closed && last_target == target.front();
  if (!rings) {
    now.push_back(ends.value(size() - 1));
    target.push_back(last_target);
    if (closed) points.push_back(points.front());
  }
  if (points == path_ && target == matched_path_) return;
  path_ = points;

  const std::vector<Vec3> unmatched = now;
  detail::match_vertices(now, points, rings);
  if (now != unmatched) {
    const LineData start = segments_along(now, rings);
    assign_at_once({starts.encode(start.starts), {}, {}, ends.encode(start.ends), {}});
  }
  set(segments_along(points, rings), transition);
  matched_path_ = std::move(points);
}

void Lines::advance(Node /*node*/, Seconds delta) { advance_items(delta); }

Instances::Instances(Model each, const InstanceData& data)
    : SpatialSet({{"positions", 3, Vec4(0)},
                  {"scales", 3, {1, 1, 1, 0}, AttributeKind::size},
                  {"colors", 4, Vec4(1)},
                  {"rotations", 4, {0, 0, 0, 1}, AttributeKind::rotation}}),
      model(std::move(each)) {
  set(data);
}

void Instances::set(const InstanceData& data, const Transition& transition) {
  const DVec3 next_origin = origin_for({data.coordinates});
  assign(data.keys,
         {encode_places(positions, data.positions, data.coordinates, next_origin),
          scales.encode(data.scales), colors.encode(data.colors), rotations.encode(data.rotations)},
         transition);
  set_origin(next_origin);
}

void Instances::advance(Node /*node*/, Seconds delta) { advance_items(delta); }

}  // namespace gnomon
