#include <numbers>
#include <random>

#include "gnomon/scene/queries.hpp"

#include "lights/cluster_grid.hpp"
#include "support/stage_fixture.hpp"

namespace gnomon {
namespace {

using test::count_different;

class Lights : public test::StageFixture {
 protected:
  Node add_lamp(DVec3 position, Light light = {.intensity = 2, .range = 3}) {
    return scene.add("lamp", Transform{.position = position}, light);
  }

  /// Eight lights of every kind, over things of several materials.
  void light_a_stage_with_eight() {
    add_ground();
    add_box({-2, 0.5, 0}, {1, 1, 1}, material({.color = 0xE4572E_rgb, .roughness = 0.4F}));
    scene.add(
        "ball", Transform{.position = {1, 1, 0}},
        Model{sphere(1), material({.color = 0xFFD080_rgb, .metallic = 1, .roughness = 0.5F})});
    add_sun({1, -2, -1}, {.intensity = 0.4F});
    scene.add("head", Light{.type = LightType::headlight, .intensity = 0.2F});
    add_lamp({0, 4, 2}, {.type = LightType::spot, .intensity = 12}).look_at({0, 0, 1});
    for (int i = 0; i < 5; ++i)
      add_lamp({2.0 * i - 4, 1.2, 2.5},
               {.color = {1, 0.2F * i, 0.5F}, .intensity = 1.5F, .range = 4});
  }
};

TEST_F(Lights, ANinthChangesNothingInForwardAndDoesInDeferred) {
  light_a_stage_with_eight();
  const test::LogCapture log;
  const Image forward = draw_forward();
  const Image deferred = draw();
  EXPECT_TRUE(log.messages().empty());

  add_lamp({-4, 1, -3});
  EXPECT_EQ(count_different(draw_forward(), forward), 0);
  EXPECT_GT(count_different(draw(), deferred, 8), 100);
  draw_forward();
  EXPECT_EQ(log.count_containing("first 8 of 9"), 1);
}

TEST_F(Lights, ForwardTakesTheFirstActiveOnesInSceneOrder) {
  const test::LogCapture log;
  Node early = scene.add("early");
  add_ground();
  Node off = add_lamp({50, 1, 0});
  for (int i = 0; i < 7; ++i) add_lamp({50, 1, 0});
  Node last = add_lamp({0, 1, 0});
  EXPECT_EQ(radiance_at(draw_forward(), {0, 0, 0}), 0);

  last.set_parent(early);
  EXPECT_GT(radiance_at(draw_forward(), {0, 0, 0}), 0.4F);
  last.set_parent(scene.root());
  off.edit<Light>([](Light& light) { light.active = false; });
  EXPECT_GT(radiance_at(draw_forward(), {0, 0, 0}), 0.4F);
}

TEST_F(Lights, ThePipelinesAgreeOnEightUnshadowedOnes) {
  light_a_stage_with_eight();
  EXPECT_GT(radiance_at(draw(), {0, 0, 2}), 0.2F);
  EXPECT_EQ(count_different(draw(), draw_forward(), 2), 0);

  renderer.set_settings({.ambient_occlusion = false, .anti_aliasing = AntiAliasing::ssaa});
  EXPECT_EQ(count_different(draw(), draw_forward(), 3), 0);
}

TEST_F(Lights, OneTurnedAQuarterAboutXShinesDown) {
  add_ground();
  for (const LightType type : {LightType::directional, LightType::spot}) {
    Node light =
        scene.add("light", Transform{.position = {0, 1, 0}, .rotation = rotation_x(90_deg)},
                  Light{.type = type, .intensity = 2});
    EXPECT_NEAR(radiance_at(draw(), {0, 0, 0}), 2 / std::numbers::pi, 0.04);
    EXPECT_NEAR(radiance_at(draw_forward(), {0, 0, 0}), 2 / std::numbers::pi, 0.04);
    light.rotate(rotation_x(180_deg));
    EXPECT_EQ(radiance_at(draw(), {0, 0, 0}), 0);
    light.remove();
  }
}

TEST_F(Lights, ASharedOneLightsAndCastsFromEachOfItsNodes) {
  add_ground();
  Node left = add_lamp({-3, 2, 0}, {.intensity = 6, .range = 4, .casts_shadows = true});
  scene.add("right", Transform{.position = {3, 2, 0}}).share<Light>(left);
  for (const double x : {-3, 3}) add_box({x, 1, 0}, {0.4F, 0.1F, 0.4F});

  const Image lit = draw();
  EXPECT_EQ(renderer.stats().shadow_lights, 2);
  for (const double x : {-3, 3}) {
    EXPECT_GT(radiance_at(lit, {x, 0, 1}), 0.2F);
    EXPECT_EQ(radiance_at(lit, {x, 0, 0}), 0);
  }
  EXPECT_EQ(radiance_at(lit, {0, 0, 3}), 0);

  left.edit<Light>([](Light& light) { light.color = {1, 0, 0}; });
  EXPECT_GT(pixel_at(draw(), {3, 0, 1}).r, 100);
  EXPECT_EQ(pixel_at(draw(), {3, 0, 1}).g, 0);
}

TEST_F(Lights, LampsFallOffWithDistanceConeAndRange) {
  add_ground();
  aim({0, 10, 0}, {0, 0, 0});
  Node lamp = add_lamp({0, 2, 0}, {.intensity = 8});
  EXPECT_NEAR(radiance_at(draw(), {0, 0, 0}), 2 / std::numbers::pi, 0.03);
  EXPECT_NEAR(radiance_at(draw(), {2, 0, 0}), std::sqrt(0.5) / std::numbers::pi, 0.02);

  lamp.edit<Light>([](Light& light) { light.range = 2.5F; });
  EXPECT_EQ(radiance_at(draw(), {1.7, 0, 0}), 0);

  lamp.set(
      Light{.type = LightType::spot, .intensity = 8, .inner_cone = 20_deg, .outer_cone = 30_deg});
  lamp.look_at({0, 0, 0});
  EXPECT_GT(radiance_at(draw(), {0.6, 0, 0}), 0.5F);
  EXPECT_EQ(radiance_at(draw(), {1.3, 0, 0}), 0);
}

TEST_F(Lights, AHeadlightFollowsTheCameraAndIsTheDefault) {
  add_box({0, 0, 0});
  aim({0, 0, -4}, {0, 0, 0});
  const Image without_lights = draw();
  EXPECT_GT(radiance_at(without_lights, {0, 0, -0.5}), 0.5F);

  Node head = scene.add("head", Transform{.rotation = rotation_y(120_deg)},
                        Light{.type = LightType::headlight, .intensity = 2, .casts_shadows = true});
  EXPECT_EQ(count_different(draw(), without_lights), 0);
  EXPECT_EQ(renderer.stats().shadow_maps, 0);
  head.edit<Light>([](Light& light) { light.active = false; });
  EXPECT_EQ(radiance_at(draw(), {0, 0, -0.5}), 0);
}

// Faint lamps all over, some around and behind the camera, against the sum worked out here.
TEST_F(Lights, ClustersDropNoneOfAThousand) {
  add_ground(60);
  std::mt19937 random(7);
  std::uniform_real_distribution<double> across(-12, 12);
  std::vector<DVec3> lamps(1000);
  for (DVec3& lamp : lamps) {
    lamp = {across(random), 1, across(random)};
    add_lamp(lamp, {.intensity = 0.2F, .range = 2.5F});
  }
  for (const Projection projection : {Projection::perspective, Projection::orthographic}) {
    camera.set(Camera{.projection = projection,
                      .field_of_view = 90_deg,
                      .height = 6,
                      .near_plane = projection == Projection::perspective ? 0.1F : -20});
    aim({0, 2, 2}, {0, 0, 0});
    size = {333, 250};
    const Image image = draw();
    for (int i = 0; i < 200; ++i) {
      const DVec3 point(across(random) / 7, 0, across(random) / 8);
      double expected = 0;
      for (const DVec3& lamp : lamps) {
        const double distance = glm::distance(lamp, point);
        const double fade = std::max(1 - std::pow(distance / 2.5, 4), 0.0);
        expected += 0.2 * fade * fade / std::pow(distance, 3) / std::numbers::pi;
      }
      ASSERT_NEAR(radiance_at(image, point), expected, 0.05 * expected);
    }
  }
}

// Points and spots of all sizes and cones, at depths from 1 to 60 m. Pixels of each row are
// compared with the scene's own query.
TEST_F(Lights, ClustersServeOpaqueBlendedAndGlassSurfacesUnderBothProjections) {
  Node ground = add_ground(400);
  std::mt19937 random(3);
  const auto between = [&](float low, float high) {
    return std::uniform_real_distribution<float>(low, high)(random);
  };
  std::vector<Node> lamps;
  for (int i = 0; i < 90; ++i) {
    const float range = std::exp2(between(0, 4));
    const Angle cone = degrees(between(20, 90));
    lamps.push_back(add_lamp({between(-12, 12), range / 2, between(-50, 8)},
                             {.type = i % 3 == 0 ? LightType::point : LightType::spot,
                              .intensity = range * range / 30,
                              .range = range,
                              .inner_cone = cone / 4,
                              .outer_cone = cone,
                              .casts_shadows = i % 10 == 0,
                              .shadow_resolution = 16}));
    lamps.back().rotate(rotation_towards({between(-1, 1), -1, between(-1, 1)}));
  }
  // Without a highlight, a surface shows just the light that falls on it.
  const MaterialData chalk{.color = {1, 1, 1}, .roughness = 1, .specular = 0};
  MaterialData blended = chalk;
  blended.alpha_mode = AlphaMode::blend;
  MaterialData glass = chalk;
  glass.transmission = 0.001F;

  size = {200, 130};
  for (const MaterialData& look : {chalk, blended, glass}) {
    ground.edit<Model>([&](Model& model) {
      model.material = material(look);
      model.receives_shadows = false;
      model.casts_shadows = false;
    });
    for (const bool perspective : {true, false}) {
      camera.set(
          Camera{.projection = perspective ? Projection::perspective : Projection::orthographic,
                 .height = 16,
                 .near_plane = perspective ? 0.1F : -40});
      aim({0, 4, 4}, {0, 0, -4});
      const Image image = draw();
      const WorldTransform eye = camera.world();
      const double pixel =
          (perspective ? 2 * std::tan(Camera().field_of_view.radians() / 2) : 16) / size.height;
      int lit = 0;
      for (int y = 15; y < size.height; ++y) {
        for (int x = y * 7 % 50; x < size.width; x += 50) {
          const DVec3 aside((x + 0.5 - size.width / 2.0) * pixel,
                            (size.height / 2.0 - y - 0.5) * pixel, 0);
          const DVec3 from = eye.to_world(perspective ? DVec3(0) : aside);
          const DVec3 way = eye.to_world(aside - DVec3(0, 0, 1)) - from;
          const DVec3 point = from - way * (from.y / way.y);
          double expected = 0;
          for (const Node& lamp : lamps) {
            expected += illuminance(scene, lamp, point) / std::numbers::pi *
                        glm::normalize(lamp.world().position - point).y;
          }
          ASSERT_NEAR(to_color(image.at(x, y)).g, expected, 0.001 + 0.025 * expected)
              << x << ", " << y << (perspective ? " in perspective" : "");
          lit += expected > 0.01 ? 1 : 0;
        }
      }
      EXPECT_GT(lit, 150);
    }
    // The lists of casting lamps have been tried, and their shaders take long to compile.
    renderer.edit([](RenderSettings& settings) { settings.shadows.enabled = false; });
  }
}

TEST_F(Lights, APixelDoesNotConsiderThoseInFrontOfItOrBehindIt) {
  add_box({0, 0, -20}, {40, 40, 0.1F});
  aim({0, 0, 0}, {0, 0, -1});
  renderer.edit([](RenderSettings& settings) { settings.view = View::lights; });
  add_lamp({0, 0, -19.5}, {.range = 1});
  const Rgba8 of_one = pixel_at(draw(), {0, 0, -20});
  for (int i = 0; i < 100; ++i) {
    add_lamp({0, 0, -2 - 0.14 * i}, {.range = 1});
    add_lamp({0, 0, -25.0 - i}, {.range = 1});
  }
  EXPECT_EQ(pixel_at(draw(), {0, 0, -20}), of_one);
  EXPECT_EQ(renderer.stats().lights, 201);
  add_lamp({0, 0, -19.6}, {.range = 1});
  EXPECT_NE(pixel_at(draw(), {0, 0, -20}), of_one);
}

TEST_F(Lights, UploadsFollowTheLampsInViewAndNotThePixels) {
  add_ground();
  Node group = scene.add("lamps");
  for (int i = 0; i < 64; ++i) group.add("lamp", Transform{{0.1 * i, 1, 0}}, Light{});
  const auto bytes_of_a_move = [&] {
    draw();
    group.rotate(rotation_y(1_deg));
    draw();
    return renderer.stats().uploaded_bytes;
  };
  for (int i = 0; i < 1000; ++i) group.add("far", Transform{{0, 900, i}}, Light{.range = 1});
  size = {640, 64};
  EXPECT_LT(bytes_of_a_move(), 64 * 64);
  draw();
  EXPECT_EQ(renderer.stats().uploaded_bytes, 0);
}

// A square of 317 lamps a side, each over its own patch of ground. The middle of each pixel lies
// under one.
TEST_F(Lights, AHundredThousandAreAllDrawn) {
  const test::LogCapture log;
  constexpr int side = 317;
  add_ground(2 * side);
  for (int i = 0; i < side * side; ++i) {
    const glm::ivec2 place = glm::ivec2(i % side, i / side) - side / 2;
    add_lamp({place.x, 0.25, place.y}, {.intensity = 0.1F, .range = 0.5F});
  }
  // Seen from 30° above the ground, so that they lie in many slices.
  size = {159, 80};
  camera.set(Camera{.projection = Projection::orthographic, .height = 160});
  aim({0, 200, 200 * std::numbers::sqrt3}, {0, 0, 0});
  const Image image = draw();
  EXPECT_EQ(renderer.stats().lights, side * side);
  const double expected = 1.6 * std::pow(15.0 / 16, 2) / std::numbers::pi;
  for (const Rgba8& pixel : image.pixels) ASSERT_NEAR(to_color(pixel).g, expected, 0.05 * expected);
  EXPECT_TRUE(log.messages().empty());
}

TEST_F(Lights, MoreInOnePlaceThanTheDriversLoopsGetThroughGiveOneWarning) {
  const test::LogCapture log;
  add_box({0, -0.5, 0}, {9, 1, 9}, material({.color = {0.1F, 0.1F, 0.1F}, .specular = 0}));
  size = {3, 3};
  const auto add_lamps = [&](int count) {
    for (int i = 0; i < count; ++i) add_lamp({0, 0.1, 0}, {.intensity = 3e-5F});
    return radiance_at(draw(), {0, 0, 0});
  };
  // So faint a lamp is faded out at 0.3 m, where it could no longer be seen by itself.
  const double expected = 7'000 * 3e-5 / (0.1 * 0.1) / std::numbers::pi / 10;
  EXPECT_NEAR(add_lamps(7'000), expected, 0.06 * expected);
  EXPECT_TRUE(log.messages().empty());
  add_lamps(63'000);
  draw();
  EXPECT_EQ(log.count_containing("70000 of the 70000 lamps"), renderer.device().software ? 1 : 0);
}

TEST(ClusterGrid, TilesGrowUntilTheListsFit) {
  const detail::CameraView view(Camera{}, {}, DVec3(0), {1920, 1080}, {});
  std::vector<detail::PlacedLight> lamps(500);
  for (int i = 0; i < std::ssize(lamps); ++i)
    lamps[i].volume = {{i % 20 - 10, i % 7 - 3, -10 - i / 20}, 2};
  detail::ClusterGrid fine;
  fine.fit(lamps, view, 10'000'000);
  detail::ClusterGrid coarse;
  coarse.fit(lamps, view, 30'000);
  EXPECT_EQ(fine.tile_pixels(), 32);
  EXPECT_GT(fine.entries(), 100'000);
  EXPECT_LE(coarse.entries(), 30'000);
  ASSERT_EQ(coarse.boxes().size(), lamps.size());
  const int growth = coarse.tile_pixels() / fine.tile_pixels();
  for (std::size_t i = 0; i < lamps.size(); ++i) {
    for (int axis = 0; axis < 2; ++axis) {
      EXPECT_LE(coarse.boxes()[i].first[axis] * growth, fine.boxes()[i].first[axis]);
      EXPECT_GE(coarse.boxes()[i].end[axis] * growth, fine.boxes()[i].end[axis]);
      EXPECT_LE(coarse.boxes()[i].end[axis], coarse.size()[axis]);
    }
  }
}

}  // namespace
}  // namespace gnomon
