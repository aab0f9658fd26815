// What a game needs, a few lines each: input, a fixed step, cameras, ray casts and particles.
#include <gnomon/gnomon.hpp>
namespace gn = gnomon;
using namespace gn::literals;

namespace {

constexpr const char* help =
    "The arrows or the left stick move the ball, and a click strikes sparks.\n"
    "1, 2, 3: the orbit, follow or fly camera.  V: vsync.  F11: full screen.  F12: poster.png.";

struct Crate {};

void add_scenery(gn::Scene& scene) {
  scene.add("ground", gn::Transform{{0, -0.25, 0}},
            gn::Model{gn::cylinder(11, 0.5F, 64), gn::material({.color = 0xD8C9B0_rgb})});
  scene.add("sun", gn::Transform{.rotation = gn::rotation_y(120_deg) * gn::rotation_x(40_deg)},
            gn::Light{.type = gn::LightType::directional, .casts_shadows = true});
  const gn::Model crate{gn::cube(1.4F), gn::material({.color = 0x2E86AB_rgb})};
  for (int i = 0; i < 9; ++i) {
    const gn::Quat turn = gn::rotation_y(40_deg * i + 20_deg);
    scene.add("crate", gn::Transform{turn * gn::Vec3(0, 0.7F, 7), turn}, crate, Crate{});
  }

  scene.add("fountain", gn::Particles({.rate = 120,
                                       .lifetime = 2s,
                                       .spread = 12_deg,
                                       .speed = 9,
                                       .acceleration = {0, -9.8F, 0},
                                       .sizes = {0.2F, 0.2F, 0},
                                       .colors = {0xFFD23F_rgb, 0xE4572E_rgb},
                                       .model = gn::Model{gn::cube()},
                                       .spin = 360_deg}));
}

gn::Vec2 steering(const gn::Input& input) {
  gn::Vec2 wish = input.gamepad().left_stick();
  if (input.held(gn::Key::left)) wish.x -= 1;
  if (input.held(gn::Key::right)) wish.x += 1;
  if (input.held(gn::Key::down)) wish.y -= 1;
  if (input.held(gn::Key::up)) wish.y += 1;
  return wish;
}

void keep_out_of_crates(const gn::Scene& scene, gn::Node ball) {
  const gn::Sphere body{ball.world().position, 0.5};
  const auto is_crate = [](gn::Node node) { return node.has<Crate>(); };
  if (const auto wall = gn::nearest_surface(scene, body, {is_crate})) {
    ball.translate(gn::DVec3(wall->normal) * (body.radius - wall->distance));
  }
}

void paint_crates_near(const gn::Scene& scene, gn::Node ball) {
  for (const gn::Overlap& found : gn::overlaps(scene, gn::Sphere{ball.world().position, 0.6})) {
    if (gn::Node node = found.node; node.has<Crate>()) {
      node.edit<gn::Model>(
          [&](gn::Model& model) { model.material = ball.get<gn::Model>().material; });
    }
  }
}

void strike_sparks(gn::Scene& scene, const gn::Ray& ray) {
  if (const auto hit = gn::ray_cast(scene, ray)) {
    scene.add("sparks", gn::Transform{hit->position},
              gn::Particles({.burst = 80,
                             .direction = hit->normal,
                             .spread = 60_deg,
                             .speed = 6,
                             .drag = 3,
                             .colors = {{4, 2, 0.4F}},
                             .removes_node = true}));
  }
}

}  // namespace

int main(int argc, char** argv) {
  gn::App app({.title = "Playground", .args = {argc, argv}, .help = help});
  gn::Scene scene;
  add_scenery(scene);
  gn::Node ball = scene.add("ball", gn::Transform{{0, 0.5, 4}},
                            gn::Model{gn::sphere(), gn::material({.color = 0xE4572E_rgb})});
  gn::Node camera = scene.add("camera", gn::Transform{{0, 9, 17}}, gn::Camera{});
  gn::FollowCamera follow(camera, ball, {.offset = {0, 8, 13}, .turns = false});
  gn::OrbitCamera orbit(camera);
  gn::FlyCamera fly(camera, {.look_button = std::nullopt});
  gn::Key view = gn::Key::digit1;

  gn::FixedStep physics(10ms);
  physics.smooth(ball);

  while (auto frame = app.next_frame()) {
    const gn::Input& input = app.input();
    const gn::Vec2 wish = steering(input);
    physics.run(frame->delta, [&](gn::Seconds step) {
      ball.translate(gn::DVec3(wish.x, 0, -wish.y) * 5.0 * step.count());
      keep_out_of_crates(scene, ball);
    });
    paint_crates_near(scene, ball);

    for (const gn::Key key : {gn::Key::digit1, gn::Key::digit2, gn::Key::digit3}) {
      if (input.pressed(key)) view = key;
    }
    if (view == gn::Key::digit1) orbit.update(input, *frame);
    if (view == gn::Key::digit2) follow.update(*frame);
    if (view == gn::Key::digit3) fly.update(input, *frame);

    if (gn::Window* window = app.window()) {
      window->set_pointer_captured(view == gn::Key::digit3);
      if (input.pressed(gn::Key::v)) window->set_vsync(!window->vsync());
    }
    if (input.pressed(gn::MouseButton::left)) {
      strike_sparks(scene, gn::ray_through(camera, input.pointer(), frame->logical_size()));
    }
    if (input.pressed(gn::Key::f12)) {
      gn::save_png(app.screenshot(scene, camera, {3840, 2160}), "poster.png");
    }
    app.draw(scene, camera);
  }
}
