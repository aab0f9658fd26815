// The program that docs/tutorial.md builds. This folder is also a CMake project of its own.
#include <gnomon/gnomon.hpp>
namespace gn = gnomon;
using namespace gn::literals;

struct Orbiting {
  gn::Seconds year;

  void advance(gn::Node node, gn::Seconds delta) const {
    node.rotate(gn::rotation_y(360_deg * (delta / year)));
  }
};

int main(int argc, char** argv) {
  gn::App app({.title = "Orrery", .args = {argc, argv}});
  gn::Scene scene;
  scene.add("table", gn::Model{gn::cylinder(6, 0.2F, 96), gn::material({.color = 0xC9C2D6_rgb})});
  gn::Node camera = scene.add("camera", gn::Transform{.position = {0, 6, 11}}, gn::Camera{});
  gn::OrbitCamera orbit(camera);

  const gn::Material glow = gn::material({.emissive = 0xFFC857_rgb, .emissive_strength = 6});
  gn::Node sun =
      scene.add("sun", gn::Transform{.position = {0, 2, 0}},
                gn::Model{.mesh = gn::sphere(), .material = glow, .casts_shadows = false},
                gn::Light{.color = 0xFFE3B0_rgb, .intensity = 40, .casts_shadows = true});
  app.renderer().edit([](gn::RenderSettings& settings) { settings.environment.intensity = 0.4F; });

  const gn::Mesh ball = gn::sphere(0.42F);
  double distance = 0.8;
  for (const gn::Color color : {0xE4572E_rgb, 0x4CC9F0_rgb, 0x7BC950_rgb}) {
    distance += 1;
    gn::Node arm = scene.add("arm", gn::Transform{.rotation = gn::rotation_y(125_deg * distance)},
                             Orbiting{.year = 3s * distance});
    arm.add("planet", gn::Transform{.position = {distance, 0.6, 0}},
            gn::Model{ball, gn::material({.color = color})});
  }

  gn::Overlay hud;
  hud.add(gn::load_lottie(gn::asset_path("ripple.json")), {.position = {8, 8}})
      .play({.loop = true});
  gn::Item badge = hud.add(gn::load_svg(gn::asset_path("planet.svg")),
                           {.position = {40, 40}, .shadow = gn::DropShadow{}});
  hud.add(gn::Text{"Space raises the sun", {.size = 24}}, {.position = {140, 58}});

  bool raised = false;
  while (auto frame = app.next_frame()) {
    if (app.input().pressed(gn::Key::space)) {
      raised = !raised;
      sun.set(gn::Transform{.position = {0, raised ? 4 : 2, 0}}, gn::Spring{.period = 1s});
      badge.rotation().set(raised ? 40_deg : 0_deg, 500ms);
    }
    orbit.update(app.input(), *frame);
    app.draw(scene, camera, hud);
  }
}
