#include "gnomon/scene/polygons.hpp"

#include <cmath>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"

#include "components/key_places.hpp"
#include "polygons/shapes.hpp"

namespace gnomon {
namespace {

using detail::PolygonShape;

/// Throws on a bad corner.
std::vector<DVec3> corners_in(const std::vector<std::vector<Ring>>& outlines) {
  constexpr double farthest = 1e18;  // Floats hold the square of it.
  std::vector<DVec3> corners;
  for (std::size_t i = 0; i < outlines.size(); ++i) {
    for (const Ring& ring : outlines[i]) {
      for (const glm::dvec2 corner : ring) {
        if (!(std::abs(corner.x) < farthest && std::abs(corner.y) < farthest)) {
          throw Error(fmt::format("outlines[{}] must be finite and below 1e18, but holds ({}, {})",
                                  i, corner.x, corner.y));
        }
        corners.emplace_back(corner.x, 0, corner.y);
      }
    }
  }
  return corners;
}

PolygonShape shape_of(const std::vector<Ring>& outline, DVec3 origin) {
  PolygonShape shape{outline, detail::patches_of(outline, origin)};
  if (!shape.patches.empty()) shape.centroid = detail::centroid_of(shape.patches[0].contours[0]);
  return shape;
}

/// `stage` is that of the item which shows `old`.
void start_morph(PolygonShape& shape, const PolygonShape& old, float stage) {
  constexpr float last_before_wrapping = 256;  // So that floats keep resolving it.
  const float left = old.morph ? (old.last_stage - stage) / (old.last_stage - old.first_stage) : 0;
  shape.morph = detail::morph_between(
      left == 0 ? old.patches : detail::patches_of(old.morph->rings_at(left), DVec3(0)),
      shape.patches);
  shape.first_stage = stage;
  const float next = std::ceil(std::max(stage, old.last_stage)) + 1;
  shape.last_stage = next > last_before_wrapping && stage > 1 ? 0 : next;
}

}  // namespace

Polygons::Polygons(const PolygonData& data)
    : SpatialSet({{"scales", 1, {1, 0, 0, 0}, detail::AttributeKind::size},
                  {"heights", 1, Vec4(0), detail::AttributeKind::size},
                  {"colors", 4, Vec4(1)},
                  {"outlines", 2, {0, -1, 0, 0}},
                  scalar_attribute()}),
      shapes_(std::make_unique<detail::PolygonShapes>()) {
  set(data);
}

Polygons::Polygons(Polygons&&) noexcept = default;
Polygons& Polygons::operator=(Polygons&&) noexcept = default;
Polygons::~Polygons() = default;

void Polygons::set(const PolygonData& data, const Transition& transition) {
  const DVec3 next_origin = origin_for({corners_in(data.outlines)});
  std::vector<Vec2> live(size());
  for (std::size_t i = 0; i < live.size(); ++i) live[i] = stages_.target(i);
  shapes_->sweep(batches(), live);

  const detail::KeyPlaces places(keys(), data.outlines.empty() ? 0 : size(), data.keys);
  std::vector<Vec2> stages;
  for (const std::vector<Ring>& rings : data.outlines) {
    const std::optional<std::size_t> before = places.before(stages.size());
    const PolygonShape* old = before ? shapes_->at(live[*before].y) : nullptr;
    if (old != nullptr && old->outline == rings && next_origin == origin()) {
      stages.push_back(live[*before]);
      continue;
    }
    PolygonShape shape = shape_of(rings, next_origin);
    if (old != nullptr && visible() && !transition.immediate())
      start_morph(shape, *old, stages_.value(*before).x);
    const float stage = shape.last_stage;
    stages.emplace_back(stage, shapes_->add(std::move(shape)));
  }
  assign(data.keys,
         {{},
          heights.encode(data.heights),
          colors.encode(data.colors),
          stages_.encode(stages),
          scalars.encode(data.scalars)},
         transition);
  set_origin(next_origin);
}

const std::vector<Ring>& Polygons::outline(std::size_t index) const {
  static const std::vector<Ring> none;
  const PolygonShape* shape = shapes_->at(stages_.target(index).y);
  return shape != nullptr ? shape->outline : none;
}

DVec3 Polygons::centroid(std::size_t index) const {
  const PolygonShape* shape = shapes_->at(stages_.target(index).y);
  return origin() + DVec3(shape != nullptr ? shape->centroid : Vec3(0));
}

void Polygons::advance(Node /*node*/, Seconds delta) { advance_items(delta); }

const detail::PolygonMesh& Polygons::triangles() const { return shapes_->mesh_for(batches()); }

}  // namespace gnomon
