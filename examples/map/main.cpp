// An extruded choropleth from a GeoJSON file, which glides between years, with borders, arcs,
// labels, a tooltip and the sun's shadows.

#include <fmt/format.h>

#include "choropleth.hpp"
#include "projection.hpp"
#include "widgets.hpp"
namespace gn = gnomon;
using namespace gn::literals;

namespace {

std::string tooltip_for(const atlas::Region& region, int year) {
  const auto found = region.values.find(year);
  if (found == region.values.end()) return region.name + "\nNo data";
  return fmt::format("{}\n{}: {:g}", region.name, year, found->second);
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): App reports an Error that nothing catches.
int main(int argc, char** argv) {
  gn::App app({.title = "Map",
               .args = {argc, argv},
               .settings = {.background = 0x0B1220_rgb, .tone_mapper = gn::ToneMapper::none},
               .help = "[FILE.geojson] Properties such as \"2020\" hold the years' values.\n"
                       "Left and Right change the year, and Space plays or stops. Drag to turn."});
  atlas::Atlas world =
      atlas::read_geojson(app.arguments().empty() ? gn::asset_path("map/world.geojson")
                                                  : std::filesystem::path(app.arguments().front()));
  atlas::project(world.regions, {20, 11});

  gn::Scene scene;
  gn::Overlay overlay;
  const gn::Node camera = scene.add("camera", gn::Camera{.field_of_view = 35_deg});
  gn::OrbitCamera orbit(camera, {.min_distance = 1, .max_distance = 60, .min_pitch = 5_deg});
  orbit.set({{0, 0.3, 0.5}, 19, 0_deg, 46_deg});
  scene.add("sun", gn::Transform{.rotation = gn::rotation_towards({0.8, -0.7, -0.3})},
            gn::Light{.type = gn::LightType::directional, .intensity = 4, .casts_shadows = true});
  scene.add("sea",
            gn::Model{gn::plane(400), gn::material({.color = 0x14233A_rgb, .roughness = 1})});

  atlas::Choropleth map(std::move(world.regions), scene.root(), overlay.root());
  const std::vector<int>& years = map.years();
  if (!years.empty()) {
    gn::add_legend(overlay.root(), gn::ColorMap::viridis(), {.scale = map.scale()},
                   {.anchor = gn::Anchor::bottom_right, .position = {-32, -20}});
  }
  overlay.add(examples::text(world.title, 20, 600), {.position = {28, 20}});
  const gn::Item year_label =
      overlay.add(examples::text(""), {.anchor = gn::Anchor::top_right, .position = {-32, 12}});
  const gn::Item tooltip =
      overlay.add(examples::panel(8), {.keep_on_screen = true,
                                       .order = 1,
                                       .visible = false,
                                       .layout = gn::ItemLayout{.padding = {10, 7}}});
  const gn::Item tooltip_text = tooltip.add(examples::text(""));

  std::size_t shown = 0;
  const auto year = [&] { return years.empty() ? 0 : years[shown]; };
  const auto step = [&](std::size_t by, const gn::Transition& transition) {
    if (!years.empty()) {
      shown = (shown + by) % years.size();
      year_label.set_content(examples::text(std::to_string(year()), 36, 700));
    }
    map.show(year(), transition);
  };
  step(years.size() - 1, {});

  bool playing = true;
  gn::Seconds waited{0};
  while (auto frame = app.next_frame()) {
    const gn::Input& input = app.input();
    orbit.update(input, *frame);
    const bool back = input.pressed(gn::Key::left);
    const bool by_hand = back || input.pressed(gn::Key::right);
    playing = !by_hand && playing != input.pressed(gn::Key::space);
    waited += frame->delta;
    if (by_hand || (playing && waited > 2.5s)) {
      waited = 0s;
      step(back ? years.size() - 1 : 1, 1.2s);
    }

    const atlas::Region* region =
        map.region_at(app.renderer().pick(scene, camera, app.target(), input.pointer()));
    tooltip.set_visible(region != nullptr);
    if (region != nullptr) {
      tooltip_text.set_content(examples::text(tooltip_for(*region, year()), 13));
      tooltip.position().set(input.pointer() + gn::Vec2(16, 18));
    }
    app.draw(scene, camera, overlay);
  }
}
