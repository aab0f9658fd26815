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

/// The base of the sets that a node holds. Programs do not derive from it.
class SpatialSet : public AnimatedSet {
 public:
  /// The point of the node's space that the float arrays count from. It is 0 until an empty set is
  /// given double coordinates, and then their middle, so that they stay exact far from the node.
  DVec3 origin() const { return origin_; }
  /// @private For loading.
  void set_origin(DVec3 origin) { origin_ = origin; }

 protected:
  using AnimatedSet::AnimatedSet;

  static detail::AttributeSpec scalar_attribute();
  /// What the origin is to be once the set has taken these coordinates.
  DVec3 origin_for(std::initializer_list<std::span<const DVec3>> coordinates) const;
  static std::vector<Vec3> relative_to(DVec3 origin, std::span<const DVec3> coordinates);
  void advance_items(Seconds delta);
  /// Whichever of the two arrays is given. Throws if both are.
  static detail::AttributeValues encode_places(const AnimatedArray<Vec3>& attribute,
                                               std::span<const Vec3> floats,
                                               std::span<const DVec3> coordinates, DVec3 origin);

 private:
  DVec3 origin_{0, 0, 0};
};

/// The arrays of Points, with one value for each point.
struct PointData {
  std::vector<DataKey> keys;
  std::vector<Vec3> positions;
  std::vector<float> sizes;
  std::vector<Color> colors;
  std::vector<float> scalars;
  std::vector<DVec3> coordinates;  ///< Instead of `positions`. See SpatialSet::origin.
};

/// Round, unlit dots that cast no shadow. Translucent ones blend by depth, and at equal depths in
/// the order of the data.
class Points final : public SpatialSet {
 public:
  explicit Points(const PointData& data = {}, SizeUnit size_unit = SizeUnit::pixels);

  void set(const PointData& data, const Transition& transition = {});
  /// @private For Scene::update.
  void advance(Node node, Seconds delta);

  AnimatedArray<Vec3> positions{table(), 0};
  AnimatedArray<float> sizes{table(), 1};  ///< Diameters: 4 pixels or 5 cm by default.
  AnimatedArray<Color> colors{table(), 2};
  /// For ScalarColors to colour and filter by. NaN, the default, is a missing value.
  AnimatedArray<float> scalars{table(), 3};
  SizeUnit unit;
};

/// The arrays of Lines, with one value for each segment.
struct LineData {
  std::vector<DataKey> keys;
  std::vector<Vec3> starts;
  std::vector<Vec3> ends;
  std::vector<float> widths;
  std::vector<Color> colors;
  std::vector<float> scalars;
  /// Instead of `starts` and `ends`. See SpatialSet::origin.
  std::vector<DVec3> start_coordinates;
  std::vector<DVec3> end_coordinates;
};

/// For Lines::set_paths, with one value for each path.
struct PathData {
  std::vector<DataKey> keys;
  std::vector<std::vector<DVec3>> paths;  ///< A closed one repeats its first point.
  std::vector<float> widths;
  std::vector<Color> colors;
  std::vector<float> scalars;
};

/// For Lines::set_arcs, with one value for each arc.
struct ArcData {
  std::vector<DataKey> keys;
  std::vector<DVec3> starts;
  std::vector<DVec3> ends;
  /// Of the middle, along +Y from the straight line. Empty: a quarter of that line's length.
  std::vector<float> heights;
  std::vector<float> widths;
  std::vector<Color> colors;
  std::vector<Color> end_colors;  ///< What `colors` fade to along the arcs.
  std::vector<float> scalars;
};

namespace detail {
/// The keys of the paths in one Lines, and where the segments of each end.
struct PathRuns {
  std::vector<DataKey> keys;
  std::vector<std::size_t> ends;
};
}  // namespace detail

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
class Lines final : public SpatialSet {
 public:
  explicit Lines(const LineData& data = {}, SizeUnit width_unit = SizeUnit::pixels);

  void set(const LineData& data, const Transition& transition = {});
  /// Makes the segments one path, or a polygon. It morphs from the path that they are now,
  /// whatever the number of its points.
  void set_path(std::span<const Vec3> points, const Transition& transition = {});
  void set_polygon(std::span<const Vec3> corners, const Transition& transition = {});
  /// Makes the segments many paths, or parabolas. Each is an item: it enters, exits and morphs by
  /// its key.
  void set_paths(const PathData& data, const Transition& transition = {});
  void set_arcs(const ArcData& data, const Transition& transition = {});
  /// The index of the path or arc that has this segment, such as a Pick's. Throws if there is none.
  std::size_t path_of(std::size_t segment) const;
  /// @private For saving.
  detail::PathRuns path_runs() const;
  /// @private For loading.
  void set_path_runs(detail::PathRuns runs);
  const LineStyle& style() const { return style_; }
  void set_style(const LineStyle& style);
  /// @private For Scene::update.
  void advance(Node node, Seconds delta);

  AnimatedArray<Vec3> starts{table(), 0};
  AnimatedArray<float> widths{table(), 1};  ///< 2 pixels or 2 cm by default.
  AnimatedArray<Color> colors{table(), 2};
  AnimatedArray<Vec3> ends{table(), 3};
  AnimatedArray<float> scalars{table(), 4};  ///< As those of Points.
  SizeUnit unit;

 private:
  void morph(std::vector<Vec3> points, bool closed, const Transition& transition);
  void assign_paths(const PathData& data, std::span<const Color> end_colors,
                    const Transition& transition);

  LineStyle style_;
  detail::PathRuns paths_;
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
  std::vector<DVec3> coordinates;  ///< Instead of `positions`. See SpatialSet::origin.
};

/// Copies of one model in one draw call, lit and shadowed like any other. They are culled together.
class Instances final : public SpatialSet {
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
