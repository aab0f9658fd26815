#include "gnomon/overlay/legend.hpp"

#include "gnomon/core/internal/require.hpp"
#include "gnomon/vector/internal/text_outline.hpp"

namespace gnomon {
namespace {

constexpr int bar_pixels = 512;
constexpr float legend_tick_length = 4;

Picture bar_of(const ColorMap& map) {
  Image bar({bar_pixels, 1});
  for (int x = 0; x < bar_pixels; ++x) bar.at(x, 0) = to_rgba8(map((x + 0.5) / bar_pixels));
  return Picture(std::move(bar));
}

}  // namespace

Item add_legend(const Item& parent, const ColorMap& map, const LegendOptions& options,
                ItemOptions item_options) {
  const Vec2 bar = options.bar_size;
  detail::require_positive("LegendOptions::bar_size", std::min(bar.x, bar.y));
  detail::require_color("LegendOptions::text_color", options.text_color);
  const std::vector<Tick> ticks = options.scale.ticks(options.tick_count, options.formatter);
  const float line_height = std::ceil(detail::outline_text("0", options.font).bounds.height);
  const float bar_top = options.title.empty() ? 0 : line_height + legend_tick_length;
  const float bar_bottom = bar_top + bar.y;
  item_options.size = {bar.x, bar_bottom + legend_tick_length + line_height};

  Item legend = parent.add(Group{}, item_options);
  if (!options.title.empty()) legend.add(Text{options.title, options.font, options.text_color});
  legend.add(bar_of(map),
             {.position = {0, bar_top}, .pivot = Vec2(0), .stretch = bar / Vec2(bar_pixels, 1)});
  for (const Tick& tick : ticks) {
    const auto x = static_cast<float>(options.scale.fraction(tick.value) * (bar.x - 1));
    const Item mark = legend.add(Box{options.text_color}, {.position = {std::round(x), bar_bottom},
                                                           .size = {1, legend_tick_length}});
    mark.add(Text{tick.label, options.font, options.text_color},
             {.anchor = Anchor::top, .position = {0, legend_tick_length}});
  }
  return legend;
}

}  // namespace gnomon
