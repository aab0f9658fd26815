#include <numbers>
#include <random>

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
TEST_F(Lights, TilesDropNoneOfAThousand) {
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

}  // namespace
}  // namespace gnomon
