// Formatters for ticks, and the asset root of what the panel saves.

#include <gnomon/debug/debug_panel.hpp>

#include "../0.1/release.hpp"

namespace charts02 {

namespace gn = gnomon;

int count_texts(const gn::Item& item, const std::string& words) {
  const gn::ItemContent content = item.content();
  const auto* text = std::get_if<gn::Text>(&content);
  int count = text != nullptr && text->text == words ? 1 : 0;
  for (const gn::Item& child : item.children()) count += count_texts(child, words);
  return count;
}

TEST(Charts02, AFormatterLabelsScalesAxesAndLegends) {
  const gn::TickFormatter percent = [](double share) {
    return std::to_string(std::lround(100 * share)) + "%";
  };
  EXPECT_EQ(gn::DataScale().ticks(3, percent).at(1).label, "50%");

  gn::Scene scene;
  gn::Overlay hud;
  const gn::Axes axes(scene.root(), hud.root(), {.x = gn::Axis{.formatter = percent}});
  gn::add_legend(hud.root(), gn::ColorMap::viridis(), gn::LegendOptions{.formatter = percent});
  EXPECT_EQ(count_texts(hud.root(), "100%"), 2);
}

TEST(Charts02, ThePanelHasNoAssetRootByDefault) {
  EXPECT_TRUE(gn::DebugPanelOptions().asset_root.empty());
}

}  // namespace charts02
