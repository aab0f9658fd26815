// Scalars, clipping planes and the settings for clouds.

#include <gnomon/gnomon.hpp>

#include "support/support.hpp"

namespace point_clouds02 {

namespace gn = gnomon;

TEST(PointClouds02, ScalarColorsAndClippingAreSaved) {
  const gn::ScalarColors colors{.name = "heat",
                                .map = gn::ColorMap::diverging(),
                                .range = gn::ScalarRange{.min = -1, .max = 1},
                                .filter = gn::ScalarRange{0, 3e8 + 0.25},
                                .filter_only = true};
  colors.validate();
  const gn::Clipping clipping{
      .planes = std::vector(gn::max_clip_planes,
                            gn::ClipPlane{.point = {5400000.5, 0, 0}, .normal = {1, 0, 0}})};
  clipping.validate();
  gn::Scene scene;
  scene.add("scan", colors, clipping);

  const gn::test::TempFolder folder;
  const gn::RenderSettings settings{.eye_dome_lighting = 2, .point_budget = 5000};
  gn::save_scene(scene, folder / "scan.gnomon", {.settings = settings});
  const gn::Document loaded = gn::load_scene(folder / "scan.gnomon");
  const gn::Node scan = loaded.scene.at("scan");
  EXPECT_TRUE(scan.get<gn::ScalarColors>() == colors);
  EXPECT_EQ(scan.get<gn::ScalarColors>().map.stops().size(), 5);
  EXPECT_TRUE(scan.get<gn::Clipping>() == clipping);
  EXPECT_TRUE(loaded.settings == settings);
}

}  // namespace point_clouds02
