// Where shadows fall, and how their edges look.

#include <algorithm>

#include "gnomon/render/shadow_inspection.hpp"
#include "gnomon/scene/deformation.hpp"

#include "support/stage_fixture.hpp"

namespace gnomon {
namespace {

using test::count_different;
using test::matte;

class Shadows : public test::StageFixture {
 protected:
  bool in_shadow(DVec3 point) {
    const float unshadowed = radiance_at(draw_unshadowed(), point);
    EXPECT_GT(unshadowed, 0.02F);
    return radiance_at(draw(), point) < unshadowed / 2;
  }

  /// The length of the shadowed part of a line on the ground, in metres.
  double shadow_along(DVec3 from, DVec3 to) {
    return measure_along(from, to, [](float visibility) { return 1 - visibility; });
  }
  double penumbra_along(DVec3 from, DVec3 to) {
    return measure_along(
        from, to, [](float visibility) { return visibility > 0.1F && visibility < 0.9F ? 1 : 0; });
  }

  void set_bias(Node light, float bias) {
    light.edit<Light>([&](Light& edited) { edited.bias = edited.normal_bias = bias; });
  }

 private:
  template <class Weigh>
  double measure_along(DVec3 from, DVec3 to, Weigh weigh) {
    constexpr int steps = 2000;
    const Image off = draw_unshadowed();
    const Image on = draw();
    double sum = 0;
    for (int i = 0; i < steps; ++i) {
      const DVec3 point = glm::mix(from, to, (i + 0.5) / steps);
      sum += weigh(radiance_at(on, point) / radiance_at(off, point));
    }
    return sum / steps * glm::distance(from, to);
  }
};

TEST_F(Shadows, NoAcneAtAnyElevationOrScale) {
  Node tilted = scene.add("tilted");
  tilted.add("ground", Model{plane(40), matte()});
  Node sun = tilted.add("sun", Light{.type = LightType::directional, .casts_shadows = true});
  for (const float scale : {0.01F, 1.0F, 100.0F}) {
    for (const Angle tilt : {0_deg, 17_deg}) {
      tilted.set(Transform{.rotation = rotation(tilt, {1, 0, 2}), .scale = Vec3(scale)});
      camera.set(Camera{.near_plane = 0.1F * scale});
      aim(DVec3(1, 3, 6) * double{scale}, {0, 0, 0});
      for (const Angle elevation : {5_deg, 12_deg, 45_deg, 80_deg, 90_deg}) {
        sun.set(Transform{.rotation = rotation_y(70_deg) * rotation_x(elevation)});
        EXPECT_EQ(count_different(draw(), draw_unshadowed(), 1), 0)
            << scale << ", " << tilt.degrees() << ", " << elevation.degrees();
      }
    }
  }
}

TEST_F(Shadows, LampsMakeNoAcneOrSeams) {
  for (int face = 0; face < 6; ++face) {
    DVec3 center(0);
    center[face / 2] = face % 2 == 0 ? 8 : -8;
    add_box(center, Vec3(10));
  }
  Node lamp = scene.add("lamp", Transform{.position = {0.7, -2.4, 0.2}});
  camera.set(Camera{.field_of_view = 110_deg});
  for (const Angle cone : {0_deg, 60_deg, 88_deg}) {
    lamp.set(Light{.type = cone == 0_deg ? LightType::point : LightType::spot,
                   .intensity = 10,
                   .inner_cone = cone * 0.9,
                   .outer_cone = cone,
                   .casts_shadows = true});
    for (const double side : {-1, 1}) {
      aim({0, 0, 0}, {side, side, side});
      EXPECT_LE(count_different(draw(), draw_unshadowed(), 40), 10) << cone.degrees();
    }
  }
}

TEST_F(Shadows, BiasZeroShowsAcneAndALargeOneDetaches) {
  add_ground();
  add_box({0.45, 0.25, 0}, {0.1F, 0.5F, 2});
  const Node sun = add_sun({1, -0.7F, 0});
  const Image right = draw();
  EXPECT_TRUE(in_shadow({0.8, 0, 0}));
  set_bias(sun, 0);
  EXPECT_GT(count_different(draw(), right, 10), 3000);
  set_bias(sun, 100);
  EXPECT_FALSE(in_shadow({0.8, 0, 0}));
}

TEST_F(Shadows, ABoxTouchesItsShadow) {
  add_ground();
  add_box({-0.01, 0.5, 0}, {0.02F, 1, 1});
  Node sun = add_sun({1, -1, 0});
  renderer.edit([](RenderSettings& settings) { settings.shadows.cascades = 1; });
  aim({0.5, 0.6, 0.01}, {0.2, 0, 0});
  for (const Angle elevation : {15_deg, 40_deg, 65_deg}) {
    sun.set(Transform{.rotation = rotation_y(90_deg) * rotation_x(elevation)});
    const double gap = 0.29 - shadow_along({0.01, 0, 0}, {0.3, 0, 0});
    EXPECT_LE(gap + 0.01, 2 * experimental::shadow_maps(renderer).at(0).texel_size)
        << elevation.degrees();
  }
}

TEST_F(Shadows, EdgesStandStillWhileTheCameraMovesAndTurns) {
  add_ground(60);
  add_box({-2, 3, 0}, {2, 0.1F, 2});
  add_box({25, 6, 25}, {1, 12, 1});
  add_sun({0.3F, -1, 0.2F});
  size = {640, 480};
  // Texels many pixels wide, so that any crawl is plain.
  const auto wander = [&](ShadowFit fit) {
    renderer.edit([&](RenderSettings& settings) {
      settings.shadows = {.resolution = 96, .cascades = 1, .fit = fit, .distance = 10};
    });
    double least = 1e9;
    double most = 0;
    for (int i = 0; i < 12; ++i) {
      aim({0.13 * i - 0.8, 2.5, 2 + 0.05 * i}, {0.4 - 0.07 * i, 0, 0.3});
      const double length = shadow_along({-0.8, 0, 0.5}, {0.6, 0, 0.5});
      least = std::min(least, length);
      most = std::max(most, length);
    }
    EXPECT_GT(least, 0.4);
    return most - least;
  };
  EXPECT_LT(wander(ShadowFit::stable), 0.004);
  EXPECT_GT(wander(ShadowFit::tight), 0.02);
}

TEST_F(Shadows, CascadesMeetWithoutASeamAndFadeAtTheEnd) {
  add_ground(200);
  add_box({0, 5, -50}, {200, 0.1F, 200});
  add_sun({0.1F, -1, 0.1F});
  size = {16, 1200};
  aim({0, 4, 0}, {0, 0, -9});
  renderer.edit([](RenderSettings& settings) { settings.shadows.distance = 30; });
  const Image image = draw();
  EXPECT_GT(radiance_at(image, {0, 0, -34}), 0.5F);
  EXPECT_EQ(shadow_along({0, 0, -4}, {0, 0, -27}), 23);
  float before = 0;
  for (int step = 0; step < 700; ++step) {
    const float radiance = radiance_at(image, {0, 0, -27 - step / 100.0});
    EXPECT_NEAR(radiance, before, 0.08F);
    before = radiance;
  }
}

TEST_F(Shadows, SharpnessChangesGraduallyBetweenCascades) {
  add_ground(60);
  add_box({-10, 6, 0}, {20, 0.1F, 60});
  add_sun({0, -1, 0});
  renderer.edit([](RenderSettings& settings) {
    settings.shadows = {.resolution = 128, .cascades = 2, .distance = 20, .splits = {0.25F}};
  });
  camera.set(Camera{.field_of_view = 30_deg});
  size = {640, 320};
  aim({0, 1, 0}, {0, 1, -5});
  const auto blur_at = [&](double depth) {
    return penumbra_along({-0.8, 0, -depth}, {0.8, 0, -depth});
  };
  const double sharp = blur_at(4.3);
  const double coarse = blur_at(5.3);
  EXPECT_GT(coarse, 2.5 * sharp);
  EXPECT_GT(blur_at(4.68), 1.1 * sharp);
  EXPECT_LT(blur_at(4.68), 0.9 * coarse);
}

TEST_F(Shadows, ACasterFarBehindTheCameraCastsIntoTheView) {
  add_ground();
  add_box({0, 300, 600}, {3, 3, 3});
  add_sun({0, -1, -2});
  EXPECT_TRUE(in_shadow({0, 0, 0}));
  EXPECT_FALSE(in_shadow({3, 0, 0}));
}

TEST_F(Shadows, CutOutsCastTheirShape) {
  Image stripes({2, 1}, {255, 255, 255, 255});
  stripes.at(1, 0).a = 0;
  Material leaf = material({.color_map = {.texture = texture(stripes), .filter = Filter::nearest},
                            .alpha_mode = AlphaMode::cut_out});
  add_ground();
  scene.add("leaf", Transform{.position = {0, 3, 0}}, Model{plane(2), leaf});
  for (const LightType type : {LightType::directional, LightType::point}) {
    Node light =
        scene.add("light", Transform{.position = {0, 9, 0}, .rotation = rotation_x(90_deg)},
                  Light{.type = type,
                        .intensity = type == LightType::point ? 100.0F : 2,
                        .casts_shadows = true});
    EXPECT_TRUE(in_shadow({-0.5, 0, 0}));
    EXPECT_FALSE(in_shadow({0.5, 0, 0}));
    light.remove();
  }
}

TEST_F(Shadows, SkinnedAndMorphedMeshesCastAndAreCulledAsPosed) {
  add_ground();
  add_sun({0, -1, 0});
  MeshData data = *cube();
  data.joints.assign(data.positions.size(), {0, 0, 0, 0});
  data.joint_weights.assign(data.positions.size(), {1, 0, 0, 0});
  data.morph_targets.push_back(
      {.positions = std::vector<Vec3>(data.positions.size(), {200, 0, 0})});
  Node joint = scene.add("joint", Transform{.position = {-100, 2, 0}});
  Node body = scene.add("body", Transform{.position = {0, 0, 500}},
                        Model{mesh(data), matte({1, 0, 0})}, Skin{{joint}, {Mat4(1)}});
  EXPECT_FALSE(in_shadow({0, 0, 0}));
  EXPECT_EQ(renderer.stats().models, 1);

  body.set(Morph{{0.5F}});
  EXPECT_EQ(radiance_at(draw(), {0, 0, 0}), 0);
  EXPECT_GT(pixel_at(draw(), {0, 2.5, 0}).r, pixel_at(draw(), {0, 2.5, 0}).g + 100);
  joint.translate({3, 0, 0});
  EXPECT_EQ(radiance_at(draw(), {3, 0, 0}), 0);
  EXPECT_GT(radiance_at(draw(), {0, 0, 0}), 0.5F);
}

TEST_F(Shadows, LightsAndCamerasMayPointStraightUpOrDown) {
  for (const double side : {1, -1}) {
    Node room = scene.add("room", Transform{.scale = {1, side, 1}});
    room.add("floor", Model{plane(20), matte()});
    room.add("lid", Transform{.position = {2, 3, 0}, .scale = {1, 0.1F, 1}},
             Model{cube(), matte()});
    aim({0, 9 * side, 0}, {0, 0, 0});
    for (const LightType type : {LightType::directional, LightType::spot}) {
      Node light = scene.add("light", Transform{.position = {2, 7 * side, 0}},
                             Light{.type = type,
                                   .intensity = type == LightType::spot ? 50.0F : 2,
                                   .casts_shadows = true});
      light.look_at({2, 0, 0});
      EXPECT_TRUE(in_shadow({1.8, 0, 0}));
      EXPECT_FALSE(in_shadow({0, 0, 0}));
      light.remove();
    }
    room.remove();
  }
}

TEST_F(Shadows, MirroredNodesLookLikeTheOthers) {
  Node ground = add_ground();
  Node ball = scene.add("ball", Transform{.position = {0, 1.5, 0}}, Model{sphere(1), matte()});
  add_sun({1, -1, -0.5F});
  const Image plain = draw();
  ground.edit<Transform>([](Transform& transform) { transform.scale.z = -1; });
  ball.edit<Transform>([](Transform& transform) { transform.scale.x = -1; });
  EXPECT_LE(count_different(draw(), plain, 6), 5);
}

TEST_F(Shadows, ASceneAtTheEarthsRadiusLooksAsItDoesAtTheOrigin) {
  add_ground();
  add_box({0, 0.5, 0});
  add_box({2, 0.5, 1}, {0.05F, 1, 0.05F});
  add_sun({1, -1, -0.5F});
  scene.add("lamp", Transform{.position = {1, 2, 2}}, Light{.casts_shadows = true});
  renderer.edit([](RenderSettings& settings) { settings.shadows.resolution = 2048; });
  const Image near_origin = draw();
  for (Node node : scene.root().children()) node.translate({3.7e6, 4.1e6, -3.2e6});
  EXPECT_LE(count_different(draw(), near_origin, 40), 15);  // Texels fall elsewhere on the edges.
}

TEST_F(Shadows, ModelsCanOptOutOfCastingAndReceiving) {
  Node ground = add_ground();
  Node box = add_box({0, 3, 0});
  add_sun({0, -1, 0});
  EXPECT_TRUE(in_shadow({0, 0, 0}));
  ground.edit<Model>([](Model& model) { model.receives_shadows = false; });
  EXPECT_FALSE(in_shadow({0, 0, 0}));
  ground.edit<Model>([](Model& model) { model.receives_shadows = true; });
  draw();
  box.edit<Model>([](Model& model) { model.casts_shadows = false; });
  EXPECT_GT(radiance_at(draw(), {0, 0, 0}), 0.5F);
}

TEST_F(Shadows, SeveralSunsCastEachWithItsOwnCascades) {
  add_ground();
  add_box({0, 3, 0});
  add_sun({1, -1, 0}, {.color = {1, 0, 0}, .casts_shadows = true, .cascades = 8});
  add_sun({-1, -1, 0},
          {.color = {0, 1, 0}, .casts_shadows = true, .shadow_resolution = 200, .cascades = 1});
  const Image image = draw();
  EXPECT_EQ(pixel_at(image, {3, 0, 0}).r, 0);
  EXPECT_GT(pixel_at(image, {3, 0, 0}).g, 150);
  EXPECT_GT(pixel_at(image, {-3, 0, 0}).r, 150);
  EXPECT_EQ(pixel_at(image, {-3, 0, 0}).g, 0);
  const auto maps = experimental::shadow_maps(renderer);
  ASSERT_EQ(maps.size(), 9);
  EXPECT_EQ(maps.front().resolution, 512);
  EXPECT_EQ(maps.back().resolution, 200);
}

TEST_F(Shadows, SoftOnesHardenTowardsContactAndFollowTheLightsSize) {
  add_ground();
  Node lid = add_box({-2, 3, 0}, {4, 0.01F, 4});
  Node light = scene.add("light", Transform{.position = {0, 8, 0}, .rotation = rotation_x(90_deg)});
  size = {480, 120};
  aim({0, 0.25, 1}, {0, 0, 0});  // Square on, so that the measured line stays in one row.
  const auto blur = [&](ShadowFilter filter, double height) {
    lid.edit<Transform>([&](Transform& transform) { transform.position.y = height; });
    renderer.edit([&](RenderSettings& settings) {
      settings.shadows = {.resolution = 1024, .cascades = 1, .filter = filter};
    });
    return penumbra_along({-0.7, 0, 0}, {0.7, 0, 0});
  };
  for (const LightType type : {LightType::directional, LightType::spot}) {
    const auto resize = [&](float factor) {
      light.set(Light{.type = type,
                      .intensity = type == LightType::spot ? 100.0F : 2,
                      .casts_shadows = true,
                      .radius = 0.15F * factor,
                      .angular_radius = 2_deg * factor});
    };
    resize(2);
    const double far_from_contact = blur(ShadowFilter::soft, 3);
    EXPECT_NEAR(far_from_contact, 1.37 * (type == LightType::spot ? 0.18 : 0.21), 0.07);
    EXPECT_LT(blur(ShadowFilter::soft, 0.5), far_from_contact / 3);
    EXPECT_EQ(blur(ShadowFilter::hard, 3), 0);
    EXPECT_GT(blur(ShadowFilter::filtered, 3), 0);
    resize(1);
    EXPECT_NEAR(blur(ShadowFilter::soft, 3), far_from_contact / 2, 0.04);
  }
}

TEST_F(Shadows, SplitsFollowLambdaTheDistanceOrTheUser) {
  add_ground(200);
  add_sun({1, -1, 0});
  const auto first_split = [&](ShadowSettings shadows) {
    shadows.resolution = 64;
    shadows.distance = 40;
    renderer.edit([&](RenderSettings& settings) { settings.shadows = shadows; });
    draw();
    EXPECT_EQ(experimental::shadow_maps(renderer).back().to, 40);
    return experimental::shadow_maps(renderer).front().to;
  };
  EXPECT_NEAR(first_split({.lambda = 0}), 10, 0.2);
  EXPECT_LT(first_split({.lambda = 1}), 4);
  EXPECT_FLOAT_EQ(first_split({.splits = {0.5F, 0.6F, 0.7F}}), 20);
}

TEST_F(Shadows, OrthographicCamerasGetThemToo) {
  add_ground();
  add_box({0, 3, 0});
  add_sun({1, -1, 0});
  camera.set(Camera{.projection = Projection::orthographic});
  for (const ShadowFit fit : {ShadowFit::stable, ShadowFit::tight}) {
    renderer.edit([&](RenderSettings& settings) { settings.shadows.fit = fit; });
    EXPECT_TRUE(in_shadow({3, 0, 0}));
    EXPECT_FALSE(in_shadow({-3, 0, 0}));
  }
}

TEST_F(Shadows, OrthographicOnesAreSharpOverAnyGroundFromAnywhereOnTheAxis) {
  for (int pole = -2; pole <= 2; ++pole) add_box({0, 0.9, 0.5 * pole}, {0.04F, 1.8F, 0.08F});
  add_sun({1, -1, 0});
  size = {320, 240};
  renderer.edit([](RenderSettings& settings) { settings.shadows.resolution = 1024; });
  camera.set(Camera{.projection = Projection::orthographic, .height = 4});
  for (const float side : {10.0F, 500.0F, 20'000.0F}) {
    Node ground = add_ground(side);
    for (const double distance : {6.0, 300.0, 8000.0}) {
      aim(glm::normalize(DVec3(1, 1.2, 0.4)) * distance, {0, 0, 0});
      EXPECT_NEAR(shadow_along({1, 0, -1.2}, {1, 0, 1.2}), 5 * 0.08, 0.05)
          << side << ", " << distance;
      EXPECT_LT(shadow_along({-1, 0, 1.5}, {1, 0, 1.5}), 0.01) << side << ", " << distance;
      EXPECT_LT(experimental::shadow_maps(renderer).back().texel_size, 0.011F);
    }
    ground.remove();
  }
}

TEST_F(Shadows, OrthographicOnesAreSharpOnASlopeAndUnderACloud) {
  MeshData slope = *plane(5000);
  for (Vec3& corner : slope.positions) corner.y = 0.2F * corner.z;
  scene.add("slope", Model{mesh(slope), matte()});
  add_box({0, 0.9, 0}, {0.04F, 1.8F, 0.08F});
  add_box({0, 400, 1.5}, {0.3F, 0.3F, 0.3F});
  add_sun({1, -1, 0});
  size = {320, 240};
  camera.set(Camera{.projection = Projection::orthographic, .height = 4});
  aim({0, 1000, 0}, {0, 0, 0});
  EXPECT_TRUE(in_shadow({1, 0, 0}));
  for (const auto& map : experimental::shadow_maps(renderer)) EXPECT_LT(map.texel_size, 0.022F);
}

TEST_F(Shadows, OrthographicEdgesStandStillWhileTheCameraPans) {
  add_ground(500);
  add_box({-2, 3, 0}, {2, 0.1F, 2});
  add_sun({0.3F, -1, 0.2F});
  size = {640, 480};
  renderer.edit([](RenderSettings& settings) { settings.shadows.resolution = 96; });
  camera.set(Camera{.projection = Projection::orthographic, .height = 2});
  std::vector<double> lengths;
  for (int i = 0; i < 6; ++i) {
    const DVec3 target(0.037 * i, 0, 0.5 - 0.023 * i);
    aim(target + DVec3(0, 20, 20) * (1.0 + i), target);
    lengths.push_back(shadow_along({-0.8, 0, 0.5}, {0.6, 0, 0.5}));
  }
  EXPECT_GT(std::ranges::min(lengths), 0.4);
  EXPECT_LT(std::ranges::max(lengths) - std::ranges::min(lengths), 0.005);
}

TEST_F(Shadows, WallsOfNoThicknessLeakNoLightAtTheirJoints) {
  add_ground(200);
  add_box({0, 1.25, 0}, {8, 3.5F, 8}, material({.roughness = 1, .double_sided = true}));
  camera.set(Camera{.field_of_view = 70_deg});
  size = {320, 180};
  renderer.edit([](RenderSettings& settings) { settings.shadows.resolution = 1024; });
  const Image black(size, {0, 0, 0, 255});
  for (const Vec3 direction : {Vec3(-0.6F, -0.7F, -0.3F), Vec3(0.8F, -0.3F, -0.5F)}) {
    for (const LightType type : {LightType::directional, LightType::point}) {
      Node light = scene.add("light", Transform{direction * -15.0F, rotation_towards(direction)},
                             Light{.type = type,
                                   .intensity = type == LightType::point ? 600.0F : 3,
                                   .casts_shadows = true});
      for (const double side : {-1, 1}) {
        aim({3 * side, 1.6, 3.5}, {0, 1.5, 0});
        EXPECT_LE(count_different(draw(), black, 8), 30) << direction.x << ", " << side;
      }
      light.remove();
    }
  }
}

TEST_F(Shadows, ThinCutOutsKeepTheirCoverageFarAwayAndInTheirShadows) {
  Image wire({256, 256}, {255, 255, 255, 0});
  for (int i = 0; i < 256 * 256; i += 4) wire.pixels[i].a = 255;
  const Material mesh_fence = material({.color = {1, 1, 1},
                                        .color_map = {.texture = texture(wire), .scale = {4, 4}},
                                        .alpha_mode = AlphaMode::cut_out,
                                        .unlit = true});
  scene.add("fence", Transform{.position = {0, 30, 0}}, Model{plane(8), mesh_fence});
  for (const double height : {9, 20}) {
    aim({0, 30 + height, 0}, {0, 0, 0});
    const double side = glm::distance(project({-4, 30, 0}), project({4, 30, 0}));
    EXPECT_NEAR(count_different(draw(), Image(size, {0, 0, 0, 255})) / (side * side), 0.25, 0.03);
  }
  add_ground();
  add_sun({0, -1, 0});
  aim({0, 8, 8}, {0, 0, 0});
  EXPECT_NEAR(shadow_along({-3, 0, -3}, {3, 0, 3}) / std::sqrt(72), 0.25, 0.06);
}

}  // namespace
}  // namespace gnomon
