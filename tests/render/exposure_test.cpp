// How the lights in view are metered.

#include "support/stage_fixture.hpp"

namespace gnomon {
namespace {

class Metered : public test::StageFixture {
 protected:
  Metered() {
    size = {48, 36};
    renderer.set_settings({.shadows = {.enabled = false}, .bloom = 0, .dither = false});
    scene.add("ground", Model{plane(500), test::matte({0.5F, 0.2F, 0.1F})});
  }
  Node add_lamp(DVec3 position, const Light& light) {
    return scene.add("lamp", Transform{.position = position}, light);
  }
};

TEST_F(Metered, ALampThatReachesNothingInViewChangesNothing) {
  for (const bool sunlit : {false, true}) {
    sunlit ? add_sun({0, -1, 0}, {.intensity = 3}) : add_lamp({0, 2, 0}, {.intensity = 10});
    const Image before = draw();
    for (const DVec3 position : {DVec3(0, 1, 200), DVec3(90, 1, 0), DVec3(0, 7, 0)}) {
      Node lamp = add_lamp(position, {.intensity = 30000, .range = 6});
      EXPECT_EQ(test::count_different(draw(), before), 0) << position.x << ", " << position.y;
      lamp.remove();
    }
  }
}

TEST_F(Metered, ASmallLampDoesNotDimASunlitScene) {
  add_sun({0, -1, 0}, {.intensity = 3});
  const Rgba8 sunlit = pixel_at(draw(), {-9, 0, -12});
  for (const double z : {4, 0, -4}) {
    Node lamp = add_lamp({0, 1, z}, {.intensity = 300, .range = 6});
    EXPECT_LE(test::difference(pixel_at(draw(), {-9, 0, -12}), sunlit), 1) << z;
    lamp.remove();
  }
}

TEST_F(Metered, ALongRangeOverALargeFloorDoesNotWashItOut) {
  aim({0, 3, 3}, {0, 0, 0});
  for (const float range : {100.0F, 2000.0F, std::numeric_limits<float>::infinity()}) {
    Node lamp = add_lamp({0, 3, 0}, {.intensity = 5000, .range = range});
    const Rgba8 below = pixel_at(draw(), {0, 0, 0});
    EXPECT_GT(below.r, 150) << range;
    EXPECT_GT(below.r, below.b + 70) << range;
    lamp.remove();
  }
}

TEST_F(Metered, NothingJumpsAsALampComesIntoView) {
  add_lamp({0, 2, 0}, {.intensity = 20});
  scene.add("gauge", Transform{.position = {-6, 1, -3}},
            Model{cube(2), material({.color = {0, 0, 0}, .emissive = {0.5F, 0.5F, 0.5F}})});
  Node lamp = add_lamp({20, 2, 0}, {.intensity = 300, .range = 6});
  const int alone = pixel_at(draw(), {-6, 2, -3}).g;
  int before = alone;
  for (int step = 0; step < 160; ++step) {
    lamp.translate({-0.1, 0, 0});
    const int now = pixel_at(draw(), {-6, 2, -3}).g;
    EXPECT_NEAR(now, std::exchange(before, now), 6) << step;
  }
  EXPECT_LT(before, alone - 40);
}

TEST_F(Metered, APanoramaIsLightEnoughToNeedNoHeadlight) {
  draw();
  EXPECT_EQ(renderer.stats().lights, 1);
  renderer.edit([](RenderSettings& settings) {
    settings.environment.panorama = std::make_shared<HdrImage>(Size{2, 1}, Color{1, 1, 1});
  });
  draw();
  EXPECT_EQ(renderer.stats().lights, 0);
}

}  // namespace
}  // namespace gnomon
