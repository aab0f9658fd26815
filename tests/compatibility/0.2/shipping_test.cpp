// Assets beside the program, and a picture without overlays.

#include "../0.1/release.hpp"

namespace shipping02 {

namespace gn = gnomon;

TEST(Shipping02, AssetsLieBesideTheProgram) {
  EXPECT_TRUE(gn::asset_path().is_absolute());
  EXPECT_EQ(gn::asset_path("hud/a.svg"), gn::asset_path() / "hud/a.svg");
  EXPECT_EQ(gn::asset_path().filename(), "assets");
}

TEST(Shipping02, AScreenshotNeedsNoOverlay) {
  gn::App app({.size = {4, 4}, .frames = 1});
  gn::Scene scene;
  const gn::Node camera = scene.add("camera", gn::Camera{});
  EXPECT_EQ(app.screenshot(scene, camera, {6, 2}).size, (gn::Size{6, 2}));
}

}  // namespace shipping02
