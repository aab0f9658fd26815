#pragma once

#include <optional>
#include <string>
#include <variant>

#include "gnomon/core/blend_mode.hpp"
#include "gnomon/vector/internal/path_boolean.hpp"
#include "gnomon/vector/stroke.hpp"

#include "model/animated.hpp"

// The contents of a shape layer. Percentages have become fractions; angles are degrees.
namespace gnomon::lottie {

struct Transform {
  struct SplitPosition {
    AnimatedNumber x, y, z;
  };
  struct Tilt {
    AnimatedNumber x, y;
    AnimatedVector orientation;
  };

  AnimatedVector anchor;
  AnimatedVector position;
  AnimatedVector scale{Vec3(1)};
  AnimatedNumber rotation;
  AnimatedNumber skew;
  AnimatedNumber skew_axis;
  AnimatedNumber opacity{1};
  std::unique_ptr<SplitPosition> split_position;  ///< Replaces `position`.
  std::unique_ptr<Tilt> tilt;                     ///< Of a 3D layer.
  std::optional<Affine> fixed;                    ///< The flat matrix, if it never changes.
};

// Outlines.

struct PathOutline {
  Animated<Bezier> bezier;
  Path fixed;  ///< The path, if `bezier` is static.
};

struct Rectangle {
  AnimatedVector center;
  AnimatedVector size;
  AnimatedNumber radius;
  bool reversed = false;
};

struct Ellipse {
  AnimatedVector center;
  AnimatedVector size;
  bool reversed = false;
};

struct Polystar {
  bool is_star = true;
  AnimatedVector center;
  AnimatedNumber points;
  AnimatedNumber rotation;
  AnimatedNumber outer_radius;
  AnimatedNumber outer_roundness;
  AnimatedNumber inner_radius;
  AnimatedNumber inner_roundness;
  bool reversed = false;
};

// Styles.

struct Gradient {
  bool radial = false;
  AnimatedVector start;
  AnimatedVector end;
  AnimatedNumber highlight_length;
  AnimatedNumber highlight_angle;
  Animated<ColorRamp> stops;
};

struct StrokeStyle {
  AnimatedNumber width;
  LineCap cap = LineCap::round;
  LineJoin join = LineJoin::round;
  AnimatedNumber miter_limit{4};
  std::vector<AnimatedNumber> dashes;
  AnimatedNumber dash_offset;
};

/// A fill or a stroke. It paints all outlines before it in its group.
struct Style {
  AnimatedColor color;
  std::unique_ptr<Gradient> gradient;   ///< Replaces `color`.
  std::unique_ptr<StrokeStyle> stroke;  ///< Null for a fill.
  AnimatedNumber opacity{1};
  FillRule rule = FillRule::non_zero;
  BlendMode blend = BlendMode::normal;
};

// Modifiers. They change all outlines before them in their group, wherever those are painted.

struct Trim {
  AnimatedNumber start;
  AnimatedNumber end{1};
  AnimatedNumber offset;    ///< In turns.
  bool sequential = false;  ///< The outlines count as one long path.
};

struct RoundCorners {
  AnimatedNumber radius;
};

struct PuckerBloat {
  AnimatedNumber amount;
};

struct ZigZag {
  AnimatedNumber amplitude;
  AnimatedNumber ridges;
  AnimatedNumber point_type{1};  ///< 2 is smooth.
};

struct OffsetPath {
  AnimatedNumber amount;
  LineJoin join = LineJoin::miter;
  AnimatedNumber miter_limit{4};
};

/// Unlike the other modifiers, a merge changes only what later styles paint.
struct Merge {
  std::optional<detail::BooleanOperation> operation;  ///< Without one, outlines are only joined.
};

// Containers.

struct ShapeItem;

struct ShapeGroup {
  std::vector<ShapeItem> items;  ///< The topmost first.
  std::unique_ptr<Transform> transform;
  BlendMode blend = BlendMode::normal;
};

struct Repeater {
  std::vector<ShapeItem> items;  ///< The items before the repeater in its group.
  AnimatedNumber copies;
  AnimatedNumber offset;
  std::unique_ptr<Transform> step;
  AnimatedNumber start_opacity{1};
  AnimatedNumber end_opacity{1};
  bool first_on_top = true;
};

struct ShapeItem {
  std::string name;
  std::variant<ShapeGroup, PathOutline, Rectangle, Ellipse, Polystar, Style, Trim, RoundCorners,
               PuckerBloat, ZigZag, OffsetPath, Merge, Repeater>
      content;
};

/// For `std::visit` with one lambda for each alternative.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace gnomon::lottie
