// Everything glides the same way: single values, a path, keyed marks, a light, and a field of
// instances that the GPU moves.

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <random>

#include <gnomon/debug/debug_panel.hpp>
#include <gnomon/gnomon.hpp>

#include "widgets.hpp"

using namespace examples;
using namespace gn::literals;

namespace {

constexpr int field_side = 32;
constexpr float track_length = 150;

/// A card with a dot for each kind of transition, which runs from one end of its track to the
/// other.
class Race {
 public:
  explicit Race(const gn::Item& card) {
    const std::array<std::pair<const char*, gn::Transition>, 6> kinds{{
        {"Linear", gn::Tween{1s, gn::ease::linear}},
        {"Cubic", 1s},
        {"Bounce", gn::Tween{1s, gn::ease::bounce_out}},
        {"Bézier", gn::Tween{1s, gn::ease::CubicBezier{0.7F, -0.3F, 0.2F, 1.3F}}},
        {"Steps", gn::Tween{1s, [](float t) { return std::floor(t * 5) / 5; }}},
        {"Spring", gn::Spring{.period = 600ms, .damping = 0.55F}},
    }};
    float y = 50;
    for (const auto& [name, transition] : kinds) {
      card.add(caption(name), {.position = {18, y - 7}});
      const gn::Item track =
          card.add(gn::Box{0x2C3A52_rgb, 2}, {.position = {92, y - 2}, .size = {track_length, 4}});
      const gn::Item dot = track.add(gn::Box{0xFDC527_rgb, 7},
                                     {.position = {0, 2}, .pivot = gn::Vec2(7), .size = {14, 14}});
      lanes_.emplace_back(dot, transition);
      y += 26;
    }
  }

  void run(bool to_the_right) {
    for (const auto& [dot, transition] : lanes_) {
      dot.position().set({to_the_right ? track_length : 0, 2}, transition);
    }
  }

 private:
  std::vector<std::pair<gn::Item, gn::Transition>> lanes_;
};

/// A star with another number of points at each step, and sometimes a circle.
gn::Shape emblem(int step, gn::Color color) {
  if (step % 4 == 3) return {gn::Path().add_ellipse({-44, -44, 88, 88}), color};
  const int points = std::array{5, 3, 12}.at(step % 4);
  std::vector<gn::Vec2> corners;
  for (int i = 0; i < 2 * points; ++i) {
    const float angle = (180_deg * i / points).radians();
    const float radius = i % 2 == 0 ? 52 : (points == 12 ? 36 : 25);
    corners.emplace_back(radius * std::sin(angle), -radius * std::cos(angle));
  }
  return {gn::Path().add_polygon(corners), color};
}

/// Some of 14 bars, shuffled or sorted. A bar's key gives its height and colour.
gn::MarkData bar_chart(bool sorted, std::mt19937& random, const gn::ColorMap& colors) {
  gn::MarkData bars{.keys = std::vector<gn::DataKey>(14)};
  std::iota(bars.keys.begin(), bars.keys.end(), 1);
  std::ranges::shuffle(bars.keys, random);
  bars.keys.resize(sorted ? 14 : 9);
  if (sorted) std::ranges::sort(bars.keys);
  const float pitch = 238 / static_cast<float>(bars.keys.size());
  float x = pitch / 2;
  for (const gn::DataKey key : bars.keys) {
    const float share = static_cast<float>(key) / 14;
    bars.positions.emplace_back(x, -share * 50);
    bars.sizes.emplace_back(pitch - 4, share * 100);
    bars.colors.push_back(colors(0.25F + 0.7F * share));
    x += pitch;
  }
  return bars;
}

float cells_from_middle(std::size_t index) {
  const std::size_t row = index / field_side;
  return glm::length(gn::Vec2(index % field_side, row) - (field_side - 1) / 2.0F);
}

/// Columns as high as ripples, dunes, a pyramid or four hills.
gn::InstanceData relief(int step, const gn::ColorMap& colors) {
  gn::InstanceData columns;
  for (int i = 0; i < field_side * field_side; ++i) {
    const int row = i / field_side;
    const gn::Vec2 p = (gn::Vec2(i % field_side, row) - (field_side - 1) / 2.0F) * 0.3F;
    const float radius = glm::length(p);
    const float share =
        std::array{(0.5F + 0.5F * std::cos(2.2F * radius)) / (1 + 0.06F * radius * radius),
                   0.45F + 0.45F * std::sin(1.2F * p.x + 1.5F * std::sin(0.8F * p.y)),
                   1 - std::floor(std::max(std::abs(p.x), std::abs(p.y)) / 0.6F) / 8,
                   std::pow(std::sin(0.66F * p.x) * std::sin(0.66F * p.y), 2.0F)}
            .at(step % 4);
    const float height = 0.15F + 2.6F * share;
    columns.positions.emplace_back(p.x, height / 2, p.y);
    columns.scales.emplace_back(0.26F, height, 0.26F);
    columns.colors.push_back(colors(0.25F + 0.73F * share));
  }
  return columns;
}

gn::Transform sun_at(int step) {
  return {.rotation = gn::rotation_y(step % 2 == 0 ? 140_deg : 275_deg) * gn::rotation_x(42_deg)};
}

}  // namespace

int main(int argc, char** argv) {
  gn::App app({.title = "Transitions",
               .args = {argc, argv},
               .settings = {.shadows = {.cascades = 1, .distance = 28}},
               .help = "Space interrupts with the next change. Drag to turn. F1 shows the panel."});
  app.attach<gn::DebugPanel>({.visible = false});
  const gn::ColorMap colors = gn::ColorMap::plasma();
  std::mt19937 random(1);

  gn::Scene scene;
  scene.add("ground",
            gn::Model{gn::plane(400), gn::material({.color = 0xD9D4CE_rgb, .roughness = 1})});
  gn::Instances columns({gn::cube(), gn::material({.color = {1, 1, 1}})}, relief(0, colors));
  const gn::Stagger outwards = [](std::size_t i) { return 30ms * cells_from_middle(i); };
  columns.positions.animate({.stagger = outwards});
  columns.scales.animate({.stagger = outwards});
  columns.colors.animate({.stagger = outwards});
  gn::Node field = scene.add("field", std::move(columns));
  gn::Node sun = scene.add("sun", sun_at(0),
                           gn::Light{.type = gn::LightType::directional, .casts_shadows = true});
  const gn::Node camera =
      scene.add("camera", gn::Transform{.position = {5.6, 8.4, 10.6}}, gn::Camera{});
  gn::OrbitCamera orbit(camera, {.target = {-1, 0, 1.7}, .min_pitch = 5_deg});

  gn::Overlay overlay;
  const auto add_card = [&](const char* title, float y, float height) {
    gn::Item card = overlay.add(panel(), {.position = {24, y}, .size = {274, height}});
    card.add(text(title, 14, 700), {.position = {18, 14}});
    return card;
  };
  Race race(add_card("Easings and a spring", 24, 206));
  const gn::Item shape = add_card("A path that morphs", 246, 166)
                             .add(emblem(0, colors(0.5)), {.position = {137, 100}});
  const gn::MarksItem bars =
      add_card("Marks with keys", 428, 166).add(gn::Marks{}, {.position = {18, 148}});
  bars->corner_radii.fill(3);
  const auto on_baseline = [](gn::Vec2 centre, std::size_t) { return gn::Vec2(centre.x, 0); };
  bars->positions.animate({.enter = on_baseline, .exit = on_baseline});
  bars->set(bar_chart(true, random, colors));

  int step = 0;
  gn::Seconds next_change = 500ms;
  while (auto frame = app.next_frame()) {
    if (frame->time >= next_change || app.input().pressed(gn::Key::space)) {
      next_change = frame->time + 2400ms;
      ++step;
      race.run(step % 2 == 1);
      shape.set_content(emblem(step, colors(0.5 + 0.15 * (step % 4))), 1s);
      bars->set(bar_chart(step % 2 == 0, random, colors), 1s);
      field.edit<gn::Instances>([&](gn::Instances& all) { all.set(relief(step, colors), 1s); });
      sun.set(sun_at(step), 2s);
    }
    orbit.update(app.input(), *frame);
    app.draw(scene, camera, overlay);
  }
}
