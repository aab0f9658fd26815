#pragma once

#include "draw/memo.hpp"
#include "draw/style_painter.hpp"
#include "geometry/modifiers.hpp"

namespace gnomon::lottie {

/// Draws shape layers. Items are listed from the top down, and a modifier changes outlines that
/// styles before it paint; so it first goes through the items, noting what to paint, and then
/// paints that backwards.
class ShapeBuilder {
 public:
  void next_frame(const LottieLimits& limits);
  void draw(const ShapeGroup& shapes, const Affine& transform, const Sampler& sample,
            const Brush& brush);

 private:
  struct Outline {
    const Path* path;             ///< In the model, in `paths_` or in `merges_`.
    Affine placement;             ///< Into the space of the group whose items are being added.
    bool joins_previous = false;  ///< To a merge, both are one operand.
    bool merged = false;          ///< Only styles from before the merge paint it.
  };
  struct PlacedOutline {
    std::size_t outline;
    Affine placement;
  };
  /// A style and its outlines, or the end of a group that is composited as one.
  struct Step {
    const Style* style = nullptr;
    std::size_t first = 0;  ///< A style's range in `placed_`. For a group, its first step.
    std::size_t end = 0;
    Affine transform;
    float opacity = 1;
    BlendMode blend = BlendMode::normal;
  };
  /// The group whose items are being added.
  struct Scope {
    const Sampler& sample;
    Affine transform;  ///< To pixels.
    std::size_t first_outline;
    bool visible;  ///< If not, its outlines still count for styles further out.
  };

  void add_items(const std::vector<ShapeItem>& items, const Scope& scope);
  void add_group(const std::vector<ShapeItem>& items, const Affine& placement, float opacity,
                 BlendMode blend, const Scope& outer);
  void add(const ShapeGroup& group, const Scope& scope);
  void add(const Repeater& repeater, const Scope& scope);
  void add(const PathOutline& outline, const Scope& scope);
  template <class Primitive>
  void add(const Primitive& primitive, const Scope& scope);
  void add(const Style& style, const Scope& scope);
  void add(const Trim& trim, const Scope& scope);
  void add(const RoundCorners& round, const Scope& scope);
  void add(const PuckerBloat& pucker, const Scope& scope);
  void add(const ZigZag& zigzag, const Scope& scope);
  void add(const OffsetPath& offset, const Scope& scope);
  void add(const Merge& merge, const Scope& scope);

  Path& new_path();
  void add_outline(const Bezier& bezier);
  std::span<Outline> outlines_in(const Scope& scope);
  template <class Modify>
  void modify_contours(const Scope& scope, const Modify& modify);
  void paint_steps(std::size_t first, std::size_t end, const Sampler& sample, const Brush& brush);

  std::vector<Outline> outlines_;
  std::vector<PlacedOutline> placed_;
  std::vector<Step> steps_;
  std::deque<Path> paths_;  ///< Those from `paths_used_` on are unused, but keep their capacity.
  std::size_t paths_used_ = 0;

  Bezier bezier_;
  Bezier modified_;
  Path combined_;
  detail::PathMeasure measure_;
  Offsetter offsetter_;
  Memo<Path> merges_;
  detail::Budget merge_budget_{"vertices and crossings in merged paths", "vertices"};
  StylePainter painter_;
};

}  // namespace gnomon::lottie
