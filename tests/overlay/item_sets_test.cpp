// Transitions in a scene: on nodes, and of Points, Lines, Instances and marks. Also live textures.

#include "gnomon/scene/item_sets.hpp"

#include <numeric>
#include <random>

#include <glm/gtc/quaternion.hpp>

#include "gnomon/core/detail/counted_less.hpp"

#include "artwork.hpp"
#include "overlay_fixture.hpp"
#include "resources/gpu_arrays.hpp"
#include "support/dice.hpp"

namespace gnomon {
namespace {

using test::black;
using test::count_different;
using test::Ink;
using test::white;

TEST(NodeTransitions, MoveTransformsLightsCamerasAndMaterials) {
  Scene scene;
  Node node = scene.add("all", Transform{.rotation = rotation_y(170_deg)},
                        Light{.color = {1, 0, 0}, .intensity = 0}, Camera{});
  const Material paint = material({.roughness = 0});
  int ends = 0;
  node.set(Transform{{6.4e6 + 1, 0, 0}, rotation_y(-170_deg), Vec3(3)},
           Tween{.duration = 1s, .on_end = [&] { ++ends; }});
  node.set(Light{.color = {0, 1, 0}, .intensity = 10, .casts_shadows = true}, 1s);
  node.edit<Camera>([](Camera& lens) { lens.field_of_view = 90_deg; }, 1s);
  scene.edit(
      paint, [](MaterialData& data) { data.roughness = 1; }, 1s);
  EXPECT_TRUE(node.get<Light>().casts_shadows);

  scene.update(500ms);
  EXPECT_EQ(node.get<Transform>().position.x, 3.2e6 + 0.5);
  EXPECT_NEAR((node.get<Transform>().rotation * Vec3(0, 0, 1)).z, -1, 1e-5);
  EXPECT_EQ(node.get<Transform>().scale, Vec3(2));
  EXPECT_EQ(node.get<Light>().color, (Color{0.5F, 0.5F, 0}));
  EXPECT_EQ(node.get<Light>().intensity, 5);
  EXPECT_EQ(node.target<Light>().intensity, 10);
  EXPECT_NEAR(node.get<Camera>().field_of_view.degrees(), 70, 1e-3);
  EXPECT_EQ(paint->roughness, 0.5F);
  scene.update(500ms);
  EXPECT_EQ(ends, 1);
  EXPECT_EQ(paint->roughness, 1);
}

TEST(NodeTransitions, AWriteStopsOnlyItsOwnFieldAndOvershootStaysValid) {
  Scene scene;
  Node node = scene.add("lamp", Light{.intensity = 10});
  node.set(Transform{.position = {8, 0, 0}, .scale = Vec3(5)}, Tween{1s, ease::linear});
  node.set(Light{.intensity = 0}, Spring{.damping = 0.1F});
  scene.update(200ms);
  EXPECT_EQ(node.get<Light>().intensity, 0);
  node.edit<Transform>([](Transform& place) { place.position.x = -1; });
  scene.update(300ms);
  EXPECT_EQ(node.get<Transform>().position.x, -1);
  EXPECT_EQ(node.get<Transform>().scale, Vec3(3));

  EXPECT_TRUE(test::throws_error([&] { node.set(Light{.intensity = -1}, 1s); }, {"intensity"}));
  node.set(Transform{}, Tween{.duration = 1s, .on_end = [&] { node.remove(); }});
  scene.update(2s);
  EXPECT_FALSE(node);
}

TEST(OverlayChildren, ReorderingOrRemovingOneTakesFewComparisons) {
  constexpr int count = 4096;
  Overlay overlay;
  std::vector<Item> items(count);
  for (Item& item : items) item = overlay.add(Box{});
  const std::uint64_t before = detail::CountedLess::comparisons;
  for (int i = 0; i < count; ++i) items[i].edit([&](ItemOptions& item) { item.order = -i; });
  EXPECT_EQ(overlay.root().children(), std::vector(items.rbegin(), items.rend()));
  for (const Item& item : items) item.remove();
  EXPECT_LT(detail::CountedLess::comparisons - before, 3 * count * 40);
  EXPECT_TRUE(overlay.root().children().empty());
}

TEST(MovingTargets, AreFollowedByAShapesPathAndByANode) {
  Overlay overlay;
  Scene scene;
  const auto square_at = [](float x) { return Shape{Path().add_rect({x, 0, 1, 1})}; };
  const Item shape = overlay.add(square_at(0));
  const Node node = scene.add("");
  for (int frame = 1; frame <= 300; ++frame) {
    const float x = static_cast<float>(frame) / 6;  // 10 a second.
    shape.set_content(square_at(x), 600ms);
    node.set(Transform{{x, 0, 0}}, 600ms);
    overlay.update(Seconds(1.0 / 60));
    scene.update(Seconds(1.0 / 60));
    ASSERT_LE(x - shape.logical_bounds().x, 6);
    ASSERT_LE(x - node.get<Transform>().position.x, 6);
  }
}

TEST(LinePaths, MorphWithoutAJumpWhenTheNumberOfPointsChanges) {
  Scene scene;
  Node node = scene.add("line", Lines());
  const auto set = [&](const std::vector<Vec3>& points, const Transition& transition) {
    node.edit<Lines>([&](Lines& lines) { lines.set_path(points, transition); });
  };
  const auto expect_heights = [&](float at_ends, float in_middle) {
    const auto& lines = node.get<Lines>();
    ASSERT_EQ(lines.size(), 2);
    EXPECT_EQ(lines.starts.value(0), Vec3(0, at_ends, 0));
    EXPECT_EQ(lines.ends.value(0), Vec3(2, in_middle, 0));
    EXPECT_EQ(lines.starts.value(1), lines.ends.value(0));
    EXPECT_EQ(lines.widths.value(1), 2);
  };
  set({{0, 0, 0}, {4, 0, 0}}, {});
  for (const float peak : {0.0F, 2.0F, 4.0F}) {
    set({{0, 0, 0}, {2, 8, 0}, {4, 0, 0}}, Tween{1s, ease::linear});
    expect_heights(0, peak);
    scene.update(250ms);
  }
  set({{0, 2, 0}, {4, 2, 0}}, Tween{1s, ease::linear});
  scene.update(500ms);
  expect_heights(1, 4);
}

class Sets : public test::OverlayFixture {
 protected:
  Sets() { look_straight_on(); }

  PointData random_points(std::size_t count) {
    std::uniform_real_distribution<float> unit(0, 1);
    PointData data{.keys = std::vector<DataKey>(1500)};
    std::iota(data.keys.begin(), data.keys.end(), 0);
    std::ranges::shuffle(data.keys, random_);
    data.keys.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
      data.positions.emplace_back(unit(random_) * 14 - 7, unit(random_) * 10 - 5, unit(random_));
      data.sizes.push_back(1 + 4 * unit(random_));
      data.colors.push_back({unit(random_), unit(random_), 1});
    }
    return data;
  }

  void compare_with_gpu(const AnimatedSet& set) {
    const gpu::Context::Drawing drawing(context_);
    arrays_.sweep();
    for (const detail::ItemBatch& batch : set.batches()) {
      for (const detail::ArrayState& state : batch.attributes) {
        if (!state.moving()) continue;
        std::vector<float> on_gpu(state.to->size());
        glGetNamedBufferSubData(arrays_.values(state)->id(), 0, std::ssize(on_gpu) * 4,
                                on_gpu.data());
        for (std::size_t i = 0; i < on_gpu.size(); ++i, ++compared) {
          ASSERT_NEAR(on_gpu[i], state.value(i / state.width)[i % state.width], 1e-4);
        }
      }
    }
  }

  std::size_t compared = 0;

 private:
  gpu::Context context_;
  detail::GpuArrays arrays_;
  std::mt19937 random_{11};
};

TEST_F(Sets, TheGpuAgreesWithTheCpuThroughInterruptionsAndChangesOfLength) {
  Node node = scene.add("cloud", Points(random_points(700)));
  node.edit<Points>([](Points& points) { points.positions.animate({.stagger = 300ms}); });
  for (const std::size_t count : {1001, 333, 334, 1500, 1}) {
    const Transition transition =
        count % 2 == 0 ? Transition(Spring{.damping = 0.3F}) : Tween{700ms, ease::back_in_out};
    node.edit<Points>([&](Points& points) { points.set(random_points(count), transition); });
    scene.update(230ms);
    compare_with_gpu(node.get<Points>());
    const Image by_cpu =
        draw_if([](RenderSettings& settings) { settings.gpu_transitions = false; });
    Renderer other(context.loader(), renderer.settings());
    EXPECT_LE(count_different(draw_with(other), by_cpu, 1), 8);
  }
  EXPECT_GT(compared, 20'000);
}

TEST_F(Sets, TheGpuAgreesWithTheCpuForAnyKeyedChanges) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    test::Dice dice(seed);
    Node node = scene.add("copies", Instances({}));
    for (int change = 0; change < 8; ++change) {
      InstanceData data{.keys = dice.keys(1 + dice.below(30), 40)};
      const bool turns = dice.below(2) == 0;
      for (std::size_t i = 0; i < data.keys.size(); ++i) {
        data.positions.push_back(dice.point(5));
        if (turns) data.rotations.push_back(dice.rotation());
      }
      node.edit<Instances>([&](Instances& copies) {
        copies.positions.animate({.stagger = dice.below(3) * 200ms});
        copies.set(data, dice.transition());
        if (dice.below(3) == 0) copies.colors.fill(dice.color(), dice.transition());
      });
      for (int frame = dice.below(3); frame >= 0; --frame) {
        compare_with_gpu(node.get<Instances>());
        scene.update(dice.below(4) * 100ms);
      }
    }
    node.remove();
  }
  EXPECT_GT(compared, 50'000);
}

TEST_F(Sets, TheGpuKeepsEachItemsOwnClock) {
  PointData data = random_points(200);
  Node node = scene.add("cloud", Points(data));
  for (int change = 0; change < 40; ++change) {
    data.positions[change * 3 % 50].x += 1;
    data.sizes[change] = 0;
    node.edit<Points>([&](Points& points) {
      points.set(data, change % 3 == 0 ? Transition(Spring{}) : Transition(300ms + change * 20ms));
    });
    scene.update(40ms);
    compare_with_gpu(node.get<Points>());
  }
  EXPECT_NE(node.get<Points>().batches()[0].attributes[0].clocks, nullptr);
  EXPECT_GT(compared, 20'000);
}

TEST_F(Sets, ItemsScrolledOutOfViewGiveUpTheirTextures) {
  const auto peak_bytes = [&](int rows) {
    const Item window = overlay.add(Group{}, {.size = {100, 40}, .clips_children = true});
    const Item list = window.add(Group{});
    for (int row = 0; row < rows; ++row) {
      const auto y = static_cast<float>(row * 20);
      list.add(Picture(Image({20, 20}, white)), {.position = {0, y}});
      list.add(test::svg_of("0 0 20 20", R"(<path d="M0 0H20V20H0z" fill="#f00"/>)"),
               {.position = {40, y}});
    }
    const Image first = show();
    std::pair<std::size_t, std::size_t> peak;
    for (int row = 0; row < rows; row += 2) {
      list.position().set({0, -20 * row});
      renderer.draw(overlay.draw_list(), renderer.offscreen(size));
      std::size_t in_memory = 0;
      for (const ItemStats& item : overlay.stats()) in_memory += item.memory_bytes;
      peak = {std::max(peak.first, renderer.stats().gpu_bytes), std::max(peak.second, in_memory)};
    }
    list.position().set({0, 0});
    EXPECT_EQ(show(), first);
    window.remove();
    return peak;
  };
  const auto few = peak_bytes(30);
  const auto many = peak_bytes(300);
  EXPECT_LE(many.first, few.first + 4096);
  EXPECT_LE(many.second, few.second);
}

TEST_F(Sets, ATransitionUploadsOnceAndCostsNothingAfterwards) {
  // Or the far plane would follow the cloud's bounds, and the frame's uniforms with it.
  scene.add("backdrop", Transform{{0, 0, -2}}, Model{cube()});
  Node node = scene.add("cloud", Points(random_points(1000)));
  const MarksItem marks = overlay.add(Marks{});
  marks->positions.set(std::vector(500, Vec2(10)));
  show();
  const int objects_at_rest = renderer.stats().gpu_objects;
  const auto step = [&](Seconds time) {
    scene.update(time);
    overlay.update(time);
    show();
    return std::pair(renderer.stats().uploaded_bytes, renderer.stats().interpolated_values);
  };
  using Work = std::pair<std::size_t, std::size_t>;

  node.edit<Points>([&](Points& cloud) { cloud.positions.set(random_points(1000).positions, 1s); });
  marks->positions.set(std::vector(500, Vec2(90)), 1s);
  EXPECT_NEAR(step(100ms).first, 1000 * sizeof(Vec3) + 500 * sizeof(Vec2), 1024)
      << "the new targets, and the frame's own uniforms";
  for (int frame = 0; frame < 3; ++frame) EXPECT_EQ(step(200ms), Work(0, 1500));
  EXPECT_EQ(step(0ms), Work(0, 0));
  EXPECT_EQ(step(1s), Work(0, 0));
  EXPECT_EQ(step(1s), Work(0, 0));
  EXPECT_LE(renderer.stats().gpu_objects, objects_at_rest + 2) << "a compute program for each";

  renderer.edit([](RenderSettings& settings) { settings.gpu_transitions = false; });
  marks->positions.set(std::vector(500, Vec2(10)), 1s);
  step(100ms);
  EXPECT_EQ(step(100ms), Work(500 * sizeof(Vec2), 500));
}

TEST_F(Sets, MarksGlideInPlaceSizeAndColor) {
  const MarksItem marks = overlay.add(Marks{});
  marks->set({.positions = {{20, 20}}, .sizes = {{10, 10}}, .colors = {{1, 0, 0}}});
  EXPECT_NEAR(Ink(show()).amount, 25 * 3.1416, 1);
  marks->set({.positions = {{61, 41}}, .sizes = {{30, 30}}, .colors = {{1, 1, 0}}}, 1s);
  overlay.update(500ms);
  const Image image = show();
  EXPECT_NEAR(Ink(image).amount, 100 * 3.1416, 2);
  EXPECT_NEAR(Ink(image).centre.x, 40.5, 0.02);
  EXPECT_NEAR(Ink(image).centre.y, 30.5, 0.02);
  EXPECT_EQ(image.at(40, 30), (Rgba8{255, 188, 0, 255}));
}

TEST_F(Sets, PointsAreRoundAndSizedInPixelsOrMetres) {
  Node node = scene.add("dot", Transform{.position = {2, 0, 0}},
                        Points({.positions = {{0, 1, 0}}, .sizes = {30}}));
  for (const Image& image : {draw(), draw_forward()}) {
    EXPECT_NEAR(Ink(image).amount, 225 * 3.1416, 12);
    EXPECT_NEAR(Ink(image).centre.x, 100, 0.1);
    EXPECT_NEAR(Ink(image).centre.y, 50, 0.1);
  }
  node.set(Points({.positions = {{0, 0, 0}}, .sizes = {2}}, SizeUnit::metres));
  EXPECT_NEAR(Ink(draw()).amount, 100 * 3.1416, 8);
}

TEST_F(Sets, AMillionPointsAreOneDrawCall) {
  Node node = scene.add("cloud", Points({.positions = {{0, 0, 0}}}));
  draw();
  const int calls = renderer.stats().draw_calls;
  std::vector<Vec3> positions(1'000'000, Vec3(50, 0, 0));
  positions.back() = {-3, 2, 0};
  node.edit<Points>([&](Points& points) { points.positions.set(positions); });
  EXPECT_EQ(pixel_at(draw(), {-3, 2, 0}), white);
  EXPECT_EQ(renderer.stats().draw_calls, calls);
}

TEST_F(Sets, InstancesInMotionLookAndCastLikeModelsAndAreCulledRight) {
  camera.set(Camera{});
  aim({0, 8, 8}, {0, 0, 0});
  add_ground();
  add_sun({1, -1, 0});
  // From far outside the view, to far outside on the other side.
  Node set = scene.add("set", Instances({cube(), test::matte()}, {.positions = {{-200, 2, 0}}}));
  const Image empty = draw();
  set.edit<Instances>([](Instances& all) {
    all.set({.positions = {{200, 2, 0}},
             .rotations = {rotation_y(80_deg)},
             .scales = {{3, 1, 3}},
             .colors = {{1, 0, 0}}},
            Tween{1s, ease::linear});
  });
  scene.update(490ms);
  draw();
  scene.update(10ms);
  EXPECT_LT(radiance_at(draw(), {2, 0, 0}), radiance_at(empty, {2, 0, 0}) / 4);
  const Image midway = draw_forward();
  draw();
  scene.update(500ms);
  EXPECT_EQ(count_different(draw(), empty, 1), 0);
  EXPECT_EQ(renderer.stats().models, 1);
  draw();
  EXPECT_EQ(renderer.stats().shadow_maps_redrawn, 0);

  set.remove();
  add_box({0, 2, 0}, {2, 1, 2}, test::matte({1, 0.5F, 0.5F})).rotate(rotation_y(40_deg));
  EXPECT_LE(count_different(draw_forward(), midway, 2), 2);
}

class LiveTexture : public Sets {
 protected:
  void add_screen(const Item& item, Size pixels, AlphaMode alpha = AlphaMode::opaque) {
    screen = scene.add("screen", Transform{.rotation = rotation_x(90_deg), .scale = {8, 1, 4}},
                       Model{plane(), material({.color = {1, 1, 1},
                                                .color_map = {texture(item.pixel_source(pixels))},
                                                .alpha_mode = alpha,
                                                .unlit = true})});
  }

  Node screen;
};

TEST_F(LiveTexture, FollowsItsPlayerAndOutlivesIt) {
  const Player player = overlay.add(test::walking_square(), {.visible = false});
  add_screen(player, {80, 40});
  EXPECT_EQ(pixel_at(show(), {-3, 1, 0}), test::red);
  show();
  EXPECT_EQ(renderer.stats().uploaded_bytes, 0);
  player.seek(20);
  const Image later = show();
  EXPECT_EQ(pixel_at(later, {-3, 1, 0}), black);
  EXPECT_EQ(pixel_at(later, {1, 1, 0}), test::red);

  player.seek(3);
  show();
  player.seek(20);
  EXPECT_TRUE(settles_on(later));
  player.remove();
  EXPECT_EQ(show(), later);
}

TEST_F(LiveTexture, HasMipmapsInLinearLightAndWithoutFringes) {
  std::string stripes;
  for (int x = 0; x < 256; x += 2) stripes += "M" + std::to_string(x) + " 0h1v128h-1z";
  const std::string lines = R"(<path fill="#fff" d=")" + stripes + R"("/>)";
  const Item art = overlay.add(
      test::svg_of("0 0 256 128", R"(<path d="M0 0H256V128H0z"/>)" + lines), {.visible = false});
  add_screen(art, {256, 128}, AlphaMode::blend);
  EXPECT_NEAR(radiance_at(show(), {0, 0, 0}), 0.5, 0.02);

  renderer.edit([](RenderSettings& settings) { settings.background = {1, 1, 1}; });
  art.set_content(test::svg_of("0 0 256 128", R"(<circle cx="99" cy="64" r="40" fill="#fff"/>)"));
  for (const float scale : {0.1F, 1.0F, 6.0F}) {
    screen.edit<Transform>([&](Transform& place) { place.scale = Vec3(8, 1, 4) * scale; });
    EXPECT_EQ(count_different(show(), Image(size, white), 2), 0) << scale;
  }
}

}  // namespace
}  // namespace gnomon
