// Points, Lines and Instances, each item as it will be when its transition is over.

#include "descriptions.hpp"

namespace gnomon {
namespace {

std::vector<DataKey> keys_of(const AnimatedSet& set) {
  return {set.keys().begin(), set.keys().end()};
}

void describe_unit(Fields& field, SizeUnit& unit) { field("unit", unit, {"pixels", "metres"}); }

void describe_visibility(Fields& field, AnimatedSet& set) {
  bool visible = set.visible();
  field("visible", visible);
  if (field.loading()) set.set_visible(visible);
}

}  // namespace

void describe(Fields& field, Points& points) {
  PointData data{keys_of(points), targets_of(points.positions, points),
                 targets_of(points.sizes, points), targets_of(points.colors, points)};
  describe_unit(field, points.unit);
  describe_if_any(field, "keys", data.keys);
  field("positions", data.positions);
  field("sizes", data.sizes);
  field("colors", data.colors);
  if (field.loading()) points = Points(data, points.unit);
  describe_visibility(field, points);
}

void describe(Fields& field, LineStyle& style) {
  field("join", style.join, {"miter", "round", "bevel"});
  field("cap", style.cap, {"butt", "round", "square"});
  field("dash", style.dash);
  field("gap", style.gap);
  field("dash_offset", style.dash_offset);
}

void describe(Fields& field, Lines& lines) {
  LineStyle style = lines.style();
  LineData data{keys_of(lines), targets_of(lines.starts, lines), targets_of(lines.ends, lines),
                targets_of(lines.widths, lines), targets_of(lines.colors, lines)};
  describe_unit(field, lines.unit);
  field("style", style);
  describe_if_any(field, "keys", data.keys);
  field("starts", data.starts);
  field("ends", data.ends);
  field("widths", data.widths);
  field("colors", data.colors);
  if (field.loading()) (lines = Lines(data, lines.unit)).set_style(style);
  describe_visibility(field, lines);
}

void describe(Fields& field, Instances& copies) {
  InstanceData data{keys_of(copies), targets_of(copies.positions, copies),
                    targets_of(copies.rotations, copies), targets_of(copies.scales, copies),
                    targets_of(copies.colors, copies)};
  field("model", copies.model);
  describe_if_any(field, "keys", data.keys);
  field("positions", data.positions);
  field("rotations", data.rotations);
  field("scales", data.scales);
  field("colors", data.colors);
  if (field.loading()) copies.set(data);
  describe_visibility(field, copies);
}

}  // namespace gnomon
