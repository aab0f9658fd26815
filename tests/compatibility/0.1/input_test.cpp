// Input, windows, and what moves cameras.
#include "release.hpp"
#include "support/process.hpp"

namespace release_0_1 {
namespace {

static_assert(copyable<gn::Input, gn::Gamepad, gn::OrbitCamera, gn::FlyCamera, gn::FollowCamera,
                       gn::FixedStep>);
static_assert(gn::max_gamepads >= 8);
static_assert(numbered({gn::MouseButton::left, gn::MouseButton::right, gn::MouseButton::middle,
                        gn::MouseButton::back, gn::MouseButton::forward}));
// clang-format off
static_assert([] {
  using enum gn::Key;
  return numbered({
      a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z, digit0, digit1,
      digit2, digit3, digit4, digit5, digit6, digit7, digit8, digit9, f1, f2, f3, f4, f5, f6, f7,
      f8, f9, f10, f11, f12, space, apostrophe, comma, minus, period, slash, semicolon, equal,
      left_bracket, backslash, right_bracket, grave, escape, enter, tab, backspace, insert, del,
      right, left, down, up, page_up, page_down, home, end, caps_lock, scroll_lock, num_lock,
      print_screen, pause, keypad0, keypad1, keypad2, keypad3, keypad4, keypad5, keypad6, keypad7,
      keypad8, keypad9, keypad_decimal, keypad_divide, keypad_multiply, keypad_subtract, keypad_add,
      keypad_enter, left_shift, left_control, left_alt, left_super, right_shift, right_control,
      right_alt, right_super, menu});
}());
// clang-format on
static_assert([] {
  using enum gn::GamepadButton;
  return numbered({south, east, west, north, left_bumper, right_bumper, back, start, guide,
                   left_stick, right_stick, up, right, down, left});
}());

const gn::Frame one_second{
    .index = 1, .delta = 1s, .time = 1s, .real_delta = 1s, .size = {200, 100}, .scale = 2};

TEST(Input01, KeyboardAndMouse) {
  constexpr gn::MouseButton left = gn::MouseButton::left;
  gn::Input input;
  for (const gn::InputEvent& event : std::initializer_list<gn::InputEvent>{
           gn::KeyEvent{.key = gn::Key::w, .down = true},
           gn::MouseButtonEvent{.button = left, .down = true},
           gn::PointerEvent{.position = {5, 6}, .motion = {1, 2}, .captured = false},
           gn::WheelEvent{.notches = {0, 1}}, gn::TextEvent{.text = "é"},
           gn::DropEvent{.file = "a.glb"}}) {
    input.apply(event);
  }
  EXPECT_TRUE(input.held(gn::Key::w) && input.pressed(gn::Key::w) && input.repeated(gn::Key::w));
  EXPECT_TRUE(input.held(left) && input.pressed(left));
  EXPECT_FALSE(input.released(gn::Key::w) || input.released(left));
  EXPECT_EQ(input.pointer() + input.wheel(), gn::Vec2(5, 7));
  EXPECT_EQ(input.pointer_motion(), input.drag(left));
  EXPECT_EQ(input.text(), "é");
  EXPECT_EQ(input.dropped_files().at(0), "a.glb");

  input.take_keyboard();
  input.take_pointer();
  EXPECT_TRUE(input.pointer_taken());
  EXPECT_FALSE(input.held(gn::Key::w));
  input.start_frame();
  EXPECT_TRUE(input.events().empty());
}

TEST(Input01, Gamepads) {
  constexpr gn::GamepadButton south = gn::GamepadButton::south;
  const gn::GamepadEvent axes{.gamepad = 1,
                              .connected = true,
                              .left_stick = {1, 0},
                              .right_stick = {0, 1},
                              .left_trigger = 1,
                              .right_trigger = 0};
  EXPECT_FALSE(axes == gn::GamepadEvent{});
  gn::Input input;
  input.apply(axes);
  input.apply(gn::GamepadButtonEvent{.gamepad = 1, .button = south, .down = true});
  const gn::Gamepad& pad = input.gamepad(1);
  EXPECT_TRUE(pad.connected() && pad.held(south) && pad.pressed(south) && !pad.released(south));
  EXPECT_EQ(pad.left_stick() + pad.right_stick(), gn::Vec2(1, 1));
  EXPECT_EQ(pad.left_trigger() - pad.right_trigger(), 1);
}

TEST(Input01, Window) {
  const gn::test::VirtualDisplay display;
  gn::Window window(gn::WindowOptions{
      .title = "A", .size = {64, 48}, .resizable = true, .fullscreen = false, .vsync = false});
  window.make_current();
  EXPECT_NE(window.loader()("glClear"), nullptr);
  window.set_title("B");
  window.set_vsync(true);
  window.set_fullscreen(false);
  window.set_pointer_captured(false);
  window.set_logical_size({80, 48});
  gn::Input input;
  EXPECT_TRUE(gn::test::step_until([&] { window.poll(input); },
                                   [&] { return window.size().width == 80 * window.scale(); }));
  window.present();
  EXPECT_TRUE(window.vsync());
  EXPECT_FALSE(window.fullscreen() || window.pointer_captured() || window.close_requested());
  RecordProperty("focused", window.focused() ? "yes" : "no");  // The X server decides.
  gn::set_clipboard_text("é");
  EXPECT_EQ(gn::clipboard_text(), "é");
}

class Cameras01 : public testing::Test {
 protected:
  gn::DVec3 eye() const { return camera.world().position; }

  gn::Scene scene;
  gn::Node camera = scene.add("camera", gn::Transform{.position = {0, 0, 5}}, gn::Camera{});
  gn::Input input;
};

TEST_F(Cameras01, Orbit) {
  gn::OrbitCamera control(camera, gn::OrbitCameraOptions{.target = {0, 0, 0},
                                                         .min_distance = 1,
                                                         .max_distance = 99,
                                                         .min_pitch = -80_deg,
                                                         .max_pitch = 80_deg,
                                                         .pans = false});
  const gn::Orbit side{.target = {0, 1, 0}, .distance = 3, .yaw = 90_deg, .pitch = 0_deg};
  control.set(side, 1s);
  control.update(input, one_second);
  EXPECT_NEAR(eye().x, 3, 1e-4);
  control.fit({{-9, -9, -9}, {9, 9, 9}}, one_second.size, {});
  EXPECT_GT(control.orbit().distance, 9);
  EXPECT_EQ(one_second.logical_size(), gn::Vec2(100, 50));

  gn::fly_to(camera, side, 1s);
  scene.update(1s);
  EXPECT_NEAR(eye().x, 3, 1e-4);
  gn::fly_to(camera, {0, 0, 0}, 7, 1s);
  scene.update(1s);
  EXPECT_NEAR(eye().x, 7, 1e-4);
}

TEST_F(Cameras01, FlyAndFollow) {
  gn::FlyCamera fly(camera, gn::FlyCameraOptions{
                                .speed = 2, .turn_per_pixel = 1_deg, .look_button = std::nullopt});
  input.apply(gn::KeyEvent{gn::Key::w});
  fly.update(input, one_second);
  EXPECT_NEAR(eye().z, 5 - fly.speed(), 1e-5);

  const gn::Node hero = scene.add("hero");
  gn::FollowCamera follow(
      camera, hero,
      gn::FollowCameraOptions{.offset = {0, 1, -4}, .aim = {0, 0, 0}, .turns = false, .lag = 1s});
  hero.translate({8, 0, 0});
  follow.update(one_second);
  EXPECT_LT(eye().x, 8);
  follow.snap();
  EXPECT_EQ(eye(), gn::DVec3(8, 1, -4));
}

TEST_F(Cameras01, FixedStep) {
  gn::FixedStep physics(1s, 4);
  physics.smooth(camera);
  EXPECT_EQ(physics.run(2500ms,
                        [&](gn::Seconds step) {
                          camera.translate({step.count(), 0, 0});
                        }),
            2);
  EXPECT_FLOAT_EQ(physics.blend(), 0.5F);
  EXPECT_NEAR(eye().x, 1.5, 1e-6);
}

}  // namespace
}  // namespace release_0_1
