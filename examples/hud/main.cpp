// A HUD from designers' files: markers as clips, colours by keypath, buttons, a tag that follows a
// node, and an animation as a texture in the scene.

#include <cmath>

#include <gnomon/debug/debug_panel.hpp>
#include <gnomon/gnomon.hpp>

#include "widgets.hpp"

using namespace examples;
using namespace gn::literals;

namespace {

const gn::DropShadow soft_shadow{.opacity = 0.45F, .angle = 180_deg, .distance = 5, .softness = 22};

void build_landing_pad(gn::Scene& scene, const gn::Texture& radar) {
  const gn::Material stone = gn::material({.color = 0xDDE0E6_rgb, .roughness = 0.8F});
  const gn::Material steel = gn::material({.color = 0x56688A_rgb});
  scene.add("ground",
            gn::Model{gn::plane(2000), gn::material({.color = 0xC9A27A_rgb, .roughness = 1})});
  scene.add("pad", gn::Model{gn::cylinder(3.4F, 0.4F, 96), stone});
  scene.add("ring", gn::Transform{.position = {0, 0.2, 0}, .scale = {1, 0.2F, 1}},
            gn::Model{gn::torus(2.2F, 0.07F, 96), gn::material({.color = 0xFF8A3D_rgb})});
  for (int i = 0; i < 7; ++i) {
    const gn::Quat turn = gn::rotation_y(42_deg * i + 75_deg);
    const float height = 0.7F + 0.45F * static_cast<float>(i % 3);
    scene.add("crate",
              gn::Transform{turn * gn::Vec3(0, height / 2, 5.4F), turn, {0.9F, height, 0.9F}},
              gn::Model{gn::cube(), i % 2 == 0 ? stone : steel});
  }
  gn::Node board = scene.add("board", gn::Transform{.position = {0, 1.55, -2.6}});
  board.add("frame", gn::Transform{.scale = {2.4F, 2.7F, 0.2F}}, gn::Model{gn::cube(), steel});
  board.add("screen", gn::Transform{{0, 0.15, 0.11}, gn::rotation_x(90_deg)},
            gn::Model{gn::plane(2.1F),
                      gn::material({.color = {1, 1, 1}, .color_map = {radar}, .unlit = true})});
  scene.add("sun", gn::Transform{.rotation = gn::rotation_towards({0.8F, -0.75F, -0.45F})},
            gn::Light{.type = gn::LightType::directional,
                      .color = 0xFFE6C8_rgb,
                      .intensity = 3,
                      .casts_shadows = true});
}

gn::Node add_drone(gn::Scene& scene, const gn::Material& paint) {
  gn::Node drone = scene.add("drone", gn::Model{gn::sphere(0.32F), paint});
  drone.add("rim", gn::Model{gn::torus(0.5F, 0.07F), gn::material({.color = 0xF4F1EA_rgb})});
  return drone;
}

/// Returns the robot on it.
gn::Player add_status_card(gn::Overlay& hud) {
  const gn::Item card =
      hud.add(panel(), {.position = {24, 24}, .size = {330, 128}, .shadow = soft_shadow});
  card.add(text("Scout unit 7", 19, 700), {.position = {132, 18}});
  card.add(caption("Landing pad · all clear"), {.position = {132, 44}});
  // What animates lies over the card and not in it, so that the card's shadow is cast only once.
  const gn::Item front = hud.add(gn::Group{}, {.position = {24, 24}});
  const gn::Lottie heart = gn::load_lottie(gn::asset_path("hud/heart.json"));
  for (int i = 0; i < 5; ++i) {
    const gn::Player life = front.add(heart, {.position = {127 + 35 * i, 70}, .size = {38, 38}});
    if (i < 4) {
      life.play({.loop = true});
      life.seek(36 - 3 * i);
    } else {
      life.set_color("**.palette.base", 0x3A465C_rgb);
    }
  }
  return front.add(gn::load_lottie(gn::asset_path("hud/robot.json")),
                   {.position = {8, 4}, .size = {118, 0}});
}

void add_controls(gn::Overlay& hud, const gn::Player& robot,
                  const std::function<void(gn::Color)>& repaint) {
  const gn::Item bar = hud.add(panel(18), {.anchor = gn::Anchor::bottom,
                                           .position = {0, -24},
                                           .size = {540, 64},
                                           .shadow = soft_shadow});
  const auto idle = [robot] { robot.play("idle", {.loop = true}); };
  const auto slot = [](int x, int width) {
    return gn::ItemOptions{.anchor = gn::Anchor::left, .position = {x, 0}, .size = {width, 36}};
  };
  add_button(bar, "Idle", slot(14, 96), idle);
  add_button(bar, "Walk", slot(120, 96), [robot] { robot.play("walk", {.loop = true}); });
  add_button(bar, "Celebrate", slot(226, 104), [=] { robot.play("celebrate", {.on_end = idle}); });
  int x = 352;
  for (const gn::Color color : {0xFF8A3D_rgb, 0xFF4D6D_rgb, 0x3DD6A3_rgb, 0x8C7BFF_rgb}) {
    const gn::Item swatch = bar.add(gn::Box{color, 18, {1, 1, 1, 0.5F}, 2}, slot(x, 36));
    make_button(swatch, [=] { repaint(color); });
    x += 46;
  }
  robot.play("celebrate", {.on_end = idle});
}

}  // namespace

int main(int argc, char** argv) {
  const gn::Color haze = 0xB4C4D8_rgb;
  gn::App app({.title = "HUD",
               .args = {argc, argv},
               .settings = {.environment = {.sky = {0x86AEE0_rgb, haze, haze}, .visible = true},
                            .fog = {.density = 0.014F, .color = haze},
                            .shadows = {.cascades = 1, .distance = 24}},
               .help = "Click the buttons and the colours. Drag to turn. F1 shows the panel."});
  app.attach<gn::DebugPanel>({.visible = false});
  gn::Scene scene;
  gn::Overlay hud;

  const gn::Player radar =
      hud.add(gn::load_lottie(gn::asset_path("hud/radar.json")), {.visible = false});
  radar.play({.loop = true});
  build_landing_pad(scene, gn::texture(radar.pixel_source({256, 256})));
  const gn::Material paint = gn::material({.color = 0xFF8A3D_rgb, .roughness = 0.3F});
  gn::Node drone = add_drone(scene, paint);
  const gn::Node camera =
      scene.add("camera", gn::Transform{.position = {3, 3.9, 8.2}}, gn::Camera{});
  gn::OrbitCamera orbit(camera, {.target = {0, 0.9, 0}, .min_distance = 3, .min_pitch = 5_deg});

  const gn::Item tag =
      hud.add(panel(12), {.anchor = gn::Anchor::bottom, .size = {76, 24}, .keep_on_screen = true});
  tag.add(text("Drone", 12), {.anchor = gn::Anchor::center});
  gn::follow_node(tag, drone, {.point = {0, 0.5, 0}});
  const gn::SvgItem compass =
      hud.add(gn::load_svg(gn::asset_path("hud/compass.svg")), {.anchor = gn::Anchor::top_right,
                                                                .position = {-24, 24},
                                                                .size = {104, 104},
                                                                .shadow = soft_shadow});
  compass.set_fill("#north", paint->color);
  const gn::Player robot = add_status_card(hud);
  add_controls(hud, robot, [&](gn::Color color) {
    robot.set_color("**.palette.base", color, 400ms);
    compass.set_fill("#north", color, 400ms);
    scene.set(paint, {.color = color, .roughness = paint->roughness}, 400ms);
  });

  while (auto frame = app.next_frame()) {
    const double time = frame->time.count();
    drone.set(gn::Transform{{1.9 * std::cos(0.7 * time), 1.5 + 0.15 * std::sin(2 * time),
                             0.4 + 1.6 * std::sin(0.7 * time)}});
    orbit.update(app.input(), *frame);
    compass.rotation().set(orbit.orbit().yaw);
    app.draw(scene, camera, hud);
  }
}
