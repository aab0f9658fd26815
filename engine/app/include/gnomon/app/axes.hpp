#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gnomon/core/data_scale.hpp"
#include "gnomon/overlay/item.hpp"
#include "gnomon/scene/item_sets.hpp"

namespace gnomon {

/// A square of cells in the XZ plane, around the origin: `scene.add("grid", Lines(grid_lines()))`.
LineData grid_lines(float side = 10, int cells = 10, Color color = {0.2F, 0.2F, 0.2F});

/// One of the three of Axes.
struct Axis {
  std::string title;
  DataScale scale;
  float length = 10;        ///< Metres.
  std::vector<Tick> ticks;  ///< Empty: the scale's own.
  TickFormatter formatter;  ///< Labels the scale's own ticks.
};

/// The axes start at the parent's origin. `x` runs along +X, `y` along +Y and `z` along −Z, away
/// from a camera that sees the other two as on paper. Any of them may be left out.
struct AxesOptions {
  std::optional<Axis> x;
  std::optional<Axis> y;
  std::optional<Axis> z;
  Color axis_color{0.4F, 0.4F, 0.4F};
  Color grid_color{0.06F, 0.06F, 0.06F};  ///< On the floor, the back wall and the left wall.
  Color text_color{0.7F, 0.7F, 0.7F};
  Font font{.size = 12};
};

/// A handle to axes with ticks, labels and grids. The lines are a child of `parent`, and the labels
/// a child of `label_parent`. Labels that would overlap are thinned out.
class Axes {
 public:
  Axes(Node parent, const Item& label_parent, AxesOptions options);

  /// Where a datum lies in the parent's space.
  Vec3 position_of(DVec3 values) const;
  /// They fade during the transition.
  void set_visible(bool visible, const Transition& transition = {});
  void remove();

 private:
  AxesOptions options_;
  Node lines_;
  Item labels_;
};

}  // namespace gnomon
