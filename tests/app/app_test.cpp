#include "gnomon/app/app.hpp"

#include "gnomon/overlay/overlay.hpp"
#include "gnomon/platform/headless_context.hpp"
#include "gnomon/scene/camera.hpp"

#include "launch.hpp"
#include "support/process.hpp"
#include "support/support.hpp"

namespace gnomon {
namespace {

detail::Launch parse(std::vector<const char*> words) {
  words.insert(words.begin(), "game");
  return detail::parse_launch({.args = {static_cast<int>(words.size()), words.data()}});
}

TEST(Launch, TakesItsOptionsAndLeavesTheRest) {
  const detail::Launch launch = parse({"level 1", "--size=64x48", "--hard", "--frames", "9"});
  EXPECT_EQ(launch.size, (Size{64, 48}));
  EXPECT_EQ(launch.frames, 9);
  EXPECT_EQ(launch.others, (std::vector<std::string>{"level 1", "--hard"}));
  EXPECT_FALSE(parse({"--size", "64x48"}).frames);
  EXPECT_EQ(parse({"--screenshot", "a=b.png"}).frames, 1);
  EXPECT_EQ(parse({"--screenshot=a=b.png"}).screenshot, "a=b.png");
}

TEST(Launch, NamesAWrongOption) {
  for (const char* wrong :
       {"--size=64", "--size=0x4", "--size=4x99999", "--size=4x4x4", "--size"}) {
    EXPECT_TRUE(test::throws_error([&] { parse({wrong}); }, {"--size", "WxH"})) << wrong;
  }
  for (const char* wrong : {"--frames=0", "--frames=-2", "--frames=1.5", "--frames=99999999999"}) {
    EXPECT_TRUE(test::throws_error([&] { parse({wrong}); }, {"--frames"})) << wrong;
  }
  EXPECT_TRUE(test::throws_error([] { parse({"--screenshot"}); }, {"--screenshot"}));
  EXPECT_TRUE(test::throws_error([] { parse({"--screenshot", "towns.csv"}); }, {"PNG"}));
}

class AppTest : public testing::Test {
 protected:
  Scene scene;
  Node camera = scene.add("camera", Camera{});
};

TEST_F(AppTest, WithoutADisplayTimeMovesInEvenStepsOnceAFrame) {
  App app({.size = {16, 8}, .frames = 4});
  EXPECT_EQ(app.window(), nullptr);
  EXPECT_TRUE(test::throws_error([&] { app.draw(scene, camera); }, {"next_frame"}));
  int count = 0;
  while (const auto frame = app.next_frame()) {
    EXPECT_EQ(frame->index, count);
    EXPECT_EQ(frame->size, (Size{16, 8}));
    EXPECT_DOUBLE_EQ(frame->time.count(), count++ / 60.0);
    app.draw(scene, camera);
    app.draw(scene, camera);
    EXPECT_EQ(scene.time(), frame->time);
  }
  EXPECT_EQ(count, 4);
  EXPECT_FALSE(app.next_frame());
}

TEST_F(AppTest, QuittingEarlyStillSavesTheScreenshot) {
  const test::TempFolder folder;
  App app({.size = {16, 8},
           .settings = {.background = 0x123456_rgb},
           .frames = 100,
           .screenshot = folder / "shot.png"});
  int count = 0;
  while (app.next_frame()) {
    app.draw(scene, camera);
    if (++count == 2) app.quit();
  }
  EXPECT_EQ(count, 2);
  EXPECT_EQ(load_image(folder / "shot.png").at(3, 3), (Rgba8{0x12, 0x34, 0x56, 255}));
}

TEST_F(AppTest, AnOverlaysButtonGetsClicksInsteadOfTheProgram) {
  App app({.size = {16, 8}, .frames = 9});
  Overlay hud;
  int clicks = 0;
  hud.add(Box{.fill = 0xFF0000_rgb}, {.size = {8, 8}}).on_click([&] { ++clicks; });
  const auto program_sees_click_at = [&](Vec2 point) {
    app.next_frame();
    app.input().apply(PointerEvent{point});
    app.draw(scene, camera, hud);
    app.next_frame();
    app.input().apply(MouseButtonEvent{MouseButton::left});
    app.input().apply(MouseButtonEvent{MouseButton::left, false});
    app.draw(scene, camera, hud);
    return app.input().pressed(MouseButton::left);
  };
  EXPECT_FALSE(program_sees_click_at({4, 4}));
  EXPECT_TRUE(program_sees_click_at({12, 4}));
  EXPECT_EQ(clicks, 1);
  EXPECT_EQ(app.screenshot().at(4, 4), (Rgba8{255, 0, 0, 255}));
}

TEST_F(AppTest, AScreenshotOfAnySizeLeavesTheFrameAlone) {
  App app({.size = {16, 8}, .settings = {.background = 0x123456_rgb}, .frames = 1});
  Overlay hud;
  hud.add(Box{.fill = 0xFF0000_rgb}, {.anchor = Anchor::bottom_right, .size = {4, 4}});
  app.next_frame();
  app.draw(scene, camera, hud);
  const Image frame = app.screenshot();
  const Image poster = app.screenshot(scene, camera, {100, 80}, &hud);
  ASSERT_EQ(poster.size, (Size{100, 80}));
  EXPECT_EQ(poster.at(60, 40), (Rgba8{255, 0, 0, 255}));
  EXPECT_EQ(poster.at(59, 40), (Rgba8{0x12, 0x34, 0x56, 255}));
  EXPECT_EQ(app.screenshot(), frame);
  EXPECT_TRUE(test::throws_error([&] { app.screenshot(scene, camera, {99999, 1}); }, {"99999"}));
}

TEST_F(AppTest, AWindowFollowsItsSizeAndEndsWithEscape) {
  const test::VirtualDisplay display;
  App app({.size = {120, 90}, .settings = {.background = 0x123456_rgb}});
  bool running = true;
  const auto step = [&] {
    running = app.next_frame().has_value();
    if (running) app.draw(scene, camera);
  };
  app.window()->set_logical_size({200, 60});
  ASSERT_TRUE(test::step_until(step, [&] { return app.target().size == Size{200, 60}; }));
  step();
  EXPECT_EQ(app.screenshot().at(199, 59), (Rgba8{0x12, 0x34, 0x56, 255}));

  display.xdotool({"mousemove", "20", "20", "key", "Escape"});
  EXPECT_TRUE(test::step_until(step, [&] { return !running; }));
}

TEST_F(AppTest, AWindowsFrameStartsWithTheBackgroundWhereNoViewportCoversIt) {
  const test::VirtualDisplay display;
  App app({.size = {40, 30}, .settings = {.background = 0x123456_rgb}});
  camera.set(Camera{.viewport = {0, 0, 0.5F, 1}});
  for (int i = 0; i < 3 && app.next_frame(); ++i) {
    app.draw(scene, camera);
    EXPECT_EQ(app.screenshot().at(35, 15), (Rgba8{0x12, 0x34, 0x56, 255})) << i;
  }
}

TEST_F(AppTest, OutlivesACallbackThatEndsTheCameraOrTheWholeLevel) {
  struct Level {
    Scene scene;
    Node camera = scene.add("camera", Camera{});
    Overlay hud;
  };
  auto level = std::make_unique<Level>();
  const auto next_level = [&] {
    level = std::make_unique<Level>();
    level->camera.set(Transform{.position = {0, 1, 0}}, Tween{.duration = 10ms, .on_end = [&] {
                                                                level->camera.remove();
                                                                level->camera = level->scene.add(
                                                                    "last camera", Camera{});
                                                              }});
  };
  level->hud.add(Box{}, {.size = {16, 8}}).on_click(next_level);
  App app({.size = {16, 8}, .frames = 3});
  while (app.next_frame()) {
    app.input().apply(PointerEvent{.position = {4, 4}});
    for (const bool down : {true, false, true, false})
      app.input().apply(MouseButtonEvent{MouseButton::left, down});
    app.draw(level->scene, level->camera, level->hud);
  }
  EXPECT_EQ(level->camera.name(), "last camera");
}

TEST_F(AppTest, LeavesTheOffscreenTargetToTheProgram) {
  App app({.size = {16, 8}, .settings = {.background = 0x336699_rgb}, .frames = 1});
  ASSERT_TRUE(app.next_frame());
  app.draw(scene, camera);
  app.renderer().edit([](RenderSettings& settings) { settings.background = {}; });
  app.renderer().draw(scene, camera, app.renderer().offscreen({4, 4}));
  EXPECT_EQ(app.screenshot(), Image({16, 8}, {0x33, 0x66, 0x99, 255}));
}

TEST(MovedFrom, ARendererThrowsAndARenderTextureStillWorks) {
  const HeadlessContext context;
  const auto first = std::make_unique<Renderer>(context.loader());
  Renderer second = std::move(*first);
  EXPECT_TRUE(test::throws_error([&] { first->stats(); }, {"moved"}));
  const auto screen = std::make_unique<RenderTexture>(Size{4, 2});
  const RenderTexture taken = std::move(*screen);
  EXPECT_EQ(second.target(*screen).framebuffer, second.target(taken).framebuffer);
}

}  // namespace
}  // namespace gnomon
