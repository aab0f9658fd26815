#pragma once

#include <string>

#include "gnomon/core/color_map.hpp"
#include "gnomon/core/data_scale.hpp"
#include "gnomon/overlay/item.hpp"

namespace gnomon {

/// What add_legend shows around its colour map.
struct LegendOptions {
  std::string title;
  DataScale scale;
  int tick_count = 5;
  Vec2 bar_size{240, 10};  ///< Logical pixels.
  Font font{.size = 12};
  Color text_color{0.7F, 0.7F, 0.7F};
  TickFormatter formatter;
};

/// A group with the title, the map as a level bar, and ticks below that. `item_options.size` is not
/// used.
Item add_legend(const Item& parent, const ColorMap& map, const LegendOptions& options,
                ItemOptions item_options = {});

}  // namespace gnomon
