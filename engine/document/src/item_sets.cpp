// Sets and marks, each item as it will be when its transition is over.

#include <cmath>
#include <limits>

#include "gnomon/core/internal/require.hpp"

#include "descriptions.hpp"

namespace gnomon {
namespace {

std::vector<DataKey> describe_keys(Fields& field, const AnimatedSet& set) {
  std::vector<DataKey> keys(set.keys().begin(), set.keys().end());
  describe_if_any(field, "keys", keys);
  return keys;
}

/// The value for all items under the singular name, and the array under the plural, if it has one.
/// Loading fills the attribute, and returns the array for the set to take along with the others.
template <class T>
std::vector<T> describe_attribute(Fields& field, std::string_view singular, std::string_view plural,
                                  AnimatedArray<T>& attribute, const AnimatedSet& set) {
  T fill = attribute.fill_value();
  field(singular, fill);
  if (field.loading()) attribute.fill(fill);
  std::vector<T> values(attribute.needs_array() ? set.size() : 0);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = attribute.target(i);
  describe_if_any(field, plural, values);
  return values;
}

/// The same for scalars, with null for a missing value, and nothing for a set that has none.
std::vector<float> describe_scalars(Fields& field, AnimatedArray<float>& attribute,
                                    const AnimatedSet& set) {
  constexpr float missing = std::numeric_limits<float>::quiet_NaN();
  const auto if_known = [](float x) { return std::isnan(x) ? std::nullopt : std::optional(x); };
  std::optional<float> fill = if_known(attribute.fill_value());
  describe_if_any(field, "scalar", fill);
  if (field.loading()) attribute.fill(fill.value_or(missing));
  std::vector<std::optional<float>> known(attribute.needs_array() ? set.size() : 0);
  for (std::size_t i = 0; i < known.size(); ++i) known[i] = if_known(attribute.target(i));
  describe_if_any(field, "scalars", known);
  std::vector<float> values;
  values.reserve(known.size());
  for (const std::optional<float>& value : known) values.push_back(value.value_or(missing));
  return values;
}

void describe_origin(Fields& field, SpatialSet& set) {
  std::optional<DVec3> origin;
  if (set.origin() != DVec3(0)) origin = set.origin();
  describe_if_any(field, "origin", origin);
  if (origin) detail::require_finite("origin", origin->x + origin->y + origin->z);
  if (field.loading()) set.set_origin(origin.value_or(DVec3(0)));
}

void describe_unit(Fields& field, SizeUnit& unit) { field("unit", unit, {"pixels", "metres"}); }

void describe_visibility(Fields& field, AnimatedSet& set) {
  bool visible = set.visible();
  field("visible", visible);
  if (field.loading()) set.set_visible(visible);
}

}  // namespace

void describe(Fields& field, Points& points) {
  describe_unit(field, points.unit);
  if (field.loading()) points = Points({}, points.unit);
  const PointData data{describe_keys(field, points),
                       describe_attribute(field, "position", "positions", points.positions, points),
                       describe_attribute(field, "size", "sizes", points.sizes, points),
                       describe_attribute(field, "color", "colors", points.colors, points),
                       describe_scalars(field, points.scalars, points)};
  if (field.loading()) points.set(data);
  describe_origin(field, points);
  describe_visibility(field, points);
}

void describe(Fields& field, Lines& lines) {
  LineStyle style = lines.style();
  describe_unit(field, lines.unit);
  field("style", style);
  if (field.loading()) (lines = Lines({}, lines.unit)).set_style(style);
  const LineData data{describe_keys(field, lines),
                      describe_attribute(field, "start", "starts", lines.starts, lines),
                      describe_attribute(field, "end", "ends", lines.ends, lines),
                      describe_attribute(field, "width", "widths", lines.widths, lines),
                      describe_attribute(field, "color", "colors", lines.colors, lines),
                      describe_scalars(field, lines.scalars, lines)};
  if (field.loading()) lines.set(data);
  detail::PathRuns paths = lines.path_runs();
  describe_if_any(field, "path_keys", paths.keys);
  describe_if_any(field, "path_ends", paths.ends);
  if (field.loading()) lines.set_path_runs(std::move(paths));
  describe_origin(field, lines);
  describe_visibility(field, lines);
}

void describe(Fields& field, Polygons& polygons) {
  if (field.loading()) polygons = Polygons();
  field("material", polygons.material);
  field("casts_shadows", polygons.casts_shadows);
  PolygonData data{describe_keys(field, polygons)};
  for (std::size_t i = 0; i < polygons.size(); ++i) data.outlines.push_back(polygons.outline(i));
  describe_if_any(field, "outlines", data.outlines);
  data.heights = describe_attribute(field, "height", "heights", polygons.heights, polygons);
  data.colors = describe_attribute(field, "color", "colors", polygons.colors, polygons);
  data.scalars = describe_scalars(field, polygons.scalars, polygons);
  const std::vector<float> scales =
      describe_attribute(field, "scale", "scales", polygons.scales, polygons);
  describe_origin(field, polygons);
  // Maps are laid out from the origin, which only a set that has items keeps.
  if (field.loading() && polygons.origin() != DVec3(0))
    polygons.set({data.keys, std::vector<std::vector<Ring>>(data.outlines.size())});
  if (field.loading()) polygons.set(data);
  if (field.loading() && !scales.empty()) polygons.scales.set(scales);
  describe_visibility(field, polygons);
}

void describe(Fields& field, Instances& copies) {
  field("model", copies.model);
  if (field.loading()) copies = Instances(copies.model);
  const InstanceData data{
      describe_keys(field, copies),
      describe_attribute(field, "position", "positions", copies.positions, copies),
      describe_attribute(field, "rotation", "rotations", copies.rotations, copies),
      describe_attribute(field, "scale", "scales", copies.scales, copies),
      describe_attribute(field, "color", "colors", copies.colors, copies)};
  if (field.loading()) copies.set(data);
  describe_origin(field, copies);
  describe_visibility(field, copies);
}

void describe(Fields& field, MarkSet& marks) {
  const MarkData data{
      describe_keys(field, marks),
      describe_attribute(field, "position", "positions", marks.positions, marks),
      describe_attribute(field, "size", "sizes", marks.sizes, marks),
      describe_attribute(field, "color", "colors", marks.colors, marks),
      describe_attribute(field, "rotation", "rotations", marks.rotations, marks),
      describe_attribute(field, "corner_radius", "corner_radii", marks.corner_radii, marks)};
  if (field.loading()) marks.set(data);
  describe_visibility(field, marks);
}

}  // namespace gnomon
