#include "gnomon/scene/item_sets.hpp"

#include "gnomon/core/internal/field_walker.hpp"
#include "gnomon/motion/internal/morph.hpp"

namespace gnomon {
namespace {

using detail::AttributeKind;

void advance_items(AnimatedSet& items, Seconds delta) {
  detail::DueCallbacks due;
  items.step(delta, due);
  detail::run_callbacks(due);
}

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

Points::Points(const PointData& data, SizeUnit size_unit)
    : AnimatedSet(
          {{"positions", 3, Vec4(0)},
           {"sizes", 1, {size_unit == SizeUnit::pixels ? 4 : 0.05F, 0, 0, 0}, AttributeKind::size},
           {"colors", 4, Vec4(1)}}),
      unit(size_unit) {
  set(data);
}

void Points::set(const PointData& data, const Transition& transition) {
  assign(data.keys,
         {positions.encode(data.positions), sizes.encode(data.sizes), colors.encode(data.colors)},
         transition);
}

void Points::advance(Node /*node*/, Seconds delta) { advance_items(*this, delta); }

Lines::Lines(const LineData& data, SizeUnit width_unit)
    : AnimatedSet({{"starts", 3, Vec4(0)},
                   {"widths",
                    1,
                    {width_unit == SizeUnit::pixels ? 2 : 0.02F, 0, 0, 0},
                    AttributeKind::size},
                   {"colors", 4, Vec4(1)},
                   {"ends", 3, Vec4(0)}}),
      unit(width_unit) {
  set(data);
}

void Lines::set(const LineData& data, const Transition& transition) {
  assign(data.keys,
         {starts.encode(data.starts), widths.encode(data.widths), colors.encode(data.colors),
          ends.encode(data.ends)},
         transition);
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
    assign_at_once({starts.encode(start.starts), {}, {}, ends.encode(start.ends)});
  }
  set(segments_along(points, rings), transition);
  matched_path_ = std::move(points);
}

void Lines::advance(Node /*node*/, Seconds delta) { advance_items(*this, delta); }

Instances::Instances(Model each, const InstanceData& data)
    : AnimatedSet({{"positions", 3, Vec4(0)},
                   {"scales", 3, {1, 1, 1, 0}, AttributeKind::size},
                   {"colors", 4, Vec4(1)},
                   {"rotations", 4, {0, 0, 0, 1}, AttributeKind::rotation}}),
      model(std::move(each)) {
  set(data);
}

void Instances::set(const InstanceData& data, const Transition& transition) {
  assign(data.keys,
         {positions.encode(data.positions), scales.encode(data.scales), colors.encode(data.colors),
          rotations.encode(data.rotations)},
         transition);
}

void Instances::advance(Node /*node*/, Seconds delta) { advance_items(*this, delta); }

}  // namespace gnomon
