#include "gnomon/platform/input.hpp"

#include <glm/geometric.hpp>

#include "support/support.hpp"

namespace gnomon {
namespace {

TEST(Input, AKeyIsPressedThenHeldThenReleased) {
  Input input;
  input.apply(KeyEvent{Key::w});
  EXPECT_TRUE(input.pressed(Key::w) && input.held(Key::w) && !input.released(Key::w));
  EXPECT_FALSE(input.held(Key::s));

  input.start_frame();
  EXPECT_TRUE(!input.pressed(Key::w) && input.held(Key::w) && !input.repeated(Key::w));
  input.apply(KeyEvent{Key::w});
  EXPECT_TRUE(!input.pressed(Key::w) && input.repeated(Key::w));

  input.start_frame();
  input.apply(KeyEvent{Key::w, false});
  EXPECT_TRUE(!input.held(Key::w) && input.released(Key::w));
  input.start_frame();
  EXPECT_FALSE(input.released(Key::w));
}

TEST(Input, AClickWithinOneFrameIsNotLost) {
  Input input;
  input.apply(MouseButtonEvent{MouseButton::left});
  input.apply(MouseButtonEvent{MouseButton::left, false});
  EXPECT_TRUE(input.pressed(MouseButton::left) && input.released(MouseButton::left));
  EXPECT_FALSE(input.held(MouseButton::left));
}

TEST(Input, MotionWheelTextAndDropsAddUpOverOneFrame) {
  Input input;
  for (int twice = 0; twice < 2; ++twice) {
    input.apply(PointerEvent{{10, 20}, {3, -1}});
    input.apply(WheelEvent{{0, 1.5F}});
    input.apply(TextEvent{"é"});
    input.apply(DropEvent{"a.glb"});
  }
  EXPECT_EQ(input.pointer_motion(), Vec2(6, -2));
  EXPECT_EQ(input.wheel(), Vec2(0, 3));
  EXPECT_EQ(input.text(), "éé");
  EXPECT_EQ(input.dropped_files().size(), 2);

  input.start_frame();
  EXPECT_EQ(input.pointer(), Vec2(10, 20));
  EXPECT_EQ(input.pointer_motion() + input.wheel(), Vec2(0));
  EXPECT_TRUE(input.text().empty() && input.dropped_files().empty() && input.events().empty());
}

TEST(Input, ATakenDeviceIsHiddenForOneFrame) {
  Input input;
  input.apply(KeyEvent{Key::a});
  input.apply(MouseButtonEvent{MouseButton::left});
  input.apply(WheelEvent{{0, 1}});
  input.take_pointer();
  EXPECT_FALSE(input.held(MouseButton::left));
  EXPECT_EQ(input.wheel(), Vec2(0));
  EXPECT_TRUE(input.held(Key::a));
  input.take_keyboard();
  EXPECT_FALSE(input.held(Key::a));

  input.start_frame();
  EXPECT_TRUE(input.held(Key::a) && input.held(MouseButton::left));
}

TEST(Input, SticksHaveARoundDeadZoneAndStayWithinTheCircle) {
  Input input;
  input.apply(GamepadEvent{.gamepad = 1, .left_stick = {0.1F, -0.1F}, .right_stick = {1, 1}});
  EXPECT_FALSE(input.gamepad(0).connected());
  const Gamepad& pad = input.gamepad(1);
  EXPECT_EQ(pad.left_stick(), Vec2(0));
  EXPECT_FLOAT_EQ(glm::length(pad.right_stick()), 1);
  EXPECT_TRUE(test::throws_error([&] { input.gamepad(max_gamepads); }, {"gamepad", "0 to 7"}));
}

TEST(Input, UnpluggingAGamepadLetsGoOfEverything) {
  Input input;
  input.apply(GamepadEvent{.left_trigger = 1});
  input.apply(GamepadButtonEvent{0, GamepadButton::south});
  const Gamepad& pad = input.gamepad();
  EXPECT_TRUE(pad.connected() && pad.pressed(GamepadButton::south));

  input.start_frame();
  input.apply(GamepadEvent{.connected = false, .left_trigger = 1});
  EXPECT_TRUE(!pad.held(GamepadButton::south) && pad.released(GamepadButton::south));
  EXPECT_EQ(pad.left_trigger(), 0);
}

TEST(Input, RefusesAButtonThatHasNoName) {
  Input input;
  EXPECT_TRUE(test::throws_error(
      [&] { input.apply(MouseButtonEvent{static_cast<MouseButton>(7)}); }, {"MouseButton"}));
  EXPECT_TRUE(test::throws_error([&] { input.held(static_cast<Key>(-1)); }, {"Key"}));
  EXPECT_TRUE(input.events().empty());
}

}  // namespace
}  // namespace gnomon
