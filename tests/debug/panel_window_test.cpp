#include "gnomon/platform/clipboard.hpp"

#include "panel_rig.hpp"
#include "support/process.hpp"

namespace gnomon {
namespace {

class PanelInAWindow : public testing::Test, public test::PanelScene {
 protected:
  void step() {
    app.next_frame();
    controls.clear();
    app.draw(scene, camera);
  }
  bool step_until(const std::function<bool()>& done) {
    return test::step_until([&] { step(); }, done);
  }

  /// Returns once the panel has let go of the button.
  void click(const std::string& label, float share = 0.5F) {
    display.move_pointer(point_on(label, share));
    display.xdotool({"mousedown", "1"});
    ASSERT_TRUE(step_until([] { return ImGui::IsMouseDown(0); }));
    display.xdotool({"mouseup", "1"});
    ASSERT_TRUE(step_until([] { return !ImGui::IsMouseDown(0); }));
  }

  /// The window's own pixels, before the panel goes over them.
  Image picture() {
    step();
    return app.screenshot();
  }

  test::VirtualDisplay display;
  App app{{.size = {720, 620}, .settings = settings()}};
  DebugPanel& panel = app.attach<DebugPanel>({.visible = false});
};

TEST_F(PanelInAWindow, BiasAndCascadeControlsChangeThePicture) {
  display.xdotool({"mousemove", "5", "5", "key", "F1"});
  ASSERT_TRUE(step_until([&] { return controls.contains("Bias"); }));
  const Image at_first = picture();
  EXPECT_EQ(test::count_different(at_first, picture()), 0);

  click("Bias", 0.98F);
  EXPECT_GT(sun.get<Light>().bias, 50);
  const Image detached = picture();
  EXPECT_GT(test::count_different(at_first, detached, 30), 500);

  click("Bias", 0.5F);
  EXPECT_NEAR(sun.get<Light>().bias, 1, 0.2);
  const Image four_cascades = picture();
  click("Cascades", 0.03F);
  EXPECT_EQ(app.renderer().settings().shadows.cascades, 1);
  const Image one_cascade = picture();
  EXPECT_GT(test::count_different(four_cascades, one_cascade, 10), 100);

  click("colours");
  EXPECT_GT(test::count_different(one_cascade, picture(), 10), 50'000);

  click("Copy as C++");
  EXPECT_NE(clipboard_text().find("settings.shadows.cascades = 1;"), std::string::npos);
  display.xdotool({"key", "F1"});
  EXPECT_TRUE(step_until([&] { return controls.empty(); }));
}

}  // namespace
}  // namespace gnomon
