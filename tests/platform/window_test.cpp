#include "gnomon/platform/window.hpp"

#include <glad/gl.h>

#include "gnomon/gpu/context.hpp"
#include "gnomon/platform/clipboard.hpp"

#include "support/process.hpp"
#include "support/support.hpp"

#ifndef _WIN32
// Last, because its macros have everyday names.
#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/extensions/Xfixes.h>
#endif

namespace gnomon {
namespace {

class WindowTest : public testing::Test {
 protected:
  /// Input is not cleared in between, so it gathers all that happens.
  bool poll_until(const std::function<bool()>& done) {
    return test::step_until([&] { window.poll(input); }, done);
  }

  void SetUp() override {
#ifndef _WIN32
    display.move_pointer({40, 30});
    ASSERT_TRUE(poll_until([&] { return input.pointer() == Vec2(40, 30); }));
#endif
    input.start_frame();
  }

  test::VirtualDisplay display;
  Window window{{.size = {200, 150}}};
  Input input;
};

TEST_F(WindowTest, HasOpenGl45AndTheSizeAskedFor) {
  EXPECT_NO_THROW(gpu::load_gl(window.loader()));
  EXPECT_EQ(window.size(), (Size{200, 150}));
  EXPECT_EQ(window.scale(), 1);
  window.set_vsync(false);
  EXPECT_FALSE(window.vsync());
  set_clipboard_text("naïve");
  EXPECT_EQ(clipboard_text(), "naïve");
}

TEST_F(WindowTest, ReportsTheFirstAndLastKeyOfEachGroup) {
  // clang-format off
  const std::vector<std::pair<std::string, Key>> keys{
      {"a", Key::a}, {"z", Key::z}, {"0", Key::digit0}, {"9", Key::digit9}, {"F1", Key::f1},
      {"F12", Key::f12}, {"space", Key::space}, {"apostrophe", Key::apostrophe},
      {"comma", Key::comma}, {"slash", Key::slash}, {"semicolon", Key::semicolon},
      {"equal", Key::equal}, {"bracketleft", Key::left_bracket}, {"grave", Key::grave},
      {"bracketright", Key::right_bracket}, {"Escape", Key::escape}, {"End", Key::end},
      {"Pause", Key::pause}, {"KP_Insert", Key::keypad0}, {"KP_Enter", Key::keypad_enter},
      {"Shift_L", Key::left_shift}, {"Menu", Key::menu}};
  // clang-format on
  std::vector<std::string> command{"key"};
  for (const auto& key : keys) command.push_back(key.first);
  display.xdotool(command);
  ASSERT_TRUE(poll_until([&] { return input.released(Key::menu); }));
  for (const auto& [name, key] : keys) EXPECT_TRUE(input.pressed(key)) << name;
}

TEST_F(WindowTest, ReportsTextButtonsMotionAndTheWheel) {
  display.xdotool({"type", "Hi!"});
  display.xdotool({"mousemove", "50", "25", "click", "4", "click", "4", "mousedown", "3"});
  ASSERT_TRUE(poll_until([&] { return input.held(MouseButton::right); }));
  EXPECT_EQ(input.text(), "Hi!");
  EXPECT_EQ(input.pointer(), Vec2(50, 25));
  EXPECT_EQ(input.pointer_motion(), Vec2(10, -5));
  EXPECT_EQ(input.wheel(), Vec2(0, 2));
}

TEST_F(WindowTest, ACapturedPointerMovesPastTheEdge) {
  window.set_pointer_captured(true);
  EXPECT_TRUE(window.pointer_captured());
  const auto push = [&] {
    display.xdotool({"mousemove_relative", "60", "0"});
    window.poll(input);
  };
  EXPECT_TRUE(test::step_until(push, [&] { return input.pointer_motion().x > 1500; }));
}

TEST_F(WindowTest, ResizesAndFillsTheScreen) {
  window.set_logical_size({320, 100});
  EXPECT_TRUE(poll_until([&] { return window.size() == Size{320, 100}; }));
  window.set_fullscreen(true);
  EXPECT_TRUE(poll_until([&] { return window.size() == Size{1280, 1024}; }));
  window.set_fullscreen(false);
  EXPECT_TRUE(poll_until([&] { return window.size() == Size{320, 100}; }));
  EXPECT_TRUE(test::throws_error([&] { window.set_logical_size({0, 10}); }, {"width", "from 1"}));
}

#ifndef _WIN32  // The rest asks the X server.

/// As a desktop's settings do.
void set_dots_per_inch(int dots) {
  const std::string resources = "Xft.dpi: " + std::to_string(dots);
  Display* server = XOpenDisplay(nullptr);
  XChangeProperty(server, XDefaultRootWindow(server), XA_RESOURCE_MANAGER, XA_STRING, 8,
                  PropModeReplace, reinterpret_cast<const unsigned char*>(resources.data()),
                  static_cast<int>(resources.size()));
  XCloseDisplay(server);
}

TEST(WindowOnAHighDensityDisplay, HasMorePixelsAndALogicalPointer) {
  const test::VirtualDisplay display;
  set_dots_per_inch(192);
  Window window({.size = {200, 150}});
  Input input;
  EXPECT_EQ(window.scale(), 2);
  EXPECT_EQ(window.size(), (Size{400, 300}));
  display.move_pointer({300, 100});
  window.set_logical_size({250, 100});
  EXPECT_TRUE(
      test::step_until([&] { window.poll(input); },
                       [&] {
                         return input.pointer() == Vec2(150, 50) && window.size() == Size{500, 200};
                       }));
}

/// What the X server shows under the pointer.
struct ShownCursor {
  ShownCursor() {
    Display* server = XOpenDisplay(nullptr);
    XFixesCursorImage* image = XFixesGetCursorImage(server);
    hot_spot = Vec2(image->xhot, image->yhot);
    for (int i = 0; i < image->width * image->height; ++i) {
      if (const auto argb = static_cast<std::uint32_t>(image->pixels[i])) ink.push_back(argb);
    }
    XFree(image);
    XCloseDisplay(server);
  }

  Vec2 hot_spot{0, 0};
  std::vector<std::uint32_t> ink;
};

TEST_F(WindowTest, ShowsACursorOfItsOwnAStandardOneOrNone) {
  const Image red({4, 4}, {255, 0, 0, 255});
  window.set_cursor(red, {1, 3});
  ASSERT_TRUE(poll_until([] { return ShownCursor().ink == std::vector(16, 0xFFFF0000U); }));
  EXPECT_EQ(ShownCursor().hot_spot, Vec2(1, 3));
  window.set_cursor(StandardCursor::hidden);
  EXPECT_TRUE(poll_until([] { return ShownCursor().ink.empty(); }));
  window.set_cursor(StandardCursor::hand);
  EXPECT_TRUE(poll_until([] { return ShownCursor().ink.size() > 16; }));
  EXPECT_TRUE(test::throws_error([&] { window.set_cursor(red, {4, 0}); }, {"hot spot"}));
}

TEST_F(WindowTest, GivesTheDesktopItsIcon) {
  EXPECT_TRUE(test::throws_error([&] { window.set_icon({}); }, {"icon", "width"}));
  window.set_icon(Image({2, 1}, {1, 2, 3, 255}));
  const auto icon = [] {
    Display* server = XOpenDisplay(nullptr);
    ::Window root = 0;
    ::Window under_pointer = 0;
    int place = 0;
    unsigned buttons = 0;
    XQueryPointer(server, XDefaultRootWindow(server), &root, &under_pointer, &place, &place, &place,
                  &place, &buttons);
    Atom type = 0;
    int format = 0;
    unsigned long count = 0;
    unsigned long left = 0;
    unsigned char* data = nullptr;
    XGetWindowProperty(server, under_pointer, XInternAtom(server, "_NET_WM_ICON", 0), 0, 4, 0,
                       XA_CARDINAL, &type, &format, &count, &left, &data);
    const auto* numbers = reinterpret_cast<const unsigned long*>(data);
    std::vector<std::uint32_t> result(numbers, numbers + count);
    XFree(data);
    XCloseDisplay(server);
    return result;
  };
  EXPECT_TRUE(poll_until([&] { return !icon().empty(); }));
  EXPECT_EQ(icon(), (std::vector<std::uint32_t>{2, 1, 0xFF010203, 0xFF010203}));
}

TEST(WindowWithoutDisplay, SaysSo) {
  unsetenv("DISPLAY");
  EXPECT_TRUE(test::throws_error([] { const Window window; }, {"cannot open a window", "DISPLAY"}));
}

#endif

}  // namespace
}  // namespace gnomon
