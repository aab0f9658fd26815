// What indirect light shows.

#include <numbers>

#include "gnomon/scene/deformation.hpp"
#include "gnomon/scene/item_sets.hpp"

#include "support/room_fixture.hpp"
#include "work_counts.hpp"

namespace gnomon {
namespace {

using test::matte;

class Bounce : public test::RoomFixture {
 protected:
  Node add_lamp(DVec3 place, float candela) {
    return scene.add("lamp", Transform{place}, Light{.intensity = candela, .casts_shadows = true});
  }
  Image draw_indirect() {
    return draw_if([](RenderSettings& settings) { settings.view = View::indirect; });
  }
  Image draw_without() {
    return draw_if([](RenderSettings& settings) { settings.indirect_light = false; });
  }
  /// Keeps the headlight away.
  Node no_light = scene.add("no light", Light{.active = false});
};

TEST_F(Bounce, NoLightGetsIntoASealedRoomOfAnySizeOrPlace) {
  build_room();
  set_sky(20);
  add_sun({0.5F, -0.7F, 0.4F}, {.intensity = 100, .casts_shadows = true});
  for (const Transform& place :
       {Transform{}, Transform{.rotation = rotation_y(31_deg) * rotation_x(12_deg)},
        Transform{.scale = Vec3(0.01F)},
        Transform{.position = {6.4e6, 0, 0}, .scale = Vec3(100)}}) {
    room.set(place);
    look_in();
    EXPECT_LT(brightest(draw_indirect()), 0.01) << place.scale.x;
  }
}

TEST_F(Bounce, NorThroughAWallOfOneMillimetreInEitherPipeline) {
  build_room(matte(), 0.001F);
  set_sky(20);
  EXPECT_LT(brightest(draw()), 0.01);
  EXPECT_LT(brightest(draw_forward()), 0.01);
  door.remove();
  EXPECT_GT(radiance_at(draw(), far_wall), 0.9);
}

TEST_F(Bounce, NorIntoABoxOfTwoSidedSheets) {
  add_ground();
  add_box({0, 1.3, 0}, {4, 3, 4}, material({.roughness = 1, .double_sided = true}));
  add_box({-1.6, 0.5, -1.6}, Vec3(0.6F));
  set_sky(20);
  size = {240, 180};
  look_in();
  EXPECT_LT(brightest(draw()), 0.01);
}

TEST_F(Bounce, MeteringAllowsForIt) {
  build_room(matte({0.75F, 0.75F, 0.75F}));
  add_lamp({0, 2, 0}, 60);
  renderer.edit([](RenderSettings& settings) { settings.tone_mapper = ToneMapper::neutral; });
  const float wall = radiance_at(draw(), far_wall);
  EXPECT_GT(wall, 0.25);
  EXPECT_LT(wall, 0.8);
}

TEST_F(Bounce, AGlowingRoomHasTheRadianceOfAllItsBounces) {
  build_room(
      material({.color = {0.6F, 0.6F, 0.6F}, .roughness = 1, .emissive = {0.2F, 0.2F, 0.2F}}));
  const Image image = draw();
  for (const DVec3 point : {far_wall, DVec3(-2, 1, -1), DVec3(0.5, 0, -1.5), DVec3(1, 3, -1.5)})
    EXPECT_NEAR(radiance_at(image, point), 0.2 / (1 - 0.6), 0.03);
}

TEST_F(Bounce, WhatNothingShadesIsLitAsWithout) {
  renderer.edit([](RenderSettings& settings) { settings.environment.sky = {}; });
  aim({0, 1, 3}, {0, 0, 0});
  for (const Mesh& shape : {plane(50), sphere(1, 64)}) {
    const Node node =
        scene.add("shape", Model{shape, material({.metallic = 0.5F, .roughness = 0.4F})});
    EXPECT_LT(test::count_different(draw(), draw_without(), 4), 20);
    node.remove();
  }
}

TEST_F(Bounce, ItHasTheColourOfTheTextureThatIsLit) {
  build_room();
  Image halves({2, 1}, {255, 0, 0, 255});
  halves.at(1, 0) = {0, 0, 255, 255};
  scene.add("rug", Transform{{0, 0.01, 0}},
            Model{plane(4),
                  material({.color = {1, 1, 1}, .roughness = 1, .color_map = {texture(halves)}})});
  add_lamp({0, 0.5, -1}, 2);
  const Image image = draw_indirect();
  const Color left = to_color(pixel_at(image, {-1.5, 0.7, -2}));
  const Color right = to_color(pixel_at(image, {1.5, 0.7, -2}));
  EXPECT_GT(left.r, 1.5 * left.b);
  EXPECT_GT(right.b, 1.5 * right.r);
}

TEST_F(Bounce, ASmallGlowingBallLightsARoomAsALampDoes) {
  build_room();
  set_sky(0);
  size = {240, 180};
  const DVec3 place(0, 1.5, 1);
  const Node lamp = add_lamp(place, 3);
  look_in({1, 1.5, 0.5});
  const Image expected = draw();
  lamp.remove();
  const float radius = 0.02F;
  scene.add(
      "bulb", Transform{place},
      Model{sphere(radius),
            material({.emissive = {1, 1, 1},
                      .emissive_strength = 3 / (std::numbers::pi_v<float> * radius * radius)})});
  const Image image = draw();
  for (const DVec3 point : {far_wall, DVec3(1, 1, -2), DVec3(-1, 2, -2)})
    EXPECT_NEAR(radiance_at(image, point) / radiance_at(expected, point), 1, 0.1);
}

TEST_F(Bounce, ItReachesBlendedSkinnedAndInstancedThings) {
  build_room(material({.color = {0, 0, 0}, .roughness = 1, .emissive = {0.3F, 0.3F, 0.3F}}));
  MeshData rigged = *cube(0.6F);
  rigged.joints.resize(rigged.positions.size());
  rigged.joint_weights.resize(rigged.positions.size(), {1, 0, 0, 0});
  const Color grey{0.5F, 0.5F, 0.5F};
  Node skinned = scene.add("skinned", Transform{{-1, 1.5, -0.5}}, Model{mesh(rigged), matte(grey)});
  skinned.set(Skin{{skinned}, {Mat4(1)}});
  scene.add("copies", Instances({cube(0.6F), matte(grey)}, {.positions = {{0, 1.5, -0.5}}}));
  scene.add("blended", Transform{{1, 1.5, -0.5}},
            Model{cube(0.6F), material({.color = grey.with_alpha(0.9F),
                                        .roughness = 1,
                                        .alpha_mode = AlphaMode::blend})});
  const Image image = draw();
  EXPECT_NEAR(radiance_at(image, {-1, 1.5, -0.2}), 0.15, 0.04);
  EXPECT_NEAR(radiance_at(image, {0, 1.5, -0.2}), 0.15, 0.03);
  EXPECT_NEAR(radiance_at(image, {1, 1.5, -0.2}), 0.165, 0.03);
}

TEST_F(Bounce, GlassAndHolesLetItIn) {
  build_room();
  set_sky(2);
  const auto wall_behind = [&](const MaterialData& look) {
    door.edit<Model>([&](Model& model) { model.material = material(look); });
    return radiance_at(draw(), far_wall);
  };
  const float open = wall_behind({.color = {1, 1, 1, 0}, .alpha_mode = AlphaMode::cut_out});
  EXPECT_GT(open, 0.1);
  EXPECT_NEAR(wall_behind({.color = {1, 1, 1}, .transmission = 1}) / open, 1, 0.1);
  // The door has two faces.
  EXPECT_NEAR(wall_behind({.color = {0, 0, 0, 0.5F}, .alpha_mode = AlphaMode::blend}) / open, 0.25,
              0.1);
}

TEST_F(Bounce, AnUnlitDomeIsASkyOfItsColour) {
  add_ground();
  MeshData inside = *sphere(100);
  std::ranges::reverse(inside.indices);
  scene.add("dome", Model{mesh(inside), material({.color = {0.2F, 0.4F, 0.8F}, .unlit = true}),
                          true, false});
  const Color ground = to_color(pixel_at(draw(), {0, 0, 0}));
  EXPECT_NEAR(ground.r, 0.2, 0.02);
  EXPECT_NEAR(ground.b, 0.8, 0.04);
}

TEST_F(Bounce, AMirrorShowsTheRoomAndNeverTheSky) {
  build_room(material({.color = {0, 0, 0}, .roughness = 1, .emissive = {0, 0.1F, 0}}));
  set_sky(20);
  add_box({0, 0.5, -1.5}, {0.6F, 1, 0.6F},
          material({.color = {0, 0, 0}, .roughness = 1, .emissive = {0.8F, 0, 0}}));
  aim({0, 1, 1.8}, {0, 0, -1});
  Node mirror = scene.add("mirror", Transform{{0, 0.01, 0}}, Model{plane(4)});
  const MaterialData polished{.color = {1, 1, 1}, .metallic = 1, .roughness = 0};
  MaterialData blended = polished;
  blended.alpha_mode = AlphaMode::blend;
  MaterialData layered = polished;
  layered.clearcoat = 1;
  for (const MaterialData& look : {polished, blended, layered}) {
    mirror.edit<Model>([&](Model& model) { model.material = material(look); });
    const Image image = draw();
    EXPECT_NEAR(to_color(pixel_at(image, {0, -0.5, -1.2})).r, 0.8, 0.1) << "the box";
    EXPECT_NEAR(to_color(image.at(4, size.height - 2)).g, 0.1, 0.03) << "what is off the screen";
    for (const Rgba8 pixel : image.pixels) ASSERT_LT(pixel.b, 10);
  }
}

TEST_F(Bounce, APanoramasSunCastsShadowsAndIsAsBright) {
  auto panorama = std::make_shared<HdrImage>(Size{256, 128}, Color{0.05F, 0.05F, 0.05F});
  panorama->at(128, 32) = {5000, 5000, 5000};  // 45° high, towards −Z.
  renderer.edit([&](RenderSettings& settings) {
    settings.environment = {.panorama = panorama, .rotation = 90_deg};
  });
  add_ground();
  add_box({0, 1, 0}, {1, 2, 1});
  const Image image = draw();
  const Image unshadowed = draw_without();
  EXPECT_LT(radiance_at(image, {1.7, 0, 0}), 0.1);
  EXPECT_NEAR(radiance_at(image, {-3, 0, 2}) / radiance_at(unshadowed, {-3, 0, 2}), 1, 0.05);
  aim({-6, 1, 0}, {0, 1, 0});
  EXPECT_GT(radiance_at(draw_without(), {-0.5, 1, 0}), 0.3) << "the panorama has its sun there too";
}

TEST_F(Bounce, ItHardlyChangesAsTheCameraMoves) {
  build_room();
  set_sky(2);
  door.set(Transform{.position = {1.5, 1.5, 2.06}, .scale = {4.24F, 3, 0.12F}});
  size = {240, 180};
  float before = 0;
  for (int step = 0; step < 8; ++step) {
    look_in({0.1 * step, 1.5, 1.8 - 0.3 * step});
    const float now = radiance_at(draw(), far_wall);
    EXPECT_TRUE(step == 0 || std::abs(now / before - 1) < 0.05) << before << " to " << now;
    before = now;
  }
}

TEST_F(Bounce, AnOrthographicCameraSeesIntoADollsHouse) {
  build_room();
  door.remove();
  camera.set(Camera{.projection = Projection::orthographic, .height = 5});
  aim({0, 1.5, 50}, {0, 1.5, 0});
  const float wall = radiance_at(draw(), far_wall);
  EXPECT_GT(wall, 0.05);
  EXPECT_LT(wall, 0.15);
}

TEST_F(Bounce, OffItCostsNothingAndAnAmbientOfZeroLeavesDirectLight) {
  build_room();
  add_lamp({0, 1, 0}, 1);
  const std::size_t captures = detail::work_counts().scenes_captured;
  renderer.edit([](RenderSettings& settings) { settings.environment.intensity = 0; });
  EXPECT_EQ(draw(), draw_without());
  EXPECT_EQ(renderer.stats().programs_linked, 0);
  EXPECT_EQ(detail::work_counts().scenes_captured, captures);
}

}  // namespace
}  // namespace gnomon
