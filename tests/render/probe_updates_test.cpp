// When indirect light is computed, and what that takes.

#include "gnomon/scene/particles.hpp"

#include "support/room_fixture.hpp"
#include "work_counts.hpp"

namespace gnomon {
namespace {

class ProbeUpdates : public test::RoomFixture {
 protected:
  ProbeUpdates() { build_room(); }

  Node lamp = scene.add("lamp", Transform{{0, 2, 0}}, Light{.intensity = 1, .casts_shadows = true});
};

TEST_F(ProbeUpdates, APictureDoesNotDependOnThoseBefore) {
  Node box = add_box({1, 0.5, -1});
  draw();
  lamp.set(Transform{{-1, 1, -1}});
  look_in({-1, 2, 1});
  draw();
  look_in({1, 1, 1.5});
  EXPECT_EQ(draw(), draw_afresh());

  renderer.set_live(true);
  box.set(Transform{{-1, 0.5, -1}});
  settle();
  box.set(Transform{{0, 0.5, -1}});
  draw();
  renderer.set_live(false);
  EXPECT_EQ(draw(), draw_afresh());
}

TEST_F(ProbeUpdates, AStillSceneNeedsNoneAndANewLightFewRays) {
  scene.add("sparks", Transform{{0, 1, -1}}, Particles({.rate = 100}));
  scene.update(100ms);
  draw();
  const std::size_t first_rays = stats().rays;
  const std::size_t captures = detail::work_counts().scenes_captured;
  scene.update(100ms);
  draw();
  EXPECT_EQ(stats().updates, 1);

  lamp.set(Transform{{1, 1, 1}});
  draw();
  EXPECT_EQ(stats().updates, 2);
  EXPECT_LT(stats().rays, first_rays / 10);
  EXPECT_EQ(detail::work_counts().scenes_captured, captures);
}

TEST_F(ProbeUpdates, ALiveFrameDoesNotWaitAndTheLightFollowsADoorSmoothly) {
  set_sky(3);
  renderer.set_live(true);
  draw();
  EXPECT_EQ(stats().updates, 0);
  const float shut = radiance_at(settle(), far_wall);
  EXPECT_NEAR(shut / radiance_at(draw_afresh(), far_wall), 1, 0.05);
  const int updates = stats().updates;
  draw();
  EXPECT_EQ(stats().updates, updates);
  EXPECT_EQ(renderer.stats().uploaded_bytes, 0);

  door.set(Transform{.position = {4.3, 1.5, 2.06}, .scale = {4.24F, 3, 0.12F}});
  const float open = radiance_at(draw_afresh(), far_wall);
  ASSERT_GT(open, 2 * shut);
  float before = shut;
  do {
    const float now = radiance_at(draw(), far_wall);
    ASSERT_LT(std::abs(now - before), (open - shut) / 4);
    before = now;
  } while (!stats().settled);
  EXPECT_NEAR(before / open, 1, 0.07);
}

TEST_F(ProbeUpdates, ALiveViewNoticesARoofFarAboveIt) {
  room.remove();
  add_ground();
  aim({0, 0.3, 0.3}, {0, 0, 0});
  lamp.edit<Light>([](Light& light) { light.active = false; });
  renderer.set_live(true);
  const float open = radiance_at(settle(), {0, 0, 0});
  add_box({0, 40, 0}, {200, 1, 200}, test::matte({0, 0, 0}));
  EXPECT_LT(radiance_at(settle(), {0, 0, 0}), open / 4);
}

TEST_F(ProbeUpdates, TwoLiveViewsBothGetTheirLightWhileALampMoves) {
  renderer.set_live(true);
  const Node other = scene.add("other", Transform{{0, 9, 12}, rotation_x(-30_deg)}, Camera{});
  std::array<int, 2> updates{};
  for (int frame = 0; frame < 100'000 && std::ranges::min(updates) < 3; ++frame) {
    lamp.set(Transform{{std::sin(frame), 2, 0}});
    for (const int view : {0, 1}) {
      renderer.draw(scene, view == 0 ? camera : other, renderer.offscreen(size));
      updates.at(view) = stats().updates;
    }
    renderer.finish();
  }
  EXPECT_EQ(std::ranges::min(updates), 3);
}

TEST_F(ProbeUpdates, AShortBudgetMakesTheLightCoarserButNotWrong) {
  size = {240, 180};
  const float fine = radiance_at(draw(), far_wall);
  const int probes = stats().probes;
  renderer.edit([](RenderSettings& settings) { settings.indirect_budget_mib = 8; });
  EXPECT_NEAR(radiance_at(draw(), far_wall) / fine, 1, 0.1);
  EXPECT_LT(stats().probes, probes / 2);
  EXPECT_LE(stats().bytes, 8U << 20);
}

TEST_F(ProbeUpdates, TurningItOffInMidUpdateFreesAll) {
  renderer.edit([](RenderSettings& settings) { settings.indirect_light = false; });
  draw();
  renderer.set_live(true);
  const std::size_t bytes = renderer.stats().gpu_bytes;
  draw_if([](RenderSettings& settings) { settings.indirect_light = true; });
  draw();
  EXPECT_EQ(renderer.stats().gpu_bytes, bytes);
}

TEST_F(ProbeUpdates, ExposureAdaptsInALiveRendererAndKeepsToItsLimit) {
  renderer.edit([](RenderSettings& settings) {
    settings.environment.intensity = 0;
    settings.tone_mapper = ToneMapper::reinhard;
    settings.exposure = {.metering = Metering::picture, .adaptation = 1e6s};
  });
  const auto dimmed = [&] {
    lamp.edit<Light>([](Light& light) { light.intensity = 1; });
    const float before = radiance_at(draw(), far_wall);
    lamp.edit<Light>([](Light& light) { light.intensity = 0.1F; });
    return radiance_at(draw(), far_wall) / before;
  };
  EXPECT_NEAR(dimmed(), 1, 0.03);
  renderer.set_live(true);
  EXPECT_LT(dimmed(), 0.15);
  renderer.edit([](RenderSettings& settings) { settings.exposure.adaptation = 1ns; });
  EXPECT_NEAR(dimmed(), 1, 0.03);
  renderer.edit([](RenderSettings& settings) { settings.exposure.limit = 1; });
  EXPECT_LT(dimmed(), 0.15);
}

}  // namespace
}  // namespace gnomon
