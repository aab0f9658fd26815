// What is redrawn, and what memory it takes.

#include <random>

#include "gnomon/render/shadow_inspection.hpp"

#include "support/stage_fixture.hpp"

namespace gnomon {
namespace {

class ShadowCaching : public test::StageFixture {
 protected:
  Node add_casting_lamp(DVec3 position, float range = 4) {
    return scene.add("lamp", Transform{.position = position},
                     Light{.range = range, .casts_shadows = true});
  }
  int redrawn() {
    draw();
    return renderer.stats().shadow_maps_redrawn;
  }
};

TEST_F(ShadowCaching, AStillSceneRedrawsAndUploadsNothing) {
  add_ground();
  Material paint = test::matte();
  Node box = add_box({0, 0.5, 0}, {1, 1, 1}, paint);
  add_sun({1, -1, 0});
  Node lamp = add_casting_lamp({2, 2, 0});
  EXPECT_GE(redrawn(), 8);
  EXPECT_EQ(redrawn(), 0);
  EXPECT_EQ(renderer.stats().uploaded_bytes, 0);

  struct Health {
    int points;
  };
  box.set(Health{3});
  paint.edit([](MaterialData& data) { data.color = {1, 0, 0}; });
  lamp.edit<Light>([](Light& light) { light.color = {0, 1, 0}; });
  EXPECT_EQ(redrawn(), 0);
}

TEST_F(ShadowCaching, CamerasWithOtherLensesShareLampMapsFarFromTheOrigin) {
  const DVec3 far(70'000, 0, -31'000);
  add_box(far, {8, 1, 8});
  add_casting_lamp(far + DVec3(0, 2, 0));
  aim(far + DVec3(0, 8, 8), far);
  std::vector cameras{camera};
  for (const Camera& lens : {Camera{.near_plane = 0.01F}, Camera{.near_plane = 2},
                             Camera{.projection = Projection::orthographic}}) {
    cameras.push_back(camera.add("other", lens));
  }
  for (int turn = 0; turn < 8; ++turn) {
    camera = cameras[turn % cameras.size()];
    const int maps = redrawn();
    EXPECT_TRUE(turn < 4 || maps == 0) << maps << " in turn " << turn;
    EXPECT_GT(renderer.stats().shadow_maps, 0);
  }
}

TEST_F(ShadowCaching, AMovingObjectRedrawsOnlyTheMapsThatItTouches) {
  add_ground();
  const Node left = add_casting_lamp({-4, 2, 0}, 3);
  add_casting_lamp({4, 2, 0}, 3);
  Node box = add_box({-4, 0.2, 0}, Vec3(0.4F));
  draw();
  box.translate({0.1, 0, 0});
  EXPECT_EQ(redrawn(), 1);
  for (const auto& map : experimental::shadow_maps(renderer)) {
    EXPECT_EQ(map.redrawn, map.light == left && map.index == 3);  // The face that looks down.
  }
}

TEST_F(ShadowCaching, AMovingObjectRedrawsOnlyItsNeighboursInACascade) {
  add_ground();
  for (int i = 0; i < 400; ++i)
    add_box({i % 20 - 9.5, 0.2, std::floor(i / 20.0) - 9.5}, Vec3(0.4F));
  Node mover = add_box({0, 0.2, 0}, Vec3(0.4F));
  add_sun({0.2F, -1, 0});
  const auto shadow_triangles = [&] {
    draw();
    return renderer.stats().triangles - 12 * (renderer.stats().models - 1) - 2;
  };
  const std::size_t whole = shadow_triangles();
  mover.translate({0.1, 0, 0});
  EXPECT_LT(shadow_triangles(), whole / 10);
}

TEST_F(ShadowCaching, ALampIsNotRedrawnWhenTheCameraLeavesAndReturns) {
  add_ground();
  add_casting_lamp({0, 2, 0});
  draw();
  camera.rotate(rotation_y(180_deg));
  EXPECT_EQ(redrawn(), 0);
  EXPECT_EQ(renderer.stats().shadow_maps, 0);
  camera.rotate(rotation_y(180_deg));
  EXPECT_EQ(redrawn(), 0);
  EXPECT_GT(renderer.stats().shadow_maps, 0);
}

TEST_F(ShadowCaching, TwoHundredLampsFitTheBudgetAndNearOnesGetMore) {
  add_ground(200);
  for (int i = 0; i < 200; ++i)
    add_casting_lamp({3.0 * (i % 10) - 13.5, 2, -3 * std::floor(i / 10.0)}, 3);
  add_box({1.5, 1, 0}, {0.5F, 0.1F, 0.5F});
  aim({0, 6, 16}, {0, 0, -5});
  size = {480, 270};
  renderer.edit([](RenderSettings& settings) { settings.shadows = {.budget_mib = 32}; });
  const Image image = draw();
  EXPECT_EQ(renderer.stats().shadow_lights, renderer.stats().lights);
  EXPECT_GT(renderer.stats().lights, 190);
  EXPECT_LE(renderer.stats().shadow_bytes, 32 << 20);
  EXPECT_LT(radiance_at(image, {1.5, 0, 0}), 0.02F);

  const auto maps = experimental::shadow_maps(renderer);
  EXPECT_GT(maps.front().resolution, maps.back().resolution);
  EXPECT_GT(maps.front().light.world().position.z, maps.back().light.world().position.z);
  EXPECT_EQ(redrawn(), 0);
}

TEST_F(ShadowCaching, WhenMemoryRunsOutFarLampsLoseTheirShadowButNotTheirLight) {
  add_ground(400);
  for (int i = 0; i < 40; ++i) add_casting_lamp({0, 2, -4.0 * i}, 3);
  aim({0, 20, 20}, {0, 0, -30});
  renderer.edit([](RenderSettings& settings) { settings.shadows.budget_mib = 1; });
  const Image unshadowed = draw_unshadowed();
  EXPECT_EQ(test::count_different(draw(), unshadowed, 1), 0);
  EXPECT_EQ(renderer.stats().lights, 40);
  EXPECT_EQ(renderer.stats().shadow_lights, 21);  // Of six 64-texel faces each.
  for (const auto& map : experimental::shadow_maps(renderer)) {
    EXPECT_GE(map.light.world().position.z, -80);
  }
}

TEST_F(ShadowCaching, FrozenCascadesStayWhereTheyWere) {
  add_ground(100);
  add_sun({1, -1, 0});
  draw();
  const auto before = experimental::shadow_maps(renderer);
  experimental::freeze_cascades(renderer, true);
  aim({40, 30, 0}, {0, 0, 0});
  const Image unshadowed = draw_unshadowed();
  EXPECT_EQ(test::count_different(draw(), unshadowed, 1), 0);
  EXPECT_EQ(experimental::shadow_maps(renderer)[0].corners, before[0].corners);
  experimental::freeze_cascades(renderer, false);
  draw();
  EXPECT_NE(experimental::shadow_maps(renderer)[0].corners, before[0].corners);
}

// Whatever happened before, a renderer must draw exactly what a new one does.
TEST_F(ShadowCaching, AMoveIsNotLostAmongThousandsOfOthers) {
  add_ground();
  add_sun({1, -1, 0});
  Node crowd = scene.add("crowd", Transform{.position = {0, -1, 0}});
  const Model speck{cube(0.01F)};
  for (int i = 0; i < 5000; ++i) crowd.add("speck", speck);
  Node box = add_box({0, 1, 0});
  draw();
  crowd.translate({0.1, 0, 0});
  box.translate({-2, 0, 0});
  Renderer fresh(context.loader(), renderer.settings());
  EXPECT_EQ(test::count_different(draw(), draw_with(fresh)), 0);
}

TEST_F(ShadowCaching, APictureDoesNotDependOnEarlierFrames) {
  std::mt19937 random(11);
  const auto between = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  const auto somewhere = [&](double height) {
    return DVec3(between(-8, 8), height, between(-8, 8));
  };
  add_ground(40);
  Mesh shape = torus(0.5F, 0.2F, 8);
  std::vector<Node> things(30);
  for (Node& thing : things)
    thing = scene.add("thing", Transform{.position = somewhere(1)}, Model{shape});
  std::vector<Node> lamps(12);
  for (Node& lamp : lamps) lamp = add_casting_lamp(somewhere(3), 6);
  Node sun = add_sun({1, -1, 0.4F}, {.intensity = 1, .casts_shadows = true});
  renderer.edit(
      [](RenderSettings& settings) { settings.shadows = {.resolution = 500, .budget_mib = 4}; });

  for (int frame = 1; frame <= 60; ++frame) {
    Node& thing = things[random() % things.size()];
    Node& lamp = lamps[random() % lamps.size()];
    switch (random() % 10) {
      case 0:
        thing.remove();
        thing = add_box(somewhere(1));
        break;
      case 1: thing.edit<Model>([](Model& model) { model.visible = !model.visible; }); break;
      case 2:
        thing.edit<Model>([](Model& model) { model.casts_shadows = !model.casts_shadows; });
        break;
      case 3: lamp.translate(somewhere(0) / 8.0); break;
      case 4:
        lamp.edit<Light>([](Light& light) { light.casts_shadows = !light.casts_shadows; });
        break;
      case 5: aim(somewhere(5), somewhere(0)); break;
      case 6: camera.rotate(rotation_y(5_deg)); break;
      case 7: shape.set(*torus(between(0.3, 1), 0.2F, 8)); break;
      case 8: sun.edit<Light>([&](Light& light) { light.cascades = 1 + random() % 5; }); break;
      default: thing.rotate(rotation_x(40_deg));
    }
    things[random() % things.size()].translate({0.2, 0, -0.1});
    const Image image = draw();
    if (frame % 6 != 0) continue;
    Renderer fresh(context.loader(), renderer.settings());
    ASSERT_EQ(test::count_different(image, draw_with(fresh)), 0) << "frame " << frame;
  }
}

}  // namespace
}  // namespace gnomon
