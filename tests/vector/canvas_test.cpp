#include "gnomon/vector/internal/canvas.hpp"

#include <cmath>
#include <random>

#include "support/support.hpp"

namespace gnomon::test {
namespace {

using namespace detail;

constexpr Rgba8 ink{200, 40, 0, 255};
constexpr Rgba8 paper{255, 255, 255, 255};

Path box(float x, float y, float width, float height) {
  return Path().add_rect({x, y, width, height});
}

template <class Draw>
Image drawn(const Draw& draw, Size size = {64, 64}) {
  Canvas canvas;
  canvas.begin(size);
  draw(canvas);
  Image image(size, {9, 9, 9, 9});
  canvas.finish(view_of(image));
  return image;
}

/// Shapes in nested layers of every kind. Those whose number is a multiple of three move.
void draw_busy_scene(Canvas& canvas, int seed, float time, float scale = 1) {
  std::mt19937 random(seed);
  const auto pick = [&](int count) { return static_cast<int>(random() % count); };
  const auto any = [&](int most) { return static_cast<float>(pick(most * 10)) / 10; };
  std::vector<bool> has_mask;
  for (int i = 0; i < 40; ++i) {
    const int action = pick(10);
    if (action == 0) {
      LayerStyle style{.opacity = pick(2) == 0 ? 1 : 0.7F,
                       .blend = pick(3) == 0 ? BlendMode::multiply : BlendMode::normal};
      if (pick(4) == 0) style.shadow = DropShadow{.distance = any(20) + time};
      if (pick(6) == 0) style.blur = {any(4), any(4)};
      canvas.push_layer(style);
      has_mask.push_back(false);
    } else if (action == 1 && !has_mask.empty() && !has_mask.back()) {
      canvas.begin_mask(static_cast<MaskMode>(pick(4)));
      has_mask.back() = true;
    } else if (action == 2 && !has_mask.empty()) {
      canvas.pop_layer();
      has_mask.pop_back();
    } else {
      const Rect bounds{any(120) - 30, any(120) - 30, any(90), any(90)};
      const Path path = pick(2) == 0 ? Path().add_ellipse(bounds) : Path().add_rect(bounds);
      const Paint paint{Rgba8{static_cast<std::uint8_t>(random()), 90, 200, 255},
                        pick(2) == 0 ? 1 : 0.5F};
      const Affine move{scale, 0, 0, scale, i % 3 == 0 ? time * 3.3F : 0, 0};
      if (pick(3) == 0) {
        canvas.stroke(path, {.width = any(8)}, paint, move);
      } else {
        canvas.fill(path, paint, move);
      }
    }
  }
  for (; !has_mask.empty(); has_mask.pop_back()) canvas.pop_layer();
}

TEST(Coverage, IsTheExactArea) {
  const Image image = drawn([](Canvas& canvas) {
    canvas.fill(box(2.25F, 3.5F, 40, 20), {paper});
    canvas.fill(Path().move_to({0, 40}).line_to({20, 60}).line_to({0, 60}), {paper});
  });
  EXPECT_EQ(image.at(2, 10).a, 191);
  EXPECT_EQ(image.at(42, 10).a, 64);
  EXPECT_NEAR(image.at(2, 3).a, 0.75 * 0.5 * 255, 1);
  EXPECT_EQ(image.at(20, 10), paper);
  EXPECT_NEAR(image.at(10, 50).a, 127.5, 1);
  EXPECT_EQ(image.at(50, 50), Rgba8{});
}

TEST(Coverage, AShapeTooLargeForOneSlabIsWhole) {
  const Image image = drawn(
      [](Canvas& canvas) {
        canvas.fill(Path().add_ellipse({10, 10, 1480, 1180}), {paper});
      },
      {1500, 1200});
  double area = 0;
  for (const Rgba8 pixel : image.pixels) area += pixel.a / 255.0;
  EXPECT_NEAR(area / (3.14159265 * 740 * 590), 1, 4e-4);
}

TEST(Coverage, FarAndInvalidCoordinatesAreHarmless) {
  for (const float far : {1e7F, 1e20F, 3e38F, INFINITY, NAN}) {
    const Image image = drawn([&](Canvas& canvas) {
      const Path path = Path().move_to({0, 0}).cubic_to({far, 5}, {-far, far}, {9, far});
      canvas.push_layer({.blur = {far, 0}, .shadow = DropShadow{.distance = far}});
      canvas.fill(box(0, 0, 8, 8), {ink}, Affine::translation({far, 0}));
      canvas.pop_layer();
      canvas.fill(path, {ink});
      canvas.stroke(path, {.width = 4, .dashes = {1, 1}}, {ink});
      canvas.stroke(box(0, 0, 8, 8), {.width = far, .join = LineJoin::round}, {ink});
      canvas.fill(box(16, 16, 8, 8), {paper});
    });
    EXPECT_EQ(image.at(20, 20), paper) << far;
  }
  const Image half_plane =
      drawn([](Canvas& canvas) { canvas.fill(box(-1e7F, -1e7F, 2e7F, 1e7F + 32), {ink}); });
  EXPECT_EQ(half_plane.at(5, 31), ink);
  EXPECT_EQ(half_plane.at(5, 32).a, 0);
}

TEST(Strokes, DotsHaveOnlyCapsAndTinyDashesBecomeSolid) {
  const Image image = drawn([](Canvas& canvas) {
    const auto dot = [](float x) { return Path().move_to({x, 8}).line_to({x, 8}); };
    canvas.stroke(dot(8), {.width = 8, .cap = LineCap::round}, {ink});
    canvas.stroke(dot(24), {.width = 8}, {ink});
    const Path line = Path().move_to({8, 0}).line_to({60, 0});
    canvas.stroke(line, {.width = 6, .cap = LineCap::square, .dashes = {0, 16}}, {ink},
                  Affine::translation({0, 24}));
    canvas.stroke(line, {.width = 6, .dashes = {1e-6F, 1e-6F}}, {ink},
                  Affine::translation({0, 40}));
  });
  EXPECT_EQ(image.at(8, 8), ink);
  EXPECT_EQ(image.at(24, 8).a, 0);
  EXPECT_EQ(image.at(25, 22), ink);
  EXPECT_EQ(image.at(16, 24).a, 0);
  EXPECT_EQ(image.at(30, 40), ink);
}

TEST(Strokes, ACircleSmallerThanThePenHasAHoleOnlyIfAskedTo) {
  for (const bool covers : {true, false}) {
    const Image image = drawn([&](Canvas& canvas) {
      canvas.stroke(Path().add_ellipse({28, 28, 8, 8}),
                    {.width = 40, .covers_tight_curves = covers}, {ink});
    });
    EXPECT_EQ(image.at(38, 32).a, covers ? 255 : 0);
    EXPECT_EQ(image.at(52, 32), ink);
  }
}

TEST(Layers, AddAndHardMix) {
  const auto blended = [](BlendMode mode) {
    return drawn([&](Canvas& canvas) {
             canvas.fill(box(0, 0, 9, 9), {ink});
             canvas.push_layer({.blend = mode});
             canvas.fill(box(0, 0, 9, 9), {Rgba8{100, 100, 100, 255}});
             canvas.pop_layer();
           })
        .at(4, 4);
  };
  EXPECT_EQ(blended(BlendMode::add), (Rgba8{255, 140, 100, 255}));
  EXPECT_EQ(blended(BlendMode::hard_mix), (Rgba8{255, 0, 0, 255}));
}

TEST(Layers, ASharpShadowMovesByFractionsOfAPixel) {
  const Image image = drawn([](Canvas& canvas) {
    canvas.push_layer(
        {.shadow = DropShadow{.opacity = 1, .angle = 90_deg, .distance = 20.25F, .softness = 0}});
    canvas.fill(box(0, 0, 8, 8), {ink});
    canvas.pop_layer();
  });
  EXPECT_EQ(image.at(4, 4), ink);
  EXPECT_NEAR(image.at(20, 4).a, 191, 1);
  EXPECT_NEAR(image.at(28, 4).a, 64, 1);
}

TEST(Layers, AReducedBitmapIsAveragedAndHasNoFringe) {
  Image stripes({64, 64});
  for (std::size_t i = 0; i < stripes.pixels.size(); i += 2) stripes.pixels[i] = paper;
  const Image image = drawn([&](Canvas& canvas) {
    canvas.draw(Bitmap(stripes), Affine::scaling({0.2F, 0.2F}));
  });
  for (int x = 0; x < 12; ++x) EXPECT_EQ(image.at(x, 5), (Rgba8{128, 128, 128, 128}));
}

TEST(Reuse, OnlyWhatChangedIsRasterizedAndPainted) {
  Canvas canvas;
  Image image({256, 256});
  const auto stats_at = [&](float x) {
    canvas.begin(image.size);
    canvas.fill(Path().add_ellipse({0, 0, 256, 256}), {ink});
    canvas.push_layer({.shadow = DropShadow{}});
    canvas.fill(box(20, 20, 30, 30), {paper});
    canvas.pop_layer();
    canvas.fill(box(x, 130, 4, 4), {paper});
    canvas.finish(view_of(image), {.target_is_unchanged = true});
    return canvas.stats();
  };
  EXPECT_EQ(stats_at(130).shapes_rasterized, 3);
  const RasterStats moved = stats_at(150);
  EXPECT_EQ(moved.shapes_rasterized, 1);
  EXPECT_EQ(moved.surfaces_reused, 1);
  EXPECT_EQ(moved.tiles_painted, 2);
  EXPECT_EQ(stats_at(150).tiles_painted, 0);
}

TEST(Reuse, WhatMovesUnderAnOpaqueShapeIsNotPainted) {
  Canvas canvas;
  Image image({64, 64});
  for (const float x : {0.0F, 20.0F}) {
    canvas.begin(image.size);
    canvas.fill(box(x, 9, 9, 9), {ink});
    canvas.fill(box(0, 0, 64, 64), {paper});
    canvas.finish(view_of(image), {.target_is_unchanged = true});
  }
  EXPECT_EQ(canvas.stats().tiles_painted, 0);
}

TEST(Reuse, NeverChangesThePictureEvenWhenTargetsTakeTurns) {
  constexpr Size size{100, 90};
  Canvas canvas;
  std::vector<Image> targets(4, Image(size));
  for (int seed = 0; seed < 40; ++seed) {
    for (int step = 0; step < 6; ++step) {
      const auto time = static_cast<float>(step % 4);
      Image& target = targets[step % (1 + seed % 4)];
      canvas.begin(size);
      draw_busy_scene(canvas, seed, time);
      canvas.finish(view_of(target), {.target_is_unchanged = true});
      const Image fresh = drawn([&](Canvas& other) { draw_busy_scene(other, seed, time); }, size);
      ASSERT_EQ(count_different(target, fresh), 0) << "seed " << seed << ", step " << step;
    }
  }
}

TEST(Threads, DoNotChangeThePicture) {
  constexpr Size size{1000, 700};
  Canvas canvas;
  Image image(size);
  for (int seed = 0; seed < 4; ++seed) {
    canvas.begin(size);
    draw_busy_scene(canvas, seed, 0, 8);
    canvas.finish(view_of(image), {.threads = 0});
    EXPECT_TRUE(image == drawn([&](Canvas& other) { draw_busy_scene(other, seed, 0, 8); }, size));
  }
}

TEST(Targets, NothingOutsideTheViewIsWritten) {
  Image image({40, 40}, paper);
  Canvas canvas;
  canvas.begin({21, 13});
  canvas.fill(box(-50, -50, 200, 200), {ink});
  canvas.finish({&image.at(3, 5), {21, 13}, 40});
  EXPECT_EQ(count_different(image, Image({40, 40}, paper)), 21 * 13);
  EXPECT_EQ(image.at(23, 17), ink);
}

TEST(Limits, RefuseAPictureAndLeaveTheCanvasUsable) {
  Canvas canvas;
  Image image({64, 64});
  const auto draw = [&](const RasterLimits& limits) {
    canvas.set_limits(limits);
    canvas.begin(image.size);
    for (int i = 0; i < 300; ++i) {
      canvas.stroke(box(0, static_cast<float>(i) / 100, 64, 64), {.width = 60, .dashes = {20, 9}},
                    {ink});
      canvas.fill(box(0, 0, 64, 64), {paper, 0.5F});
    }
    canvas.finish(view_of(image), {.target_is_unchanged = true});
  };
  EXPECT_TRUE(throws_error([&] { draw({.dashes = 100}); }, {"100 dashes"}));
  EXPECT_TRUE(throws_error([&] { draw({.outline_pixels = 4}); }, {"4100 pixels of outlines"}));
  EXPECT_TRUE(throws_error([&] { draw({.painted_pixels = 0}); }, {"painted pixels"}));
  draw({});
  const Image after_refusals = image;
  canvas = Canvas();
  draw({});
  EXPECT_TRUE(image == after_refusals);
}

TEST(Misuse, IsNamed) {
  Canvas canvas;
  Image image({8, 8});
  canvas.begin(image.size);
  EXPECT_TRUE(throws_error([&] { canvas.pop_layer(); }, {"no layer was pushed"}));
  canvas.push_layer();
  canvas.begin_mask();
  EXPECT_TRUE(throws_error([&] { canvas.begin_mask(); }, {"has a mask already"}));
  EXPECT_TRUE(throws_error([&] { canvas.finish(view_of(image)); }, {"not popped"}));
  canvas.begin({9, 9});
  EXPECT_TRUE(throws_error([&] { canvas.finish(view_of(image)); }, {"size"}));
  EXPECT_TRUE(throws_error([&] { canvas.begin({20000, 1}); }, {"20000x1"}));
  EXPECT_TRUE(throws_error([] { Bitmap{Image()}; }, {"empty"}));
}

}  // namespace
}  // namespace gnomon::test
