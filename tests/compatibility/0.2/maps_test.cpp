// Polygons, paths and arcs, double coordinates, and the scalars of sets.

#include <cmath>

#include "../0.1/release.hpp"

namespace maps02 {

namespace gn = gnomon;
using namespace gn::literals;

gn::Scene saved_and_loaded(const gn::Scene& scene) {
  const gn::test::TempFolder folder;
  gn::save_scene(scene, folder / "map.gnomon");
  return gn::load_scene(folder / "map.gnomon").scene;
}

TEST(Maps02, PolygonsKeepTheirOutlinesAndValuesInAFile) {
  const gn::Ring plot{{5'400'000.25, 0}, {5'400'002.25, 0}, {5'400'002.25, 2}, {5'400'000.25, 2}};
  gn::Polygons plots(gn::PolygonData{.keys = {4, 2},
                                     .outlines = {{plot}, {}},
                                     .heights = {3, 1},
                                     .colors = {{1, 0, 0}, {0, 1, 0}},
                                     .scalars = {7, NAN}});
  plots.set({.heights = {5, 1}}, 1s);
  plots.scales.set({1, 0.5F});
  plots.material = gn::material({.roughness = 0.25F});
  plots.casts_shadows = false;
  gn::Scene scene;
  scene.add("plots", std::move(plots));

  const gn::Scene loaded = saved_and_loaded(scene);
  const auto& again = loaded.at("plots").get<gn::Polygons>();
  EXPECT_EQ(again.outline(0), std::vector(1, plot));
  EXPECT_EQ(again.centroid(0), gn::DVec3(5'400'001.25, 0, 1));
  EXPECT_EQ(again.keys()[1], 2);
  EXPECT_EQ(again.heights.value(0), 5);
  EXPECT_EQ(again.colors.value(1), (gn::Color{0, 1, 0}));
  EXPECT_EQ(again.scales.value(1), 0.5F);
  EXPECT_EQ(again.scalars.value(0), 7);
  EXPECT_TRUE(std::isnan(again.scalars.value(1)));
  EXPECT_EQ(again.material->roughness, 0.25F);
  EXPECT_FALSE(again.casts_shadows);
}

TEST(Maps02, PolygonsKeepTheirOriginInAFile) {
  gn::Polygons plots({.outlines = {{{{0, 0}, {2, 0}, {2, 2}}}}});
  plots.set({.outlines = {{{{8, 0}, {10, 0}, {10, 2}}}}});
  gn::Scene scene;
  scene.add("plots", std::move(plots));
  const gn::Scene loaded = saved_and_loaded(scene);
  EXPECT_EQ(loaded.at("plots").get<gn::Polygons>().origin(), gn::DVec3(1, 0, 1));
}

TEST(Maps02, ArcsAndCoordinatesSurviveSaving) {
  const gn::DVec3 far(5'400'000.1, 0, 0);
  gn::Lines lines(
      gn::LineData{.scalars = {1}, .start_coordinates = {far}, .end_coordinates = {far}});
  lines.set_paths(gn::PathData{.keys = {1},
                               .paths = {{far, far + 1.0}},
                               .widths = {2},
                               .colors = {{1, 1, 1}},
                               .scalars = {3}});
  lines.set_arcs(gn::ArcData{.keys = {8, 9},
                             .starts = {far, far},
                             .ends = {far + gn::DVec3(8, 0, 0), far + gn::DVec3(0, 0, 8)},
                             .heights = {3, 1},
                             .widths = {2, 4},
                             .colors = {{1, 0, 0}, {1, 0, 0}},
                             .end_colors = {{0, 0, 1}, {0, 1, 0}},
                             .scalars = {5, 6}},
                 1s);
  gn::Scene scene;
  scene.add("sets", std::move(lines),
            gn::Points(gn::PointData{.scalars = {2}, .coordinates = {far}}),
            gn::Instances({gn::cube()}, gn::InstanceData{.coordinates = {far}}));

  const gn::Scene loaded = saved_and_loaded(scene);
  const gn::Node sets = loaded.at("sets");
  const auto& arcs = sets.get<gn::Lines>();
  const std::size_t last = arcs.size() - 1;
  EXPECT_EQ(arcs.path_of(last), 1);
  EXPECT_EQ(arcs.scalars.value(last), 6);
  EXPECT_EQ(arcs.colors.value(last), (gn::Color{0, 1, 0}));
  EXPECT_EQ(arcs.ends.value(last), gn::Vec3(0, 0, 8));
  EXPECT_EQ(gn::bounds(sets).max.y, 3);
  const gn::SpatialSet& copies = sets.get<gn::Instances>();
  EXPECT_EQ(copies.origin(), far);
  EXPECT_EQ(arcs.origin(), far);
  EXPECT_EQ(sets.get<gn::Points>().origin(), far);
  EXPECT_EQ(sets.get<gn::Points>().scalars.value(0), 2);
}

}  // namespace maps02
