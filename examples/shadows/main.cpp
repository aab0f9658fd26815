// The three kinds of casting light over one still life, with nothing tuned.

#include <array>
#include <cmath>

#include <gnomon/debug/debug_panel.hpp>
#include <gnomon/gnomon.hpp>

namespace gn = gnomon;
using namespace gn::literals;

namespace {

/// White bars with clear gaps. As a cut-out it casts the bars alone.
gn::Material lattice() {
  gn::Image image(gn::Size{64, 64});
  for (int y = 0; y < 64; ++y) {
    for (int x = 0; x < 64; ++x) {
      const bool bar = (x + y) % 32 < 7 || (x + 64 - y) % 32 < 7;
      image.at(x, y) = {255, 255, 255, static_cast<std::uint8_t>(bar ? 255 : 0)};
    }
  }
  return gn::material({.color = 0x4F8FBF_rgb,
                       .color_map = {.texture = gn::texture(std::move(image)), .scale = {3, 2}},
                       .alpha_mode = gn::AlphaMode::cut_out,
                       .double_sided = true});
}

void arrange_still_life(gn::Scene& scene) {
  const auto put = [&](const char* name, gn::Transform place, gn::Mesh mesh, gn::Color color) {
    scene.add(name, place,
              gn::Model{std::move(mesh), gn::material({.color = color, .roughness = 0.8F})});
  };
  put("floor", {}, gn::plane(400), 0xE8E0D2_rgb);
  put("box", {{-2.6, 0.6, 1.2}, gn::rotation_y(25_deg)}, gn::cube(1.2F), 0xE4572E_rgb);
  put("ball", {{0, 0.7, 2.2}}, gn::sphere(0.7F), 0xF3A712_rgb);
  put("ring", {{2.6, 1.0, 0.8}, gn::rotation_x(90_deg)}, gn::torus(0.8F, 0.2F, 48), 0x29A19C_rgb);
  scene.add("lattice", gn::Transform{{-0.4, 1.2, -1.8}, gn::rotation_x(90_deg), {3.6F, 1, 2.4F}},
            gn::Model{gn::plane(), lattice()});
  // An avenue, for the cascades to reach along.
  for (int i = 0; i < 40; ++i) {
    const gn::DVec3 place(i % 2 == 0 ? -5 : 5, 1.5, -2.0 * (i - i % 2));
    put("post", {place}, gn::cylinder(0.18F, 3), 0xF4F1EA_rgb);
  }
}

}  // namespace

int main(int argc, char** argv) {
  const gn::Sky sky{.zenith = 0x4F82CC_rgb, .horizon = 0xD3E0EE_rgb};
  gn::App app({.title = "Shadows",
               .args = {argc, argv},
               .settings = {.environment = {.intensity = 0.5F, .sky = sky, .visible = true},
                            .fog = {.density = 0.012F, .color = sky.horizon},
                            .shadows = {.filter = gn::ShadowFilter::soft}},
               .help = "1, 2, 3: sun, spot and point light. F: filter. C: cascades. F1: panel."});
  app.attach<gn::DebugPanel>({.visible = false});

  gn::Scene scene;
  arrange_still_life(scene);
  std::array lights{
      scene.add("sun", gn::Transform{.position = {-8, 6, -5}},
                gn::Light{.type = gn::LightType::directional,
                          .color = 0xFFE8C8_rgb,
                          .intensity = 2.8F,
                          .casts_shadows = true,
                          .angular_radius = 1_deg}),
      scene.add("spot", gn::Transform{.position = {6, 5, 4}},
                gn::Light{.type = gn::LightType::spot,
                          .color = 0x9CC2FF_rgb,
                          .intensity = 100,
                          .inner_cone = 20_deg,
                          .outer_cone = 30_deg,
                          .casts_shadows = true,
                          .radius = 0.15F}),
      scene.add(
          "point", gn::Light{.color = 0xFF9F5A_rgb, .range = 9, .casts_shadows = true},
          gn::Model{.mesh = gn::sphere(0.06F),
                    .material = gn::material({.emissive = 0xFF9F5A_rgb, .emissive_strength = 20}),
                    .casts_shadows = false})};
  lights[0].look_at({0, 0, 0});
  lights[1].look_at({0, 0, 0});

  const gn::Node camera = scene.add("camera", gn::Transform{.position = {2.5, 4.2, 9.5}},
                                    gn::Camera{.near_plane = 0.5F});
  gn::OrbitCamera orbit(camera, {.target = {0, 0.8, 0}, .min_pitch = 2_deg});

  while (const auto frame = app.next_frame()) {
    const gn::Input& input = app.input();
    const std::array switches{gn::Key::digit1, gn::Key::digit2, gn::Key::digit3};
    for (std::size_t i = 0; i < lights.size(); ++i) {
      if (!input.pressed(switches[i])) continue;
      lights[i].edit<gn::Light>([](gn::Light& light) { light.active = !light.active; });
    }
    app.renderer().edit([&](gn::RenderSettings& settings) {
      gn::ShadowFilter& filter = settings.shadows.filter;
      if (input.pressed(gn::Key::f)) filter = gn::ShadowFilter((static_cast<int>(filter) + 1) % 3);
      if (input.pressed(gn::Key::c)) {
        settings.view = settings.view == gn::View::lit ? gn::View::cascades : gn::View::lit;
      }
    });

    const double turn = 0.6 * frame->time.count();
    lights[2].set(gn::Transform{.position = {1.1 * std::cos(turn), 1.3, 0.9 * std::sin(turn)}});
    orbit.update(input, *frame);
    app.draw(scene, camera);
  }
}
