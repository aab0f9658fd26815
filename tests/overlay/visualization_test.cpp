// What charts are made of: styled lines, changing meshes, labels, axes, colour maps and the camera.

#include <numbers>

#include "gnomon/app/axes.hpp"
#include "gnomon/app/fly_to.hpp"
#include "gnomon/overlay/legend.hpp"
#include "gnomon/scene/debug_draw.hpp"
#include "gnomon/scene/projection.hpp"

#include "overlay_fixture.hpp"

namespace gnomon {
namespace {

using test::black;
using test::count_different;
using test::Ink;
using test::white;

std::string labels_of(const DataScale& scale, int count = 6) {
  std::string all;
  for (const Tick& tick : scale.ticks(count)) all += (all.empty() ? "" : " ") + tick.label;
  return all;
}

TEST(DataScale, TicksAreRoundAndShowTheDigitsThatDiffer) {
  EXPECT_EQ(labels_of({0, 100}), "0 20 40 60 80 100");
  EXPECT_EQ(labels_of({-0.3, 0.3}, 7), "-0.3 -0.2 -0.1 0 0.1 0.2 0.3");
  EXPECT_EQ(labels_of({1999.97, 2000.13}, 4), "2000.00 2000.05 2000.10");
  EXPECT_EQ(labels_of({0, 1.6e9}, 4), "0 0.5e9 1.0e9 1.5e9");
  EXPECT_EQ(labels_of({1e5, 1e9, true}), "1e5 1e6 1e7 1e8 1e9");
  EXPECT_EQ(labels_of({0, 1e7}, 3), "0 0.5e7 1.0e7");
  EXPECT_EQ(labels_of({1, 100, true}), "1 2 5 10 20 50 100");
  EXPECT_EQ(labels_of({1e-6, 1e6, true}, 5), "1e-6 1e-3 1e0 1e3 1e6");
  EXPECT_EQ((DataScale{3.2, 97}.rounded_out()), (DataScale{0, 100}));
  EXPECT_EQ((DataScale{23, 4100, true}.rounded_out()), (DataScale{20, 5000, true}));
  EXPECT_EQ(labels_of(DataScale{-63, 81}.rounded_out()), "-100 -50 0 50 100");
  EXPECT_LT((DataScale{7, 7}.rounded_out().min), 7);
  EXPECT_DOUBLE_EQ((DataScale{10, 1000, true}.fraction(100)), 0.5);
  EXPECT_TRUE(test::throws_error([] { labels_of({1, 1}); }, {"max", "above 1"}));
  EXPECT_TRUE(test::throws_error([] { labels_of({0, 1, true}); }, {"logarithmic"}));
}

TEST(ColorMap, SequentialMapsBrightenInEvenSteps) {
  const auto lightness = [](Color c) {  // CIE L*.
    const double y = 0.2126 * c.r + 0.7152 * c.g + 0.0722 * c.b;
    return y > 0.008856 ? 116 * std::cbrt(y) - 16 : 903.3 * y;
  };
  for (const ColorMap& map :
       {ColorMap::viridis(), ColorMap::magma(), ColorMap::plasma(), ColorMap::cividis()}) {
    const double mean = (lightness(map(1)) - lightness(map(0))) / 8;
    EXPECT_GT(mean, 8);
    for (int i = 0; i < 8; ++i) {
      EXPECT_NEAR(lightness(map((i + 1) / 8.0)) - lightness(map(i / 8.0)), mean, mean / 4) << i;
    }
  }
  EXPECT_EQ(to_rgba8(ColorMap::viridis()(9)), to_rgba8(0xFDE725_rgb));
  EXPECT_EQ(to_rgba8(ColorMap::diverging()(0.5)), to_rgba8(0xDDDDDD_rgb));
  EXPECT_EQ(ColorMap::viridis()(NAN).r, ColorMap::viridis()(NAN).b);
  EXPECT_TRUE(test::throws_error([] { ColorMap({})(0); }, {"stops"}));
}

TEST(Projection, GoesThereAndBackFarFromTheOrigin) {
  Scene scene;
  const DVec3 eye(6.4e6, 2, -3);
  Node camera = scene.add("camera", Transform{eye, rotation_y(90_deg)});
  for (const Projection projection : {Projection::perspective, Projection::orthographic}) {
    camera.set(Camera{.projection = projection, .field_of_view = 90_deg, .height = 8});
    const DVec3 point = eye + DVec3(-4, 2, -1);
    const ScreenPoint seen = to_screen(camera, point, {300, 200}).value();
    EXPECT_LT(glm::distance(seen.pixel, Vec2(175, 50)), 1e-3);
    EXPECT_NEAR(seen.depth, 4, 1e-5);
    EXPECT_LT(glm::distance(to_world(camera, seen, {300, 200}), point), 1e-5);
    EXPECT_FALSE(to_screen(camera, eye + DVec3(1, 0, 0), {300, 200}));
  }
}

TEST(FlyTo, DrawsBackOnALongWayArrivesAndYieldsToTheUser) {
  Scene scene;
  Node camera = scene.add("camera", Transform{{0, 5, 0}, rotation_x(-90_deg)}, Camera{});
  std::string calls;
  const Tween tween{
      .duration = 1s, .on_end = [&] { calls += 'e'; }, .on_interrupt = [&] { calls += 'i'; }};
  for (int frame = 0; frame < 10; ++frame) {
    fly_to(camera, {100, 0, 0}, 5, tween);
    if (frame == 0) {
      EXPECT_LT(glm::distance(camera.world().position, DVec3(0, 5, 0)), 1e-4);
    }
    scene.update(100ms);
    if (frame == 4) {
      EXPECT_NEAR(camera.world().position.x, 50, 1e-2);
      EXPECT_GT(camera.world().position.y, 50);
    }
  }
  EXPECT_LT(glm::distance(camera.world().position, DVec3(100, 5, 0)), 1e-4);

  fly_to(camera, Orbit{{0, 0, 0}, 3, 90_deg, 0_deg}, tween);
  scene.update(1s);
  EXPECT_LT(glm::distance(camera.world().position, DVec3(3, 0, 0)), 1e-4);
  fly_to(camera, {0, 9, 0}, 1, tween);
  camera.set(Transform{});
  scene.update(1s);
  EXPECT_EQ(camera.get<Transform>(), Transform{});
  EXPECT_EQ(calls, "eei");
}

class Chart : public test::OverlayFixture {
 protected:
  Chart() { look_straight_on(); }

  Image draw_path(const std::vector<Vec3>& points, const LineStyle& style, float width = 20,
                  Color color = {1, 1, 1}, bool closed = false) {
    Lines lines;
    closed ? lines.set_polygon(points) : lines.set_path(points);
    lines.widths.fill(width);
    lines.colors.fill(color);
    lines.set_style(style);
    Node node = scene.add("path", std::move(lines));
    Image image = draw();
    EXPECT_EQ(count_different(image, draw_forward(), 1), 0);
    node.remove();
    return image;
  }
};

TEST_F(Chart, JoinsAndCapsHaveTheirExactAreas) {
  const std::vector<Vec3> corner{{-5, 3, 0}, {3, 3, 0}, {3, -3, 0}};
  const double arms = 140 * 20 - 100;
  const double quarter_disc = 25 * std::numbers::pi;
  const auto area = [&](LineJoin join, LineCap cap) {
    return Ink(draw_path(corner, {join, cap})).amount;
  };
  EXPECT_EQ(area(LineJoin::miter, LineCap::butt), arms + 100);
  EXPECT_EQ(area(LineJoin::miter, LineCap::square), arms + 500);
  EXPECT_NEAR(area(LineJoin::bevel, LineCap::butt), arms + 50, 6);
  EXPECT_NEAR(area(LineJoin::round, LineCap::butt), arms + quarter_disc, 3);
  EXPECT_NEAR(area(LineJoin::round, LineCap::round), arms + 5 * quarter_disc, 6);

  const Image spike = draw_path({{-5, 0.5F, 0}, {2, 0, 0}, {-5, -0.5F, 0}}, {LineJoin::miter});
  EXPECT_EQ(pixel_at(spike, {2.3, 0, 0}), black) << "past the miter limit";
}

TEST_F(Chart, ATranslucentPolygonIsBlendedOnceAtItsJoins) {
  for (const LineJoin join : {LineJoin::miter, LineJoin::round, LineJoin::bevel}) {
    const std::vector<Vec3> corners{{-5, 3, 0}, {3, 3, 0}, {3, -3, 0}, {-1.3F, -4.1F, 0}};
    const Image solid = draw_path(corners, {join}, 14, {1, 1, 1}, true);
    Image expected = solid;
    std::ranges::replace(expected.pixels, white, Rgba8{188, 188, 188, 255});
    EXPECT_LE(count_different(draw_path(corners, {join}, 14, {1, 1, 1, 0.5F}, true), expected, 1),
              2);
  }
}

TEST_F(Chart, DashesRunOnAcrossSegmentsAndInPerspective) {
  const LineStyle style{.cap = LineCap::butt, .dash = 1, .gap = 0.5F, .dash_offset = 0.5F};
  std::vector<Vec3> many;
  for (int i = 0; i <= 100; ++i) many.emplace_back(-6 + 0.12F * i, 0, 0);
  const Image dashed = draw_path({{-6, 0, 0}, {6, 0, 0}}, style, 8);
  EXPECT_EQ(Ink(dashed).amount, 80 * 8);
  EXPECT_EQ(count_different(draw_path(many, style, 8), dashed), 0);

  // It starts behind the camera.
  camera.set(Camera{});
  const Image receding = draw_path({{0.5F, -1, 20}, {0.5F, -1, -10}}, style, 3);
  for (const double z : {6.5, 5.0, 3.5}) {
    EXPECT_EQ(pixel_at(receding, {0.5, -1, z}), white) << z;
    EXPECT_EQ(pixel_at(receding, {0.5, -1, z - 0.75}), black) << z;
  }
}

TEST_F(Chart, DashesThatOneOfTwoCamerasSeesAreUploadedOnce) {
  std::vector<Vec3> many;
  for (int i = 0; i <= 2000; ++i) many.emplace_back(0.001F * i, 0, 0);
  Lines lines;
  lines.set_path(many);
  lines.set_style({.dash = 1, .gap = 1});
  Node node = scene.add("dashed", std::move(lines));
  const Node away = scene.add("away", Transform{.position = {0, 0, -5}}, Camera{});
  const Target target = renderer.offscreen(size);
  for (const Node eye : {camera, away, away, camera}) renderer.draw(scene, eye, target);
  EXPECT_LT(renderer.stats().uploaded_bytes, 1000) << "the distances take 16,000 bytes";

  const std::size_t bytes = renderer.stats().gpu_bytes;
  node.edit<Lines>([](Lines& solid) { solid.set_style({}); });
  renderer.draw(scene, camera, target);
  EXPECT_EQ(renderer.stats().gpu_bytes, bytes - 16'000);
}

TEST_F(Chart, AMeshThatChangesEveryFrameKeepsItsBuffersAndLeavesItsTwinAlone) {
  const Material unlit = material({.color = {1, 1, 1}, .unlit = true});
  const auto strip = [](float width) {
    return MeshData{.positions = {{0, 0, 0}, {width, 0, 0}, {width, 1, 0}, {0, 1, 0}},
                    .indices = {0, 1, 2, 0, 2, 3}};
  };
  Mesh changing = mesh(strip(1));
  scene.add("changing", Model{changing, unlit});
  scene.add("twin", Transform{.position = {0, -3, 0}}, Model{mesh(strip(1)), unlit});
  draw();
  changing.set(strip(2));
  draw();

  static int buffers_made = 0;
  static PFNGLCREATEBUFFERSPROC create_buffers = nullptr;
  buffers_made = 0;
  create_buffers = std::exchange(
      glad_glCreateBuffers, +[](GLsizei count, GLuint* ids) {
        ++buffers_made;
        create_buffers(count, ids);
      });
  MeshData spare = strip(1);
  for (const float width : {3.0F, 7.0F, 0.5F}) {
    spare.positions[1].x = spare.positions[2].x = width;
    const Vec3* memory = spare.positions.data();
    changing.exchange(spare);
    EXPECT_EQ(changing->positions.data(), memory);
    EXPECT_EQ(Ink(draw()).amount, 100 * width + 100);
  }
  EXPECT_EQ(buffers_made, 0);
  glad_glCreateBuffers = create_buffers;

  changing.set({.positions = {{0, 0, 0}, {4, 0, 0}, {0, 4, 0}}, .colors = {3, Color{1, 0, 0}}});
  EXPECT_EQ(pixel_at(draw(), {0.5, 3, 0}), test::red);
}

TEST_F(Chart, AnItemFollowsItsNodeAndHidesWithoutIt) {
  Node node = scene.add("subject", Transform{.position = {2, 1, 0}, .scale = Vec3(2)});
  const Item tag = overlay.add(Box{}, {.anchor = Anchor::bottom, .size = {10, 6}});
  follow_node(tag, node, {.point = {0, 1, 0}});
  EXPECT_EQ(Ink(show()).centre, glm::dvec2(100, 27));
  node.translate({0, 0, 20});
  EXPECT_EQ(Ink(show()).amount, 0);
  node.translate({0, 0, -20});
  node.remove();
  EXPECT_EQ(Ink(show()).amount, 0);
  stop_following(tag);
  EXPECT_EQ(Ink(show()).centre, glm::dvec2(80, 117));
}

TEST_F(Chart, LabelsGiveWayToHigherAndThenToNearerOnes) {
  const Node root = scene.root();
  const auto label = [&](DVec3 point, float priority) {
    return add_label(overlay.root(), root, {"label"}, {point, priority, Anchor::center});
  };
  const Item farther = label({0, 0, -1}, 0);
  const Item nearer = label({0.5, 0, 1}, 0);
  const Item apart = label({0, 3, 0}, -1);
  show();
  EXPECT_EQ(overlay.draw_list().commands.size(), 2);
  EXPECT_EQ(overlay.hit_test({82, 60}), nearer);
  EXPECT_EQ(overlay.hit_test({80, 30}), apart);

  follow_node(farther, root, {.point = {0, 0, -1}, .priority = 1});
  show();
  EXPECT_EQ(overlay.hit_test({82, 60}), farther);
  farther.set_visible(false);
  show();
  EXPECT_EQ(overlay.hit_test({82, 60}), nearer);
}

TEST_F(Chart, AxesPutTicksGridsAndLabelsWhereTheDataGoes) {
  const Node plot = scene.add("plot", Transform{.position = {-3.95, -2.95, 0}});
  Axes axes(plot, overlay.root(),
            {.x = Axis{"", {1, 100, true}, 10, {{10, "ten"}}},
             .y = Axis{"", {-1, 1}, 8, {{0.5, "half"}}},
             .axis_color = {1, 0, 0},
             .grid_color = {0, 1, 0}});
  EXPECT_EQ(axes.position_of({10, 0.5, 0}), Vec3(5, 6, 0));
  const Image image = show();
  EXPECT_EQ(pixel_at(image, {1.05, 0, 0}), test::green);
  EXPECT_EQ(pixel_at(image, {3, 3.05, 0}), test::green);
  EXPECT_EQ(pixel_at(image, {3, -2.95, 0}), test::red);
  EXPECT_EQ(pixel_at(image, {3, 0, 0}), black);
  EXPECT_EQ(std::get<Text>(overlay.hit_test({90, 100}).content()).text, "ten");
  EXPECT_EQ(std::get<Text>(overlay.hit_test({30, 29}).content()).text, "half");

  axes.set_visible(false, 1s);
  scene.update(1s);
  overlay.update(1s);
  EXPECT_EQ(show(), Image(size, black));
  axes.remove();
  EXPECT_TRUE(plot.children().empty());
  EXPECT_EQ(grid_lines(4, 2).starts.size(), 6);
}

TEST_F(Chart, ALegendShowsTheMapsColorsAtItsTicks) {
  const ColorMap map = ColorMap::viridis();
  const Item legend =
      add_legend(overlay.root(), map, {.scale = {0, 10}, .tick_count = 3, .bar_size = {120, 10}},
                 {.position = {20, 20}});
  const Image image = show();
  for (const int x : {2, 30, 60, 117}) {
    for (const int y : {20, 29}) {
      EXPECT_LE(test::difference(image.at(20 + x, y), to_rgba8(map((x + 0.5) / 120))), 2) << x;
    }
  }
  EXPECT_EQ(std::get<Text>(overlay.hit_test({80, 40}).content()).text, "5");
  EXPECT_EQ(legend.logical_bounds().width, 120);
}

TEST_F(Chart, DebugShapesLastOneFrameOrTheirDuration) {
  DebugDraw debug(scene);
  const auto next_frame = [&] {
    scene.update(100ms);
    return draw();
  };
  debug.box({{-3, -2, -1}, {3, 2, 1}}, {.color = {1, 1, 1}});
  debug.sphere({0, 0, 0}, 5, {.color = {0, 1, 0}, .duration = 150ms});
  debug.axes({.position = {-7, -5, 0}}, 2);
  const Image first = next_frame();
  EXPECT_EQ(pixel_at(first, {3, 1, 0}), white);
  EXPECT_EQ(pixel_at(first, {3, 4, 0}), test::green);
  EXPECT_EQ(pixel_at(first, {-6, -5, 0}), test::red);
  const Image second = next_frame();
  EXPECT_EQ(pixel_at(second, {3, 1, 0}), black);
  EXPECT_EQ(pixel_at(second, {3, 4, 0}), test::green);
  EXPECT_EQ(next_frame(), Image(size, black));

  for (int frame = 0; frame < 2; ++frame) {
    debug.arrow({0, 0, 0}, {1, 1, 0});
    EXPECT_GT(Ink(next_frame()).amount, 20);
  }
  EXPECT_EQ(renderer.stats().uploaded_bytes, 0);
  EXPECT_TRUE(test::throws_error([&] { debug.line({NAN, 0, 0}, {0, 0, 0}); }, {"debug line"}));
}

}  // namespace
}  // namespace gnomon
