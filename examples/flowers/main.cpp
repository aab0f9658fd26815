// Two hundred flowers from one baked animation: each has its own time, place and tint, and together
// they are one draw call with no rasterizing.

#include <array>
#include <cmath>

#include <gnomon/debug/debug_panel.hpp>
#include <gnomon/gnomon.hpp>

#include "widgets.hpp"

using namespace examples;
using namespace gn::literals;

namespace {

constexpr int flower_count = 200;

void bloom(const gn::Player& flower) {
  flower.play("bloom", {.on_end = [flower] { flower.play("sway", {.loop = true}); }});
}

/// From the middle of the screen: the spiral of a sunflower's seeds, or rows.
gn::Vec2 place_of(int index, bool spiral, gn::Vec2 screen) {
  if (!spiral) {
    const int row = index / 20;
    const gn::Vec2 cell(index % 20 + (row % 2 == 0 ? 0.25 : 0.75), row + 0.5);
    return (cell / gn::Vec2(20, 10) - 0.5F) * screen * gn::Vec2(0.94F, 0.86F);
  }
  const float angle = (137.508_deg * index).radians();
  const float radius = std::sqrt((static_cast<float>(index) + 0.5F) / flower_count);
  return gn::Vec2(std::cos(angle), std::sin(angle)) * radius * screen * gn::Vec2(0.46F, 0.43F);
}

}  // namespace

int main(int argc, char** argv) {
  gn::App app(
      {.title = "Flowers",
       .args = {argc, argv},
       .settings = {.background = 0x12302E_rgb},
       .help = "Touch a flower to make it bloom again. Space replants. F1 shows the panel."});
  app.attach<gn::DebugPanel>({.visible = false});
  gn::Scene scene;
  const gn::Node camera = scene.add("camera", gn::Camera{});
  gn::Overlay garden;

  const gn::BakedLottie clips(gn::load_lottie(gn::asset_path("flower.json")),
                              {.markers = {"bloom", "sway"}});
  const gn::ColorMap tints(
      std::array{0xFFF4D6_rgb, 0xFFD25E_rgb, 0xFF9A76_rgb, 0xFF7FB6_rgb, 0xC9A4FF_rgb});
  std::vector<gn::Player> flowers;
  for (int i = 0; i < flower_count; ++i) {
    const gn::Player flower = garden.add(
        clips, {.anchor = gn::Anchor::center, .tint = tints(1.0 * i / flower_count), .order = -i});
    flower.play("bloom", {.speed = 1.5 - 1.0 * i / flower_count,
                          .on_end = [flower] { flower.play("sway", {.loop = true}); }});
    flower.seek(12);
    flower.on_hover([flower](bool inside) {
      if (inside && flower.marker() == "sway") bloom(flower);
    });
    flowers.push_back(flower);
  }
  garden.add(caption("Touch a flower · Space replants"),
             {.anchor = gn::Anchor::bottom_left, .position = {16, -12}, .order = 1});

  std::vector<gn::Transition> glides;
  glides.reserve(flower_count);
  for (int i = 0; i < flower_count; ++i) glides.emplace_back(gn::Spring{900ms, 0.75F, 2ms * i});

  bool spiral = true;
  while (auto frame = app.next_frame()) {
    if (app.input().pressed(gn::Key::space)) spiral = !spiral;
    const gn::Vec2 screen = frame->logical_size();
    const float spacing = std::sqrt(screen.x * screen.y / flower_count);
    // Setting the same target again restarts nothing, so every frame may state the whole layout.
    for (int i = 0; i < flower_count; ++i) {
      const gn::Transition glide = frame->index == 0 ? gn::Transition() : glides[i];
      flowers[i].position().set(place_of(i, spiral, screen), glide);
      flowers[i].size().set(gn::Vec2(spacing * (0.95F + 0.08F * static_cast<float>(i * 7 % 5))));
    }
    app.draw(scene, camera, garden);
  }
}
