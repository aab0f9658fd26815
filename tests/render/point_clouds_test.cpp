// Scalars, clipping planes, eye-dome lighting, large clouds, and marks that lie on surfaces.

#include <algorithm>

#include "gnomon/scene/clipping.hpp"
#include "gnomon/scene/item_sets.hpp"
#include "gnomon/scene/scalar_colors.hpp"

#include "support/stage_fixture.hpp"

namespace gnomon {
namespace {

class PointCloudsTest : public test::StageFixture {
 protected:
  /// Level, 4 m a side, and with `base` plus x as its scalars.
  static Mesh ramp(double base = 0) {
    MeshData data = *plane(4);
    std::vector<double> values;
    for (const Vec3 position : data.positions) values.push_back(base + position.x);
    data.scalars = {{"other", std::vector<std::uint8_t>(values.size())}, {"x", values}};
    return mesh(data);
  }
  static int reds_in(const Image& image) {
    return static_cast<int>(
        std::ranges::count_if(image.pixels, [](Rgba8 p) { return p.r > p.g + 60; }));
  }
  Node node_at(DVec3 point) {
    const auto pick = renderer.pick(scene, camera, renderer.offscreen(size), project(point), 1.5F);
    return pick ? pick->node : Node();
  }

  Material unlit = material({.color = {1, 0, 0}, .unlit = true});
};

TEST_F(PointCloudsTest, ALineThatPassesTheCameraIsCutAtThePlane) {
  aim({0, 1, 0}, {0, 0, -6});
  const auto add_line = [&](float end) {
    return scene.add(
        "line",
        Lines(
            {.starts = {{1, 0, -9}}, .ends = {{1, 0, end}}, .widths = {4}, .colors = {{1, 0, 0}}}));
  };
  const Node short_line = add_line(-3);
  const int expected = reds_in(draw());
  short_line.remove();
  add_line(20).set(Clipping{{{.point = {0, 0, -3}, .normal = {0, 0, -1}}}});
  EXPECT_GT(expected, 100);
  EXPECT_NEAR(reds_in(draw()), expected, 12);
}

TEST_F(PointCloudsTest, ScalarsGoThroughTheMapAndChangesUploadNothing) {
  const double base = 3e8;  // As the time of a scan's point is.
  const Node top = scene.add("top", ScalarColors{.name = "x"});
  const Mesh surface = ramp(base);
  top.add("ramp", Model{surface, unlit});
  const Node plain = top.add("plain", Transform{{4, 0, 0}}, Model{cube(), unlit});
  const auto expect_color = [&](const Image& image, double x, Color color) {
    EXPECT_LE(test::difference(pixel_at(image, {x, 0, 0}), to_rgba8(color)), 8) << x;
  };
  const Image first = draw();
  expect_color(first, 1, ColorMap::viridis()(0.75));
  expect_color(first, -1, ColorMap::viridis()(0.25));
  expect_color(first, 4, {1, 0, 0});
  EXPECT_EQ(test::count_different(draw_forward(), first, 2), 0);

  draw();
  top.set(ScalarColors{"x", ColorMap::magma(), ScalarRange{base, base - 4}});
  const Image second = draw();
  EXPECT_EQ(renderer.stats().uploaded_bytes, 0);
  EXPECT_EQ(renderer.stats().programs_linked, 0);
  expect_color(second, -1, ColorMap::magma()(0.25));
  expect_color(second, 1, ColorMap::magma()(0));

  surface.set(*plane(4));
  expect_color(draw(), 1, {1, 0, 0});
  surface.set(*ramp(base));
  EXPECT_EQ(draw(), second);
  top.erase<ScalarColors>();
  expect_color(draw(), 1, {1, 0, 0});
  EXPECT_THROW(plain.set(ScalarColors{.filter = ScalarRange{2, 1}}), Error);
}

TEST_F(PointCloudsTest, WhatIsFilteredOrClippedCastsNoShadowAndIsNotPicked) {
  const Node ground = add_ground();
  add_sun({0, -1, 0});
  const Node top = scene.add("top", Transform{{0, 3, 0}});
  const Node roof = top.add("roof", Model{ramp(), test::matte()});
  const auto expect_halves = [&](bool left, bool right) {
    const Image image = draw();
    for (const auto& [x, stays] : {std::pair(-1.0, left), std::pair(1.0, right)}) {
      EXPECT_EQ(radiance_at(image, {x, 0, 1}) < 0.1F, stays) << x;
      EXPECT_EQ(node_at({x, 3, 0}), stays ? roof : ground) << x;
    }
  };
  expect_halves(true, true);
  top.set(ScalarColors{.name = "x", .filter = ScalarRange{0, 9}, .filter_only = true});
  expect_halves(false, true);
  top.edit<ScalarColors>([](ScalarColors& colors) { colors.filter = {-9, 0}; });
  expect_halves(true, false);
  top.erase<ScalarColors>();
  top.set(Clipping{{{.normal = {1, 0, 0}}}});
  expect_halves(false, true);
  top.set(Clipping{{{.normal = {-3, 0, 0}}}});
  expect_halves(true, false);
  roof.set(Clipping{{{.normal = {1, 0, 0}}}});
  expect_halves(false, false);
  roof.set_parent(scene.root());
  roof.set(Transform{{0, 3, 0}, rotation_y(180_deg)});
  expect_halves(true, false);
  EXPECT_THROW(top.set(Clipping{{{.normal = {0, 0, 0}}}}), Error);
  EXPECT_THROW(top.set(Clipping{std::vector<ClippingPlane>(max_clipping_planes + 1)}), Error);
}

TEST_F(PointCloudsTest, SetsAreClippedToo) {
  add_ground();
  add_sun({0, -1, 0});
  const Image empty = draw();
  const Node top = scene.add("top", Transform{{0, 2, 0}});
  top.add("boxes", Instances(Model{cube()}, {.positions = {{2, 0, 0}}}));
  top.add("dots", Points({.positions = {{1, 0, 2}}, .colors = {{1, 0, 0, 0.5F}}}));
  top.add("line", Lines({.starts = {{1, 0, -2}}, .ends = {{3, 0, -2}}}));
  const Image whole = draw();
  top.set(Clipping{{{.normal = {1, 0, 0}}}});
  EXPECT_EQ(draw(), whole);
  top.set(Clipping{{{.normal = {-1, 0, 0}}}});
  EXPECT_EQ(test::count_different(draw(), empty, 2), 0);
  EXPECT_GT(test::count_different(whole, empty, 2), 100);
}

TEST_F(PointCloudsTest, WhatIsClippedAwayBlocksNoIndirectLight) {
  size = {48, 36};
  renderer.edit([](RenderSettings& settings) {
    settings.environment.intensity = 1;
    settings.indirect_light = true;
  });
  aim({0, 1, 3}, {0, 0, 0});
  add_ground(4);
  const Node roof = add_box({0, 2, 0}, {12, 0.2F, 12}, test::matte({0, 0, 0}));
  const auto light = [&] { return radiance_at(draw(), {0, 0, 0}); };
  const float covered = light();
  roof.set(Clipping{{{.point = {0, 2, 0}, .normal = {0, -1, 0}}}});
  EXPECT_NEAR(light(), covered, 0.01) << "a plane that cuts nothing changes nothing";
  roof.set(Clipping{{{.point = {0, 2, 0}, .normal = {0, 1, 0}}}});
  const float clipped = light();
  roof.remove();
  const float open = light();
  EXPECT_NEAR(clipped, open, 0.01);
  EXPECT_GT(open, covered + 0.1F);
}

TEST_F(PointCloudsTest, MarksOnASurfaceAreWholeButHiddenByWhatIsInFront) {
  for (const auto& [scale, orthographic, height, alpha] : {std::tuple(1.0, false, 5.0, 1.0F),
                                                           {1e-3, false, 1.5, 1.0F},
                                                           {1e4, true, 3.0, 1.0F},
                                                           {1.0, false, 3.0, 0.8F},
                                                           {1.0, true, 40.0, 0.8F}}) {
    SCOPED_TRACE(testing::Message() << scale << ' ' << height);
    const auto metres = static_cast<float>(scale);
    camera.set(
        Camera{.projection = orthographic ? Projection::orthographic : Projection::perspective,
               .height = 6 * metres,
               .near_plane = 0.1F * metres});
    aim(DVec3(0, height, 6) * scale, {0, 0, 0});
    const Node top = scene.add("top", Transform{.scale = Vec3(metres)});
    const Color red{1, 0, 0, alpha};
    const Node dots =
        top.add("dots", Points({.positions = {{-1, 0, 0}}, .sizes = {24}, .colors = {red}}));
    top.add("line",
            Lines({.starts = {{0.5, 0, -2}}, .ends = {{2, 0, 1}}, .widths = {8}, .colors = {red}}));
    const int alone = reds_in(draw());
    const Material grey = material({.color = {0.1F, 0.1F, 0.1F}, .unlit = true});
    top.add("ground", Model{plane(40), grey});
    EXPECT_NEAR(reds_in(draw()), alone, 2);
    EXPECT_NEAR(reds_in(draw_forward()), alone, 2);
    const auto pick = renderer.pick(scene, camera, renderer.offscreen(size),
                                    project({-scale, 0, 0}) + Vec2(0, 8), 0);
    EXPECT_EQ(pick ? pick->node : Node(), dots);

    // A wall for the views from the side, and a lid for the one from above.
    top.add("cover",
            height < 6 ? Transform{.position = {0, 0, 1.2}, .scale = {40, 40, 0.01}}
                       : Transform{.position = {0, 0.15, 0}, .scale = {40, 0.01, 40}},
            Model{cube(), grey});
    EXPECT_EQ(reds_in(draw()), 0);
    top.remove();
  }
}

TEST_F(PointCloudsTest, EyeDomeLightingDarkensOnlyWhatIsBehindAnEdge) {
  aim({0, 0, 6}, {0, 0, 0});
  add_box({0, 0, -2}, {6, 6, 0.1F}, unlit);
  add_box({0, 0, 0}, {2, 2, 0.01F}, unlit);
  const Image flat = draw();
  renderer.edit([](RenderSettings& settings) { settings.eye_dome_lighting = 1; });
  const Image shaded = draw();
  const int side = static_cast<int>(project({1, 0, 0}).x - project({-1, 0, 0}).x);
  EXPECT_NEAR(test::count_different(shaded, flat, 20), 4 * side, 12);
  EXPECT_EQ(pixel_at(shaded, {0.9, 0, 0}), pixel_at(flat, {0.9, 0, 0}));
  EXPECT_EQ(test::count_different(draw_forward(), shaded, 2), 0);
}

TEST_F(PointCloudsTest, ALargeCloudIsThinnedToTheViewAndTheBudget) {
  MeshData data{.topology = Topology::points};
  for (int i = 0; i < 1010 * 1010; ++i)
    data.positions.emplace_back(i % 1010 / 202.0 - 2.5, 0, std::floor(i / 1010.0) / 202 - 2.5);
  data.positions.emplace_back(0, 3.5, 0);
  const Node cloud = scene.add("cloud", Model{mesh(std::move(data)), unlit});
  const Image whole = draw_if([](RenderSettings& settings) { settings.detail_tolerance = 0; });
  const Image thinned = draw();
  EXPECT_LT(test::count_different(thinned, whole, 0), reds_in(whole) / 15) << "only at its rim";
  EXPECT_EQ(pixel_at(thinned, {0, 0, 0}).r, 255);
  EXPECT_EQ(node_at({0, 3.5, 0}), cloud) << "a stray point stays";

  renderer.edit([](RenderSettings& settings) { settings.point_budget = 1000; });
  const Image sparse = draw();
  EXPECT_LE(reds_in(sparse), 1000);
  EXPECT_GT(reds_in(sparse), 500);
  const Transform place = camera.get<Transform>();
  aim({0, 1, 1}, {0, 0, 0});
  draw();
  EXPECT_LT(renderer.stats().uploaded_bytes, 2000);
  camera.set(place);
  EXPECT_EQ(draw(), sparse);
}

}  // namespace
}  // namespace gnomon
