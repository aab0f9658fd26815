// Scalars, clipping planes and the settings for clouds.

#include <gnomon/gnomon.hpp>

#include "support/process.hpp"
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
      .planes = std::vector(gn::max_clipping_planes,
                            gn::ClippingPlane{.point = {5400000.5, 0, 0}, .normal = {1, 0, 0}})};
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
  EXPECT_TRUE(scan.get<gn::ScalarColors>().map == gn::ColorMap::diverging());
  EXPECT_TRUE(*scan.get<gn::ScalarColors>().range == *colors.range);
  EXPECT_TRUE(scan.get<gn::Clipping>().planes.back() == clipping.planes.back());
}

TEST(PointClouds02, TheProgramColoursACloudUnderAnAssetRoot) {
  const gn::test::TempFolder folder;
  std::filesystem::create_directory(folder / "scans");
  const auto cloud =
      folder.write("scans/dots.ply",
                   "ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\n"
                   "property float z\nproperty float heat\nend_header\n0 0 0 1\n1 1 0 2\n");
  gn::Scene scene;
  gn::load_model(cloud).instantiate(scene.root(), "scan");
  gn::save_scene(scene, folder / "scan.gnomon", {.asset_root = folder / "scans"});
  std::filesystem::rename(folder / "scans", folder / "moved");

  const auto render = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {GNOMON_PROGRAM, "render", "scan.gnomon", "--asset-root",
                                         "moved", "--size", "48x48", "--out", "scan.png"});
    const auto outcome = gn::test::run(arguments, folder.path());
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return gn::load_image(folder / "scan.png");
  };
  EXPECT_NE(render({"--scalars", "heat", "--eye-dome", "1"}), render({}));
}

}  // namespace point_clouds02
