#include "viewer.hpp"

#include "gnomon/app/axes.hpp"
#include "gnomon/app/follow_node.hpp"
#include "gnomon/overlay/legend.hpp"
#include "gnomon/scene/animator.hpp"
#include "gnomon/scene/camera.hpp"
#include "gnomon/scene/light.hpp"

#include "samples.hpp"
#include "support/process.hpp"

namespace gnomon::cli {
namespace {

class ViewerTest : public testing::Test {
 protected:
  static ViewOptions options(const Viewer::Files& files) {
    return {.files = files,
            .picture = {.size = Size{96, 64}, .shadow_resolution = 128, .ambient_occlusion = false},
            .frames = 1'000'000};
  }

  static void step(Viewer& viewer, const std::vector<InputEvent>& events = {}) {
    const Frame frame = viewer.app().next_frame().value_or(Frame());
    for (const InputEvent& event : events) viewer.app().input().apply(event);
    viewer.run_frame(frame);
  }

  test::TempFolder folder;
  std::filesystem::path model = test::write_model(folder);
};

TEST_F(ViewerTest, TakesDroppedFilesAndKeepsTheSceneWhenOneIsBroken) {
  Viewer viewer(options({}));
  const Document& document = viewer.document();
  step(viewer, {DropEvent{test::write_lottie(folder)}});
  step(viewer, {DropEvent{model}});
  EXPECT_EQ(document.scene.at("model").get<Animator>().states().at(0).clip->name, "slide");
  EXPECT_TRUE(document.scene.at("sun").get<Light>().casts_shadows);
  EXPECT_EQ(document.overlay.root().children().size(), 1);

  const test::LogCapture log;
  step(viewer, {DropEvent{folder.write("broken.glb", "glTF")}});
  step(viewer, {DropEvent{test::write_svg(folder)}, DropEvent{folder.write("broken.json", "{")}});
  EXPECT_EQ(log.count_containing("broken."), 2);
  EXPECT_TRUE(document.scene.find("model"));
  ASSERT_EQ(document.overlay.root().children().size(), 1);
  EXPECT_TRUE(std::holds_alternative<Lottie>(document.overlay.root().children()[0].content()));
}

TEST_F(ViewerTest, ReloadsAModelThatChangesOnDisk) {
  Viewer viewer(options({model}));
  step(viewer);
  const auto width = [&] { return bounds(viewer.document().scene.root()).size().x; };
  EXPECT_NEAR(width(), 4, 1e-3);
  test::write_model(folder, 10);
  EXPECT_TRUE(test::step_until([&] { step(viewer); }, [&] { return width() > 39; }));
}

TEST_F(ViewerTest, WhatItShowsCanBeSavedAndThenViewedAndRendered) {
  const std::filesystem::path saved = folder / "saved.gnomon";
  Image shown;
  DVec3 eye;
  std::size_t nodes = 0;
  {
    Viewer viewer(options({model}));
    step(viewer);
    viewer.app().renderer().edit([](RenderSettings& s) { s.background = 0x336699_rgb; });
    step(viewer, {WheelEvent{{0, -3}}});
    const Document& document = viewer.document();
    save_scene(document.scene, saved,
               {viewer.camera(), &document.overlay, viewer.app().renderer().settings()});
    shown = viewer.app().screenshot();
    eye = viewer.camera().world().position;
    nodes = document.scene.size();
  }
  const test::Outcome outcome = test::run({GNOMON_PROGRAM, "render", saved.string(), "--size",
                                           "96x64", "--out", (folder / "a.png").string()});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(test::count_different(load_image(folder / "a.png"), shown, 1), 0);

  Viewer viewer(options({saved}));
  step(viewer);
  EXPECT_LT(glm::distance(viewer.camera().world().position, eye), 1e-4);
  EXPECT_EQ(viewer.document().scene.size(), nodes);
}

TEST_F(ViewerTest, ASavedChartIsTheSamePictureAndItsLabelsGoOnFollowing) {
  const std::filesystem::path saved = folder / "chart.gnomon";
  const RenderSettings settings{.ambient_occlusion = false};
  const Size size{240, 160};
  const DVec3 elsewhere(4, 4, 14);
  Image before;
  Image after;
  const test::LogCapture log;
  {
    App app({.size = size, .settings = settings, .frames = 2});
    Scene scene;
    Overlay hud;
    // Under the name "camera" the viewer would steer it itself.
    Node camera = scene.add("eye", Transform{.position = {3, 2, 11}}, Camera{});
    const AxesOptions axes{.x = Axis{"Age", {0, 90}, 7}, .y = Axis{"Pay", {1, 1e4, true}, 5}};
    const Axes shown(scene.root(), hud.root(), axes);
    Axes(scene.add("hidden", Transform{.position = {1, 1, 0}}), hud.root(), axes)
        .set_visible(false);
    add_legend(hud.root(), ColorMap::viridis(), {.scale = {0, 1}, .bar_size = {90, 6}});
    const Node dot = scene.add("dot", Points({.positions = {{3, 3, 0}}}));
    add_label(hud.root(), dot, {"gives way"}, {.point = {3, 3, 0}});
    add_label(hud.root(), dot, {"wins"}, {.point = {3, 3, 0}, .priority = 3});
    follow_node(hud.add(Box{{1, 0, 0}}, {.size = {6, 6}, .order = -1}), dot, {.point = {5, 1, 0}});
    Node gone = scene.add("gone");
    add_label(hud.root(), gone, {"lost"}, {.point = {5, 4, 0}});
    gone.remove();

    app.next_frame();
    app.draw(scene, camera, hud);
    before = app.screenshot();
    save_scene(scene, saved, {camera, &hud, settings});
    camera.set(Transform{.position = elsewhere});
    app.next_frame();
    app.draw(scene, camera, hud);
    after = app.screenshot();
  }
  ASSERT_GT(test::count_different(before, after, 1), 500);

  const test::Outcome outcome = test::run({GNOMON_PROGRAM, "render", saved.string(), "--size",
                                           "240x160", "--out", (folder / "a.png").string()});
  EXPECT_EQ(outcome.err, "");
  EXPECT_EQ(test::count_different(load_image(folder / "a.png"), before, 1), 0);

  Viewer viewer({.files = {saved}, .picture = {.size = size}, .frames = 9});
  step(viewer);
  EXPECT_EQ(test::count_different(viewer.app().screenshot(), before, 1), 0);
  viewer.camera().set(Transform{.position = elsewhere});
  step(viewer);
  EXPECT_EQ(test::count_different(viewer.app().screenshot(), after, 1), 0);
  EXPECT_EQ(log.count_containing("chart.gnomon"), 0);
}

TEST_F(ViewerTest, EveryCommandTakesAnAssetRoot) {
  const std::filesystem::path saved = folder / "save.gnomon";
  {
    Viewer viewer(options({model}));
    step(viewer);
    save_scene(viewer.document().scene, saved, {.asset_root = folder.path()});
  }
  for (std::vector<std::string> command : std::vector<std::vector<std::string>>{
           {"info"},
           {"render", "--size", "8x8", "--shadows", "off", "--out", (folder / "a.png").string()},
           {"bench", "--size", "8x8", "--shadows", "off", "--frames", "1"},
           {"view", "--size", "8x8", "--shadows", "off", "--frames", "1"}}) {
    command.insert(command.begin(), GNOMON_PROGRAM);
    command.push_back(saved.string());
    EXPECT_NE(test::run(command).err.find("--asset-root"), std::string::npos) << command[1];
    command.insert(command.end(), {"--asset-root", folder.path().string()});
    const test::Outcome outcome = test::run(command);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
  }
}

}  // namespace
}  // namespace gnomon::cli
