#include "viewer.hpp"

#include "gnomon/scene/animator.hpp"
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
  const test::Outcome outcome =
      test::run({GNOMON_PROGRAM, "render", saved, "--size", "96x64", "--out", folder / "a.png"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(test::count_different(load_image(folder / "a.png"), shown, 1), 0);

  Viewer viewer(options({saved}));
  step(viewer);
  EXPECT_LT(glm::distance(viewer.camera().world().position, eye), 1e-4);
  EXPECT_EQ(viewer.document().scene.size(), nodes);
}

}  // namespace
}  // namespace gnomon::cli
