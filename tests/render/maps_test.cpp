// Polygons, paths and arcs, double coordinates, and the scalars of sets.

#include <numbers>

#include "gnomon/scene/bounds.hpp"
#include "gnomon/scene/internal/polygon_mesh.hpp"
#include "gnomon/scene/polygons.hpp"
#include "gnomon/scene/queries.hpp"
#include "gnomon/scene/scalar_colors.hpp"

#include "support/dice.hpp"
#include "support/stage_fixture.hpp"

namespace gnomon {
namespace {

Ring square_ring(double x, double z, double half) {
  return {{x - half, z - half}, {x + half, z - half}, {x + half, z + half}, {x - half, z + half}};
}

/// Simple, and between the two radii at its corners.
Ring star_ring(test::Dice& dice, glm::dvec2 middle, float inner, float outer, int corners) {
  Ring ring;
  const double turn = dice.below(2) == 0 ? 2 * std::numbers::pi : -2 * std::numbers::pi;
  for (int i = 0; i < corners; ++i) {
    const double angle = turn * i / corners;
    ring.push_back(middle + glm::dvec2(std::cos(angle), std::sin(angle)) *
                                double{dice.between(inner, outer)});
  }
  return ring;
}

double ring_area(const Ring& ring) {
  double twice = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) {
    const glm::dvec2 a = ring[i - 1] - ring[0];
    const glm::dvec2 b = ring[i] - ring[0];
    twice += a.x * b.y - a.y * b.x;
  }
  return std::abs(twice) / 2;
}

/// Of all triangles on top. One that overlaps another or is turned over adds to it.
double top_area(const std::vector<Ring>& rings) {
  const Polygons polygons({.outlines = {rings}});
  const MeshData& mesh = *polygons.triangles().mesh;
  double area = 0;
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto corner = [&](int j) { return DVec3(mesh.positions[mesh.indices[i + j]]); };
    if (corner(0).y + corner(1).y + corner(2).y == 3)
      area += glm::length(glm::cross(corner(1) - corner(0), corner(2) - corner(0))) / 2;
  }
  return area;
}

TEST(PolygonAreas, EqualExactOnesWithHolesAndIslands) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    test::Dice dice(seed);
    const glm::dvec2 middle(seed % 2 == 0 ? 0 : 5.4e6, 0);
    std::vector<Ring> rings{star_ring(dice, middle, 6, 12, 12 + dice.below(150))};
    double exact = ring_area(rings[0]);
    for (int cell = 0; cell < 9; ++cell) {
      if (dice.below(2) == 0) continue;
      const glm::dvec2 place = middle + 2.2 * glm::dvec2(cell % 3 - 1, cell / 3 - 1);
      exact -= ring_area(rings.emplace_back(star_ring(dice, place, 0.5F, 1, 6 + dice.below(20))));
      if (dice.below(3) == 0)
        exact += ring_area(rings.emplace_back(star_ring(dice, place, 0.1F, 0.3F, 5)));
    }
    std::ranges::shuffle(rings, dice.engine);
    ASSERT_NEAR(top_area(rings), exact, 1e-6 * exact) << "seed " << seed;
  }
}

TEST(PolygonAreas, AreSensibleForDegenerateAndCrossingRings) {
  EXPECT_EQ(top_area({}), 0);
  EXPECT_EQ(top_area({{}, {{1, 1}}, {{0, 0}, {1, 1}, {2, 2}}, Ring(9, {3, 3})}), 0);
  EXPECT_EQ(top_area({{{0, 0}, {2, 2}, {2, 0}, {0, 2}}}), 2);  // A bow tie.
  EXPECT_EQ(top_area({{{0, 0}, {0, 0}, {2, 0}, {5, 0}, {2, 0}, {2, 2}, {0, 2}, {0, 0}}}), 4);
  EXPECT_EQ(top_area({square_ring(0, 0, 1), square_ring(1, 1, 1)}), 6);
  EXPECT_EQ(top_area({square_ring(0, 0, 2), {{-2, 0}, {0, 1}, {0, -1}}}), 14);  // It touches.

  test::Dice dice(1);
  const Ring spikes = star_ring(dice, {0, 0}, 1, 10, 3000);
  EXPECT_NEAR(top_area({spikes}), ring_area(spikes), 1e-3);
  const test::LogCapture log;
  for (const int corners : {200, 5000}) {
    Ring scribble(corners);
    for (glm::dvec2& corner : scribble) corner = Vec2(dice.point(1));
    EXPECT_GT(top_area({scribble}), 1);
  }
  EXPECT_TRUE(test::throws_error([] { top_area({{{0, 0}, {1, NAN}, {1, 1}}}); }, {"outlines[0]"}));
}

TEST(PolygonAreas, KeepTheirHolesAmongThousandsOfIslands) {
  std::vector<Ring> rings{square_ring(0, 0, 0.5), square_ring(0, 0, 1)};
  for (int i = 0; i < 1500; ++i) rings.push_back(square_ring(4 + i, 0, 0.25));
  rings.push_back(square_ring(0, 0, 2));
  EXPECT_NEAR(top_area(rings), 16 - 4 + 1 + 1500 * 0.25, 1e-3);
}

class Maps : public test::StageFixture {
 protected:
  Maps() {
    camera.set(Camera{.projection = Projection::orthographic, .height = 12});
    camera.set(Transform{.position = {0, 20, 0}, .rotation = rotation_x(-90_deg)});
  }

  static Polygons unlit(const PolygonData& data) {
    Polygons polygons(data);
    polygons.material = material({.color = {1, 1, 1}, .unlit = true});
    return polygons;
  }
  /// In square metres.
  double covered() {
    const auto pixels =
        std::ranges::count_if(draw().pixels, [](Rgba8 p) { return p.r + p.g + p.b > 0; });
    return static_cast<double>(pixels) / 100;
  }
  std::optional<Pick> pick_at(DVec3 point) {
    return renderer.pick(scene, camera, renderer.offscreen(size), project(point), 1);
  }
  void change(Node node, const PolygonData& data) {
    node.edit<Polygons>([&](Polygons& set) { set.set(data, Tween{1s, ease::linear}); });
  }
};

TEST_F(Maps, PolygonsAreLitAndCastAsBoxesAre) {
  camera.set(Camera{});
  aim({4, 6, 7}, {0, 0, 0});
  add_ground();
  add_sun({1, -1, -0.4F});
  const Node box = add_box({0, 1, 0}, {2, 2, 2});
  const Image expected = draw();
  box.remove();
  Polygons polygons({.outlines = {{square_ring(0, 0, 1)}}, .heights = {1}});
  polygons.material = test::matte();
  const Node node = scene.add("block", std::move(polygons));
  EXPECT_GT(test::count_different(draw(), expected, 8), 200);
  change(node, {.heights = {2}});
  scene.update(1s);
  EXPECT_LT(test::count_different(draw(), expected, 8), 30);
  EXPECT_EQ(bounds(node).max, DVec3(1, 2, 1));
}

TEST_F(Maps, PolygonsEnterExitAndArePickedByKey) {
  const std::vector<Ring> frame{square_ring(-4, 0, 2), square_ring(-4, 0, 1)};
  const Node node = scene.add("", unlit({{7, 8}, {frame, {square_ring(4, 0, 2)}}, {1, 2}}));
  EXPECT_EQ(covered(), 28);
  EXPECT_FALSE(pick_at({-4, 0, 0}));
  EXPECT_EQ(pick_at({4, 0, 0}).value().index, 1);
  EXPECT_NEAR(pick_at({4, 0, 0}).value().position.y, 2, 1e-2);

  change(node, {.keys = {9, 7}, .outlines = {{square_ring(0, 0, 1)}, frame}});
  EXPECT_EQ(covered(), 28);
  scene.update(500ms);
  EXPECT_EQ(covered(), 12 + 4 + 1);
  EXPECT_FALSE(pick_at({4, 0, 0}));
  EXPECT_EQ(pick_at({-5.5, 0, 0}).value().index, 1);
  EXPECT_EQ(node.get<Polygons>().heights.value(1), 1);
  change(node, {.keys = {8, 7, 9}});  // It returns with its outline.
  scene.update(2s);
  EXPECT_EQ(covered(), 32);
  node.edit<Polygons>([](Polygons& set) { set.set_visible(false, 1s); });
  scene.update(2s);
  EXPECT_EQ(covered(), 0);
}

TEST_F(Maps, TranslucentPolygonsBlendOnceInBothPipelines) {
  add_sun({0, -1, 0.1F});
  const Node node = scene.add("", Polygons({.outlines = {{square_ring(0, 0, 3)}}, .heights = {1}}));
  const float solid = radiance_at(draw(), {0, 1, 0});
  ASSERT_GT(solid, 0.3);
  change(node, {.heights = {2}, .colors = {{1, 1, 1, 0}}});
  scene.update(500ms);
  EXPECT_NEAR(radiance_at(draw(), {0, 1, 0}), solid / 2, 0.03);
  EXPECT_NEAR(radiance_at(draw_forward(), {0, 1, 0}), solid / 2, 0.03);
}

TEST_F(Maps, OutlinesMorphWithoutAJumpOrAnUpload) {
  test::Dice dice(3);
  const std::vector<Ring> cup{
      {{-4, -4}, {-2, -4}, {-2, 2}, {2, 2}, {2, -4}, {4, -4}, {4, 4}, {-4, 4}}};
  const std::vector<Ring> wheel{star_ring(dice, {0, 0}, 4, 5, 37), square_ring(0, 0, 1),
                                square_ring(7, 0, 0.5)};
  const Node node = scene.add("", unlit({.outlines = {cup}}));
  for (const auto* outline : {&wheel, &cup, &wheel}) {  // Each interrupts the one before.
    const Image before = draw();
    change(node, {.outlines = {*outline}});
    EXPECT_LT(test::count_different(draw(), before), 12);
    scene.update(outline == &cup ? 300ms : 700ms);
    EXPECT_GT(test::count_different(draw(), before), 200);
    EXPECT_EQ(renderer.stats().uploaded_bytes, 0);
  }
  scene.update(299ms);
  const Image nearly = draw();
  scene.update(1s);
  EXPECT_LT(test::count_different(draw(), nearly), 12);
  EXPECT_NEAR(covered(), ring_area(wheel[0]) - 4 + 1, 0.3);
}

TEST_F(Maps, TenTimesThePolygonsTakeTheSameCallsAndUploadNothingInATransition) {
  std::vector<RenderStats> stats;
  for (const int count : {3000, 30000}) {
    PolygonData data;
    for (int i = 0; i < count; ++i)
      data.outlines.push_back({square_ring(i % 200 * 0.03, std::floor(i / 200.0) * 0.03, 0.01)});
    const Node node = scene.add("", unlit(data));
    change(node,
           {.heights = std::vector(count, 1.0F), .colors = std::vector(count, Color{1, 0, 0})});
    draw();
    scene.update(100ms);
    draw();
    EXPECT_EQ(stats.emplace_back(renderer.stats()).uploaded_bytes, 0);
    EXPECT_EQ(stats.back().interpolated_values, 2 * count);
    node.remove();
  }
  EXPECT_EQ(stats[1].draw_calls, stats[0].draw_calls);
  EXPECT_LE(stats[1].draw_calls, 3);
  EXPECT_EQ(stats[1].triangles - stats[0].triangles, 27000 * 12);
}

TEST_F(Maps, ScalarsOfEverySetAreMappedAndFilteredWithNoUpload) {
  const std::vector<float> values{10, 20, NAN};
  Points points({.positions = {{-4, 0, -4}, {0, 0, -4}, {4, 0, -4}}, .scalars = values});
  points.sizes.fill(9);
  Lines lines;
  lines.widths.fill(9);
  lines.set_paths(
      {.paths = {{{-5, 0, 0}, {-3, 0, 0}}, {{-1, 0, 0}, {1, 0, 0}}, {{3, 0, 0}, {5, 0, 0}}},
       .scalars = values});
  const Node node = scene.add(
      "", std::move(points), std::move(lines),
      unlit({.outlines = {{square_ring(-4, 4, 1)}, {square_ring(0, 4, 1)}, {square_ring(4, 4, 1)}},
             .scalars = values}),
      ScalarColors{.map = ColorMap(std::array{Color{1, 0, 0}, Color{0, 0, 1}})});
  const auto expect_colors = [&](std::array<Color, 3> colors) {
    const Image image = draw();
    for (int i = 0; i < 9; ++i) {
      const Color seen = to_color(pixel_at(image, {i % 3 * 4 - 4, 0, i / 3 * 4 - 4}));
      EXPECT_NEAR(seen.r, colors.at(i % 3).r, 0.02) << i;
      EXPECT_NEAR(seen.b, colors.at(i % 3).b, 0.02) << i;
    }
  };
  const Color grey = ColorMap::viridis()(NAN);
  expect_colors({{{1, 0, 0}, {0, 0, 1}, grey}});
  node.edit<ScalarColors>([](ScalarColors& colors) { colors.range = {20, 30}; });
  expect_colors({{{1, 0, 0}, {1, 0, 0}, grey}});
  EXPECT_EQ(renderer.stats().uploaded_bytes, 0);
  node.edit<ScalarColors>([](ScalarColors& colors) { colors.filter = {15, 25}; });
  expect_colors({{{0, 0, 0}, {1, 0, 0}, {0, 0, 0}}});
  EXPECT_FALSE(pick_at({-4, 0, 4}));
}

TEST_F(Maps, DoubleCoordinatesMoveSmoothlyFarFromTheNode) {
  constexpr double far = 5'400'000.1;
  camera.edit<Transform>([](Transform& place) { place.position.x = far; });
  const Node node = scene.add(
      "", Points({.coordinates = {{far, 0, 0}}}),
      Lines({.start_coordinates = {{far - 2, 0, -3}}, .end_coordinates = {{far + 2, 0, -3}}}),
      unlit({.outlines = {{square_ring(far, 3, 1)}}}),
      Instances({cube()}, {.coordinates = {{far - 4, 0, 0}}}));
  for (const DVec3 place : {DVec3(far, 0, 0), {far, 0, -3}, {far, 0, 3}, {far - 4, 0, 0}})
    EXPECT_NEAR(pick_at(place).value().position.x, place.x, 0.1);
  EXPECT_DOUBLE_EQ(bounds(node).min.x, far - 4.5);
  EXPECT_TRUE(ray_cast(scene, {{far - 4.45, 5, 0}, {0, -1, 0}}));

  node.edit<Points>([](Points& set) {
    set.set({.coordinates = {{far + 1, 0, 0}}}, Tween{1s, ease::linear});
  });
  for (int frame = 1; frame <= 60; ++frame) {
    scene.update(Seconds(1.0 / 60));
    const auto& points = node.get<Points>();
    ASSERT_NEAR(points.origin().x + points.positions.value(0).x, far + frame / 60.0, 1e-5);
  }
  EXPECT_TRUE(test::throws_error(
      [] { Points({.positions = {Vec3(0)}, .coordinates = {DVec3(0)}}); }, {"both"}));
}

TEST_F(Maps, PathsMorphEnterAndExitByKey) {
  Lines lines;
  lines.set_paths({.keys = {5, 6},
                   .paths = {{{-4, 0, 0}, {4, 0, 0}}, {{-4, 0, 3}, {0, 0, 4}, {4, 0, 3}}},
                   .widths = {6, 4}});
  const Node node = scene.add("", std::move(lines));
  const Image before = draw();
  const PathData next{.keys = {9, 5},
                      .paths = {{{-4, 0, 5}, {4, 0, 5}}, {{-4, 0, 0}, {0, 0, -4}, {4, 0, 0}}}};
  node.edit<Lines>([&](Lines& set) { set.set_paths(next, Tween{1s, ease::linear}); });
  EXPECT_EQ(test::count_different(draw(), before), 0);
  scene.update(500ms);
  const auto& set = node.get<Lines>();
  EXPECT_EQ(set.path_of(pick_at({0, 0, -2}).value().index.value()), 1);
  EXPECT_EQ(set.widths.value(0), 1);
  EXPECT_EQ(set.widths.value(2), 6);
  EXPECT_GT(pixel_at(draw(), {2, 0, 3.5}).r, 0);
  scene.update(1s);
  EXPECT_EQ(pixel_at(draw(), {2, 0, 3.5}).r, 0);
  EXPECT_TRUE(test::throws_error([&] { set.path_of(3); }, {"segment 3"}));
  EXPECT_TRUE(test::throws_error(
      [&] {
        Lines().set_paths({.keys = {1, 1}, .paths = next.paths});
      },
      {"duplicate key 1"}));
  EXPECT_TRUE(test::throws_error([&] { Lines().set_paths({.paths = next.paths, .widths = {1}}); },
                                 {"widths"}));
}

}  // namespace
}  // namespace gnomon
