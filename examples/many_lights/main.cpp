// A thousand moving lights. Each pixel pays only for the few that reach its cluster.

#include <cmath>
#include <random>

#include <gnomon/debug/debug_panel.hpp>
#include <gnomon/gnomon.hpp>

namespace gn = gnomon;
using namespace gn::literals;

namespace {

constexpr int light_count = 1000;
constexpr float field_radius = 30;

/// Carries its node round the middle of the field, with a bob.
struct Circling {
  double radius;
  double angle;

  void advance(gn::Node node, gn::Seconds delta) {
    angle += delta.count() * 1.2 / (radius + 2);
    const double height = 0.75 + 0.35 * std::sin(radius * angle);
    node.set(gn::Transform{{radius * std::cos(angle), height, radius * std::sin(angle)}});
  }
};

gn::Color rainbow(double angle) {
  const auto channel = [&](double phase) {
    return static_cast<float>(std::pow(0.64 + 0.36 * std::cos(angle + phase), 2));
  };
  return {channel(0), channel(2.1), channel(4.2)};
}

}  // namespace

int main(int argc, char** argv) {
  gn::App app({.title = "Many lights",
               .args = {argc, argv},
               .settings = {.background = 0x05060A_rgb,
                            .environment = {.intensity = 0.06F},
                            .ambient_occlusion = false,
                            .exposure = {.metering = gn::Metering::manual},
                            .bloom = 0.3F},
               .help = "Hold L to see how many lights each pixel has. F1: panel."});
  app.attach<gn::DebugPanel>({.visible = false});

  gn::Scene scene;
  const gn::Material clay = gn::material({.roughness = 0.4F});
  scene.add("floor", gn::Model{gn::plane(6 * field_radius), clay});

  // Rings of pillars, with a lane for the lights between each ring and the next.
  gn::Node pillars = scene.add("pillars");
  const gn::Model pillar{gn::cube(), clay};
  for (int radius = 0; radius <= field_radius; radius += 3) {
    const int count = std::max(3 * radius, 1);
    for (int i = 0; i < count; ++i) {
      const gn::Quat turn = gn::rotation_y(360_deg * i / count);
      const float height = 1.4F + std::sin(0.5F * radius + 18.85F * i / count);
      pillars.add("pillar",
                  gn::Transform{turn * gn::Vec3(radius, height / 2, 0), turn, {0.6F, height, 0.6F}},
                  pillar);
    }
  }

  gn::Node lights = scene.add("lights");
  const gn::Mesh bulb = gn::sphere(0.05F, 8);
  std::minstd_rand random;
  const auto unit = [&] { return static_cast<double>(random()) / std::minstd_rand::max(); };
  for (int i = 0; i < light_count; ++i) {
    const double lane = std::floor(std::sqrt(unit()) * field_radius / 3);
    const Circling path{3 * lane + 0.7 + 1.6 * unit(), 6.283 * unit()};
    const gn::Color color = rainbow(path.angle + 0.45 * lane);
    lights.add("light", path, gn::Light{.color = color, .intensity = 1.2F, .range = 2.4F},
               gn::Model{bulb, gn::material({.emissive = color, .emissive_strength = 16})});
  }

  const gn::Node camera = scene.add("camera", gn::Transform{.position = {0, 15, 27}}, gn::Camera{});
  gn::OrbitCamera orbit(camera, {.target = {0, 0, 5}, .min_pitch = 2_deg});

  while (const auto frame = app.next_frame()) {
    const gn::Input& input = app.input();
    if (input.pressed(gn::Key::l) || input.released(gn::Key::l)) {
      app.renderer().edit([&](gn::RenderSettings& settings) {
        settings.view = input.held(gn::Key::l) ? gn::View::lights : gn::View::lit;
      });
    }
    orbit.update(input, *frame);
    app.draw(scene, camera);
  }
}
