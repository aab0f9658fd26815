// Meshes and materials: how they look, and what drawing them takes.

#include <algorithm>
#include <random>

#include "gnomon/scene/outline.hpp"

#include "support/allocations.hpp"
#include "support/stage_fixture.hpp"

namespace gnomon {
namespace {

using test::count_different;
using test::difference;
using test::matte;

Texture one_texel(Rgba8 texel) { return texture(Image({1, 1}, texel)); }

class Models : public test::StageFixture {
 protected:
  Models() { aim({0, 0, 3}, {0, 0, 0}); }

  /// A square two metres wide that faces the camera.
  Node add_card(const MaterialData& look, const Mesh& shape = plane(2)) {
    return scene.add("card", Transform{.rotation = rotation_x(90_deg)},
                     Model{shape, material(look)});
  }
  /// What both pipelines show at a point.
  Rgba8 seen_at(DVec3 point) {
    const Rgba8 deferred = pixel_at(draw(), point);
    EXPECT_LE(difference(deferred, pixel_at(draw_forward(), point)), 2);
    return deferred;
  }
};

TEST_F(Models, EqualMeshesAreInstancedAndUnseenOnesCulled) {
  for (int i = 0; i < 100; ++i) {
    add_box({0.01 * i, 0, -5}, {1, 1, 1}, matte({0.01F * i, 0.5F, 0.5F}));
    add_box({0.01 * i, 0, 50});
  }
  draw();
  EXPECT_EQ(renderer.stats().models, 100);
  EXPECT_EQ(renderer.stats().triangles, 1200);
  EXPECT_EQ(renderer.stats().draw_calls, 2);  // The boxes and the lighting.

  add_sun({0, -1, 0}, {.casts_shadows = true, .cascades = 1});
  draw();
  EXPECT_EQ(renderer.stats().draw_calls, 3);
}

TEST_F(Models, GpuCopiesFollowEditsAndGoWithTheirLastHandle) {
  draw();
  const RenderStats empty = renderer.stats();
  Texture picture = one_texel({255, 0, 0, 255});
  Mesh shape = plane(2);
  Node card = add_card({.color = {1, 1, 1}, .color_map = {picture}, .unlit = true}, shape);
  EXPECT_EQ(seen_at({0.8, 0, 0}), (Rgba8{255, 0, 0, 255}));
  picture.set({Image({300, 300}, {0, 0, 255, 255})});
  EXPECT_EQ(seen_at({0.8, 0, 0}), (Rgba8{0, 0, 255, 255}));
  shape.set(*plane(1));
  EXPECT_EQ(seen_at({0.8, 0, 0}), (Rgba8{0, 0, 0, 255}));

  draw();
  const std::size_t with_card = renderer.stats().gpu_bytes;
  card.remove();
  picture = {};
  draw();
  EXPECT_LT(renderer.stats().gpu_bytes, with_card - 300 * 300 * 4);
  EXPECT_EQ(renderer.stats().models, empty.models);
}

TEST_F(Models, UploadsCanBeSpreadOverFrames) {
  for (int i = 0; i < 5; ++i) add_card({}, sphere(0.1F * (i + 1)));
  renderer.set_upload_limit(1000);
  for (int frame = 1; frame <= 5; ++frame) {
    draw();
    EXPECT_EQ(renderer.stats().models, frame);
    EXPECT_EQ(renderer.stats().models_waiting, 5 - frame);
  }
}

TEST_F(Models, OneRendererCanDrawSeveralScenes) {
  add_card({.color = {1, 0, 0}, .unlit = true});
  const Image first = draw();
  Scene other;
  const Node other_camera = other.add("camera", Camera{});
  renderer.draw(other, other_camera, renderer.offscreen(size));
  EXPECT_EQ(renderer.stats().models, 0);
  EXPECT_EQ(count_different(draw(), first), 0);
  EXPECT_TRUE(
      test::throws_error([&] { renderer.draw(scene, scene.at("card"), renderer.offscreen(size)); },
                         {"card", "Camera"}));
}

TEST_F(Models, TexturesAreUprightSrgbAndTransformed) {
  Image corners({2, 2}, {0, 0, 0, 255});
  corners.at(0, 0) = {200, 100, 50, 255};
  TextureMap map{.texture = texture(corners), .filter = Filter::nearest};
  Node card = add_card({.color = {1, 1, 1}, .color_map = map, .unlit = true});
  EXPECT_LE(difference(seen_at({-0.5, 0.5, 0}), corners.at(0, 0)), 1);
  EXPECT_EQ(seen_at({-0.5, -0.5, 0}).r, 0);

  map.offset = {0.5F, 0};
  card.set(Model{plane(2), material({.color = {1, 1, 1}, .color_map = map, .unlit = true})});
  EXPECT_GT(seen_at({0.5, 0.5, 0}).r, 190);
  map.wrap_u = Wrap::clamp;
  card.set(Model{plane(2), material({.color = {1, 1, 1}, .color_map = map, .unlit = true})});
  EXPECT_EQ(seen_at({0.5, 0.5, 0}).r, 0);
}

TEST_F(Models, VertexColoursMultiplyAndMissingNormalsAreFlat) {
  add_sun({0, 0, -1}, {.intensity = 3});
  scene.add("triangle", Model{mesh({.positions = {{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}},
                                    .colors = std::vector<Color>(3, {0, 1, 0.5F})}),
                              matte({1, 0.5F, 1})});
  const Color seen = to_color(seen_at({0, 0, 0}));
  EXPECT_LT(seen.r, 0.02F);
  EXPECT_NEAR(seen.g, 0.47F, 0.02F);
  EXPECT_NEAR(seen.b, 0.47F, 0.02F);
}

TEST_F(Models, NormalMapsTiltTheSameWayWithAndWithoutTangents) {
  MeshData with_tangents = *plane(2);
  with_tangents.tangents.assign(4, {1, 0, 0, 1});
  Node sun = add_sun({0, 0, -1}, {.intensity = 2});
  for (const Mesh& shape : {plane(2), mesh(with_tangents)}) {
    // Leans right and up.
    Node card = add_card({.roughness = 1, .normal_map = {one_texel({191, 191, 218, 255})}}, shape);
    const auto lit_from = [&](Vec3 source) {
      sun.set(Transform{.rotation = rotation_towards(-source)});
      return seen_at({0, 0, 0}).g;
    };
    EXPECT_GT(lit_from({1, 0, 1}), lit_from({-1, 0, 1}) + 60);
    EXPECT_GT(lit_from({0, 1, 1}), lit_from({0, -1, 1}) + 60);
    card.remove();
  }
}

TEST_F(Models, OcclusionDarkensAmbientLightOnly) {
  add_card({.occlusion_map = {one_texel({0, 255, 255, 255})}});
  add_sun({0, 0, -1}, {.intensity = 2});
  const Rgba8 direct = seen_at({0, 0, 0});
  EXPECT_GT(direct.g, 150);
  renderer.edit([](RenderSettings& settings) { settings.environment.intensity = 1; });
  EXPECT_EQ(seen_at({0, 0, 0}), direct);
}

TEST_F(Models, EmissionNeedsNoLightAndMetalHasNoDiffuse) {
  add_sun({0, -1, -1}, {.intensity = 2});
  Node card = add_card({.color = {0, 0, 0},
                        .emissive = {0.1F, 0.2F, 0},
                        .emissive_strength = 2,
                        .emissive_map = {one_texel({255, 188, 255, 255})}});
  EXPECT_NEAR(to_color(seen_at({0, 0, 0})).r, 0.2F, 0.02F);
  EXPECT_NEAR(to_color(seen_at({0, 0, 0})).g, 0.2F, 0.02F);
  card.remove();

  card = add_card(
      {.metallic = 1, .roughness = 1, .metallic_roughness_map = {one_texel({0, 20, 255, 255})}});
  EXPECT_LT(seen_at({0, 0, 0}).g, 10);
  card.remove();
  add_card({.metallic = 1, .roughness = 1, .metallic_roughness_map = {one_texel({0, 20, 0, 255})}});
  EXPECT_GT(seen_at({0, 0, 0}).g, 140);
}

TEST_F(Models, BackFacesShowOnlyWhenDoubleSidedAndAreThenLit) {
  Node card = add_card({});
  const Rgba8 front = seen_at({0, 0, 0});
  card.rotate(rotation_y(180_deg));
  EXPECT_EQ(seen_at({0, 0, 0}).g, 0);
  card.edit<Model>([](Model& model) { model.material = material({.double_sided = true}); });
  EXPECT_EQ(seen_at({0, 0, 0}), front);
}

TEST_F(Models, CutOutsLeaveHoles) {
  Node card = add_card({.color = {1, 1, 1, 0.4F}, .alpha_mode = AlphaMode::cut_out, .unlit = true});
  EXPECT_EQ(seen_at({0, 0, 0}).g, 0);
  Material look = card.get<Model>().material;
  look.edit([](MaterialData& data) { data.alpha_cutoff = 0.3F; });
  EXPECT_EQ(seen_at({0, 0, 0}).g, 255);
}

TEST_F(Models, TransparentOnesAreSortedLitAndShadowed) {
  const auto add_glass = [&](Color color, double z) {
    Node glass =
        add_card({.color = color.with_alpha(0.4F), .roughness = 1, .alpha_mode = AlphaMode::blend});
    glass.translate({0, 0, z});
    glass.edit<Model>([](Model& model) { model.casts_shadows = false; });  // Forward has none.
    return glass;
  };
  add_card({.color = {0, 0, 0}, .unlit = true}).translate({0, 0, -1});
  Node red = add_glass({1, 0, 0}, 0.1);
  add_glass({0, 1, 0}, 0);
  add_sun({0, -1, -1}, {.intensity = 4, .casts_shadows = true});
  EXPECT_GT(seen_at({0, 0, 0}).r, seen_at({0, 0, 0}).g + 20);
  red.translate({0, 0, -0.2});
  EXPECT_GT(seen_at({0, 0, 0}).g, seen_at({0, 0, 0}).r + 20);

  add_box({0, 5, 5});
  EXPECT_EQ(pixel_at(draw(), {0, 0, 0}), (Rgba8{0, 0, 0, 255}));
}

TEST_F(Models, LinesAndPointsAreDrawn) {
  const Material yellow = material({.color = {1, 1, 0}});
  const std::vector<Vec3> ends{{-1, 0.01F, 0}, {1, 0.01F, 0}};
  Node node =
      scene.add("marks", Model{mesh({.positions = ends, .topology = Topology::lines}), yellow});
  EXPECT_EQ(seen_at({0, 0.01, 0}), (Rgba8{255, 255, 0, 255}));
  node.set(Model{mesh({.positions = ends, .topology = Topology::points}), yellow});
  EXPECT_EQ(count_different(draw(), Image(size, {0, 0, 0, 255})), 2);
}

TEST_F(Models, DegenerateOnesAreHarmless) {
  add_sun({0, -1, -1});
  add_card({});
  const Image before = draw();
  scene.add("no mesh", Model{});
  scene.add("no vertices", Model{mesh({})});
  add_box({0, 0, 0}, {0, 0, 0});
  add_box({1e30, 0, 0});
  EXPECT_EQ(count_different(draw(), before), 0);
}

class LargeScenes : public test::StageFixture {};

TEST_F(LargeScenes, AreCulledAlikeWhateverTheirHistory) {
  std::minstd_rand random;
  const auto anywhere = [&] { return DVec3(random() % 800, 400, random() % 800) / 8.0 - 50.0; };
  std::vector<Node> boxes;
  for (int round = 0; round < 6; ++round) {
    for (int i = 0; i < 900; ++i) boxes.push_back(add_box(anywhere(), Vec3(0.4F)));
    std::ranges::shuffle(boxes, random);
    for (int i = 0; i < 100 * round; ++i) {
      boxes[i].set(Transform{anywhere()});
      boxes.back().remove();
      boxes.pop_back();
    }
    const Image image = draw();
    Renderer fresh(context.loader(), renderer.settings());
    EXPECT_EQ(test::count_different(image, draw_with(fresh)), 0);
    EXPECT_EQ(renderer.stats().models, fresh.stats().models);
    const auto centers_in_view = std::ranges::count_if(boxes, [&](Node box) {
      const DVec3 center = box.world().position;
      const Vec2 at = project(center);
      return center.z < 16 && at == glm::clamp(at, Vec2(0), Vec2(size.width, size.height));
    });
    EXPECT_GE(renderer.stats().models, centers_in_view);
    EXPECT_LT(renderer.stats().models, 2 * centers_in_view);
  }
}

class SteadyFrames : public test::StageFixture {};

TEST_F(SteadyFrames, AllocateNothing) {
  renderer.set_settings({.environment = {.visible = true}, .shadows = {.resolution = 256}});
  add_ground();
  add_sun({1, -2, 1});
  add_box({2, 1, 0}, Vec3(1), material({.color = {1, 1, 1, 0.5F}, .alpha_mode = AlphaMode::blend}));
  Node box = add_box({0, 1, 0});
  box.set(Outline{});
  Node lamp = box.add("lamp", Transform{{2, 1, 0}}, Light{.range = 6, .casts_shadows = true});
  const auto one_turn = [&] {
    for (int step = 0; step < 8; ++step) {
      box.rotate(rotation_y(45_deg));
      lamp.edit<Light>([&](Light& light) { light.intensity = 1.0F + step; });
      scene.update(10ms);
      renderer.draw(scene, camera, renderer.offscreen(size));
    }
  };
  for (int turn = 0; turn < 8; ++turn) one_turn();
  EXPECT_EQ(test::allocations_in(one_turn), 0U);
}

}  // namespace
}  // namespace gnomon
