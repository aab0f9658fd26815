#pragma once

#include <span>
#include <vector>

#include "gnomon/core/line_shapes.hpp"
#include "gnomon/motion/animated_array.hpp"
#include "gnomon/scene/model.hpp"
#include "gnomon/scene/node.hpp"

/// @file
/// Components that draw many items in their node's space, and move them on the GPU:
///
///     node.edit<Points>([&](Points& cloud) { cloud.positions.set(next_year, 600ms); });
///
/// `set` replaces all items. Keys, or else indices, say which old item becomes which new one. The
/// arrays that it is given have one length; an empty one leaves each item's value as it is. So do
/// empty keys, while the number of items stays.

namespace gnomon {

/// What the sizes of Points and the widths of Lines are measured in.
enum class SizeUnit {
  pixels,  ///< Logical ones, at any distance.
  metres,  ///< Of the world, whatever the node's scale.
};

/// The arrays of Points, with one value for each point.
struct PointData {
  std::vector<DataKey> keys;
  std::vector<Vec3> positions;
  std::vector<float> sizes;
  std::vector<Color> colors;
};

/// Round, unlit dots that cast no shadow. Translucent ones blend by depth, and at equal depths in
/// the order of the data.
class Points final : public AnimatedSet {
 public:
  explicit Points(const PointData& data = {}, SizeUnit size_unit = SizeUnit::pixels);

  void set(const PointData& data, const Transition& transition = {});
  /// @private For Scene::update.
  void advance(Node node, Seconds delta);

  AnimatedArray<Vec3> positions{table(), 0};
  AnimatedArray<float> sizes{table(), 1};  ///< Diameters: 4 pixels or 5 cm by default.
  AnimatedArray<Color> colors{table(), 2};
  SizeUnit unit;
};

/// The arrays of Lines, with one value for each segment.
struct LineData {
  std::vector<DataKey> keys;
  std::vector<Vec3> starts;
  std::vector<Vec3> ends;
  std::vector<float> widths;
  std::vector<Color> colors;
};

/// What all segments of one Lines have in common.
struct LineStyle {
  LineJoin join = LineJoin::round;  ///< A miter longer than four widths becomes a bevel.
  LineCap cap = LineCap::round;     ///< At the ends of a path. Dashes are cut square.
  /// Lengths in the node's space, so that dashes stay in place as the camera moves. Without a gap
  /// the line is solid.
  float dash = 0;
  float gap = 0;
  float dash_offset = 0;  ///< How far into the pattern each path starts.

  friend bool operator==(const LineStyle&, const LineStyle&) = default;
};

/// Unlit segments that cast no shadow. One that starts where the one before it ends is joined to
/// it, and they form a path.
class Lines final : public AnimatedSet {
 public:
  explicit Lines(const LineData& data = {}, SizeUnit width_unit = SizeUnit::pixels);

  void set(const LineData& data, const Transition& transition = {});
  /// Makes the segments one path, or a polygon. It morphs from the path that they are now,
  /// whatever the number of its points.
  void set_path(std::span<const Vec3> points, const Transition& transition = {});
  void set_polygon(std::span<const Vec3> corners, const Transition& transition = {});
  const LineStyle& style() const { return style_; }
  void set_style(const LineStyle& style);
  /// @private For Scene::update.
  void advance(Node node, Seconds delta);

  AnimatedArray<Vec3> starts{table(), 0};
  AnimatedArray<float> widths{table(), 1};  ///< 2 pixels or 2 cm by default.
  AnimatedArray<Color> colors{table(), 2};
  AnimatedArray<Vec3> ends{table(), 3};
  SizeUnit unit;

 private:
  void morph(std::vector<Vec3> points, bool closed, const Transition& transition);

  LineStyle style_;
  // The path that was last asked for, and what it became. Asking again restarts nothing.
  std::vector<Vec3> path_;
  std::vector<Vec3> matched_path_;
};

/// The arrays of Instances, with one value for each copy.
struct InstanceData {
  std::vector<DataKey> keys;
  std::vector<Vec3> positions;
  std::vector<Quat> rotations;
  std::vector<Vec3> scales;
  std::vector<Color> colors;
};

/// Copies of one model in one draw call, lit and shadowed like any other. They are culled together.
class Instances final : public AnimatedSet {
 public:
  explicit Instances(Model each, const InstanceData& data = {});

  void set(const InstanceData& data, const Transition& transition = {});
  /// @private For Scene::update.
  void advance(Node node, Seconds delta);

  AnimatedArray<Vec3> positions{table(), 0};
  AnimatedArray<Vec3> scales{table(), 1};   ///< One below 0 counts as 0.
  AnimatedArray<Color> colors{table(), 2};  ///< Multiply the material's.
  AnimatedArray<Quat> rotations{table(), 3};
  Model model;  ///< Drawn without its skin and morph targets.
};

}  // namespace gnomon
