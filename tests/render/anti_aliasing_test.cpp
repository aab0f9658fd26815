// Temporal and specular anti-aliasing, and the render scale.

#include <functional>

#include "gnomon/scene/deformation.hpp"
#include "gnomon/scene/item_sets.hpp"

#include "support/dice.hpp"
#include "support/stage_fixture.hpp"

namespace gnomon {
namespace {

class Edges : public test::StageFixture {
 protected:
  Edges() {
    size = {96, 64};
    camera.set(Transform{{0, 0, 6}});
    renderer.set_live(true);
    use(AntiAliasing::taa);
  }
  void use(AntiAliasing method) {
    renderer.edit([&](RenderSettings& settings) { settings.anti_aliasing = method; });
  }
  static Material flat(Color color) { return material({.color = color, .unlit = true}); }

  /// By a renderer of its own, so that the history stays.
  Image draw_apart(AntiAliasing method, int scale = 1) {
    RenderSettings settings = renderer.settings();
    settings.anti_aliasing = method;
    other.set_settings(settings);
    const Target target = other.offscreen({size.width * scale, size.height * scale});
    other.draw(scene, camera, target);
    return other.read(target);
  }
  /// Four by four samples a pixel.
  Image reference() {
    const Image fine = draw_apart(AntiAliasing::none, 4);
    Image image(size);
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        Vec3 sum(0);
        for (int i = 0; i < 16; ++i) {
          const Color sample = to_color(fine.at(4 * x + i % 4, 4 * y + i / 4));
          sum += Vec3(sample.r, sample.g, sample.b) / 16.0F;
        }
        image.at(x, y) = to_rgba8({sum.r, sum.g, sum.b});
      }
    }
    return image;
  }
  static double mean_error(const Image& a, const Image& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i)
      sum += test::difference(a.pixels[i], b.pixels[i]);
    return sum / static_cast<double>(a.pixels.size());
  }

  /// Its wires are `pixels` thick.
  void add_fence(float pixels) {
    const float width = pixels / (project({1, 0, 0}).x - project({0, 0, 0}).x);
    const Material wire = flat({0.8F, 0.8F, 0.7F});
    for (int i = -14; i <= 14; ++i) {
      for (const Angle lean : {4_deg, -52_deg})
        add_box({0.61 * i, 0, 0}, {width, 14, 0.001F}, wire).rotate(rotation_z(lean));
    }
    add_box({0, 0, -4}, {40, 40, 0.1F}, flat({0.05F, 0.15F, 0.08F}));
  }

  /// Of random texels, about two pixels each, which no clamp to the neighbours can clean.
  static Material noise(unsigned seed, int side) {
    test::Dice dice(seed);
    Image image({side, side});
    for (Rgba8& texel : image.pixels) texel = to_rgba8(dice.color());
    return material({.color = {1, 1, 1}, .color_map = {texture(std::move(image))}, .unlit = true});
  }

  /// Lets `place(x)` carry something over a backdrop. The last picture must be near the reference.
  void expect_no_ghost(const std::function<void(float x)>& place) {
    constexpr int frames = 14;
    for (int frame = 0; frame < frames; ++frame) {
      place(0.23F * static_cast<float>(frame) - 2);
      if (frame + 1 < frames) draw();
    }
    const Image image = draw();
    const Image expected = reference();
    EXPECT_LT(test::count_different(image, expected, 48), 40);
    EXPECT_LT(mean_error(image, expected),
              mean_error(draw_apart(AntiAliasing::none), expected) + 3);
  }

  Renderer other{context.loader()};
};

TEST_F(Edges, OnASlowPanOverAFenceTaaHasUnderHalfTheErrorOfFxaa) {
  add_fence(0.8F);
  double temporal = 0;
  double fast = 0;
  for (int frame = 0; frame < 60; ++frame) {
    camera.set(
        Transform{.position = {0.004 * frame, 0, 6}, .rotation = rotation_y(-0.08_deg * frame)});
    const Image image = draw();
    if (frame < 20 || frame % 3 != 0) continue;
    const Image expected = reference();
    temporal += mean_error(image, expected);
    fast += mean_error(draw_apart(AntiAliasing::fxaa), expected);
  }
  std::printf("TAA has %.2f of FXAA's error\n", temporal / fast);
  EXPECT_LT(temporal, fast / 2);
}

TEST_F(Edges, WithoutHistoryAPictureDependsOnTheSceneAlone) {
  add_fence(0.8F);
  renderer.set_live(false);
  draw();
  camera.translate({0.3, 0, 0});
  const Image image = draw();
  EXPECT_EQ(image, draw_apart(AntiAliasing::taa));
  EXPECT_LT(mean_error(image, reference()),
            mean_error(draw_apart(AntiAliasing::fxaa), reference()) / 4);
}

TEST_F(Edges, WhatMovesLeavesNoGhostAndStaysSharp) {
  add_box({0, 0, -2}, {14, 14, 0.1F}, noise(1, 32));
  MeshData card{.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
                .indices = {0, 1, 2, 0, 2, 3},
                .uvs = {{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
  const Material face = noise(2, 8);
  Node mover = scene.add("moved", Model{mesh(card), face});
  expect_no_ghost([&](float x) { mover.set(Transform{{x, 0, 0}}); });
  face.edit([](MaterialData& data) { data.alpha_mode = AlphaMode::blend; });
  expect_no_ghost([&](float x) { mover.set(Transform{{0, x / 2, 0}}); });
  face.edit([](MaterialData& data) { data.alpha_mode = AlphaMode::opaque; });
  mover.remove();

  mover = scene.add("instanced", Instances{Model{mesh(card), face}});
  expect_no_ghost([&](float x) {
    mover.edit<Instances>(
        [&](Instances& set) { set.set({.positions = std::vector{Vec3(x, 0, 0)}}); });
  });
  mover.remove();

  card.morph_targets = {{.positions = std::vector(4, Vec3(1, 0, 0))}};
  mover = scene.add("morphed", Model{mesh(card), face});
  expect_no_ghost([&](float x) { mover.set(Morph{{x}}); });
  mover.remove();

  card.morph_targets.clear();
  card.joints.assign(4, {0, 0, 0, 0});
  card.joint_weights.assign(4, {1, 0, 0, 0});
  Node joint = scene.add("joint");
  scene.add("skinned", Model{mesh(card), face}, Skin{{joint}, {Mat4(1)}});
  expect_no_ghost([&](float x) { joint.set(Transform{{x, 0, 0}}); });
  expect_no_ghost([&](float x) { camera.set(Transform{{x, 0, 6}}); });
}

TEST_F(Edges, MovingPointsAndLinesLeaveNoGhost) {
  add_box({0, 0, -2}, {14, 14, 0.1F}, noise(1, 32));
  Node marks = scene.add("marks", Points(), Lines());
  for (const float alpha : {1.0F, 0.7F}) {
    const std::vector colors{Color{1, 1, 1, alpha}};
    expect_no_ghost([&](float x) {
      marks.edit<Points>([&](Points& set) {
        set.set({.positions = {{x, 1, 0}}, .sizes = {0.8F}, .colors = colors});
        set.unit = SizeUnit::metres;
      });
      marks.edit<Lines>([&](Lines& set) {
        set.set(
            {.starts = {{x, -2, 0}}, .ends = {{x + 1, 0, 0}}, .widths = {0.4F}, .colors = colors});
        set.unit = SizeUnit::metres;
      });
    });
  }
}

TEST_F(Edges, WhatIsRemovedIsSoonGone) {
  add_box({0, 0, -4}, {40, 40, 0.1F}, flat({0, 0, 0.2F}));
  Node block = add_box({0, 0, 0}, {2, 2, 2}, flat({1, 1, 1}));
  Node wire = add_box({2.5, 0, 0}, {0.05F, 4, 0.001F}, flat({1, 1, 1}));
  for (int frame = 0; frame < 20; ++frame) draw();
  block.remove();
  wire.remove();
  EXPECT_EQ(pixel_at(draw(), {0, 0, 0}).g, 0);
  draw();
  EXPECT_EQ(test::count_different(draw(), reference(), 1), 0);
}

TEST_F(Edges, ANewColourLeavesNoFringeOfTheOld) {
  const Material paint = flat({0, 0.2F, 0.5F});
  add_box({0, 0, 0}, {2, 2, 2}, paint).rotate(rotation_z(20_deg));
  for (int frame = 0; frame < 20; ++frame) draw();
  paint.edit([](MaterialData& data) { data.color = {0.8F, 0.5F, 0.5F}; });
  for (const Rgba8 pixel : draw().pixels) ASSERT_LE(pixel.b, pixel.r + 2);
}

TEST_F(Edges, EachViewHasItsOwnHistory) {
  add_fence(1);
  const Node second = scene.add("second", Transform{{2, 1, 3}}, Camera{});
  const RenderTexture elsewhere(size);
  other.set_live(true);
  for (int frame = 0; frame < 6; ++frame) {
    renderer.draw(scene, second, renderer.target(elsewhere));
    EXPECT_EQ(draw(), draw_apart(AntiAliasing::taa));
  }
}

TEST_F(Edges, ATinyHighlightDoesNotFlicker) {
  renderer.set_live(false);
  Node bead = scene.add(
      "bead",
      Model{sphere(0.3F), material({.color = {1, 1, 1}, .metallic = 1, .roughness = 0.05F})});
  add_sun({0, 0, -1}, {.intensity = 1});
  const auto darkest_peak = [&](AntiAliasing method) {
    use(method);
    int darkest = 255;
    for (int step = 0; step < 8; ++step) {
      bead.set(Transform{{0.013 * step, 0.007 * step, 0}});
      darkest = std::min<int>(darkest, std::ranges::max(draw().pixels, {}, &Rgba8::g).g);
    }
    return darkest;
  };
  EXPECT_LT(darkest_peak(AntiAliasing::none), 30);
  EXPECT_GT(darkest_peak(AntiAliasing::fxaa), 100);
}

TEST_F(Edges, ARenderScaleShrinksTheScenesTargetsAlone) {
  use(AntiAliasing::none);
  add_box({1, 0.5, 0}, {2, 2, 2}, flat({0, 1, 0}));
  const Image full = draw();
  const std::size_t bytes = renderer.stats().gpu_bytes;
  renderer.edit([](RenderSettings& settings) { settings.render_scale = 0.5F; });
  const Image enlarged = draw();
  EXPECT_LT(renderer.stats().gpu_bytes, bytes - 10 * size.area() * 3 / 4);
  EXPECT_EQ(pixel_at(enlarged, {1, 0.5, 1}), pixel_at(full, {1, 0.5, 1}));
  EXPECT_LT(mean_error(full, enlarged), 8);
  EXPECT_TRUE(renderer.pick(scene, camera, renderer.offscreen(size), project({1, 0.5, 1})));
}

}  // namespace
}  // namespace gnomon
