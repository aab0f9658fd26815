// Layers, picking, outlines, levels of detail, viewports and render textures.

#include <random>

#include "gnomon/io/levels_of_detail.hpp"
#include "gnomon/overlay/overlay.hpp"
#include "gnomon/scene/deformation.hpp"
#include "gnomon/scene/item_sets.hpp"
#include "gnomon/scene/layers.hpp"
#include "gnomon/scene/outline.hpp"
#include "gnomon/scene/projection.hpp"
#include "gnomon/scene/queries.hpp"

#include "support/stage_fixture.hpp"

namespace gnomon::test {
namespace {

constexpr Rgba8 black{0, 0, 0, 255};
constexpr Rgba8 red{255, 0, 0, 255};
constexpr Rgba8 green{0, 255, 0, 255};
constexpr Rgba8 blue{0, 0, 255, 255};

Material flat(Rgba8 color) { return material({.color = to_color(color), .unlit = true}); }

Image part_of(const Image& image, glm::ivec2 corner, Size size) {
  Image part(size);
  for (int y = 0; y < size.height; ++y) {
    std::copy_n(&image.at(corner.x, corner.y + y), size.width, &part.at(0, y));
  }
  return part;
}

/// Seen head on, with ten pixels to the metre and the origin at pixel (80, 60).
class Views : public StageFixture {
 protected:
  Views() {
    aim({0, 0, 10}, {0, 0, 0});
    camera.set(Camera{.projection = Projection::orthographic, .height = 12});
  }

  Node add_square(DVec3 center, Rgba8 color) { return add_box(center, {2, 2, 2}, flat(color)); }
  std::optional<Pick> pick(Vec2 pixel, float radius = 0) {
    std::optional<Pick> found =
        renderer.pick(scene, camera, renderer.offscreen(size), pixel, radius);
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    return found;
  }
  Node node_at(Vec2 pixel, float radius = 0) { return pick(pixel, radius).value_or(Pick()).node; }
  std::optional<std::size_t> item_at(Vec2 pixel) { return pick(pixel).value_or(Pick()).index; }
  void show_layers(std::uint32_t mask) {
    camera.edit<Camera>([&](Camera& lens) { lens.layers = mask; });
  }
  Mesh detailed_ball() const {
    Mesh ball = sphere(1, 96);
    ball.edit(add_levels_of_detail);
    return ball;
  }
};

TEST_F(Views, ACameraDrawsAndPicksItsOwnLayers) {
  add_square({-4, 0, 0}, red);
  Node group = scene.add("group", Layers{2}, Points({.positions = {{0, 3, 0}}}));
  Node inherits = add_square({0, 0, 0}, green);
  inherits.set_parent(group);
  inherits.add("own", Transform{.position = {2, 0, 0}}, Model{cube(), flat(blue)}, Layers{5});
  const auto shown = [&](std::uint32_t mask) {
    show_layers(mask);
    const Image image = draw();
    return std::array{image.at(40, 60), image.at(80, 60), image.at(120, 60), image.at(80, 30)};
  };
  const Rgba8 white{255, 255, 255, 255};
  EXPECT_EQ(shown(~0U), (std::array{red, green, blue, white}));
  EXPECT_EQ(shown(1), (std::array{red, black, blue, black}));
  EXPECT_EQ(shown(2), (std::array{black, green, black, white}));
  EXPECT_EQ(layers_of(inherits), 2);
  EXPECT_EQ(node_at({80, 60}), inherits);
  EXPECT_FALSE(pick({40, 60}));
  inherits.set_parent(scene.root());
  EXPECT_EQ(shown(2)[1], black);
}

TEST_F(Views, WhatIsInAnotherLayerStillCastsItsShadow) {
  aim({0, 8, 8}, {0, 0, 0});
  add_ground();
  add_sun({0, -1, 0});
  add_box({0, 3, 0}).set(Layers{2});
  show_layers(1);
  const Image image = draw();
  EXPECT_EQ(renderer.stats().models, 1);
  EXPECT_EQ(radiance_at(image, {0, 0, 0}), 0);
}

TEST_F(Views, PickingFindsTheNearestSurfaceAndItsPlace) {
  const Node behind = add_square({1, 1, -5}, red);
  Node front = add_square({0, 0, 0}, green);
  const Pick hit = pick({85.2F, 55.9F}).value();
  EXPECT_EQ(hit.node, front);
  EXPECT_FALSE(hit.index);
  EXPECT_LT(glm::distance(hit.position, DVec3(0.55, 0.45, 1)), 1e-4);
  EXPECT_EQ(node_at({95, 45}), behind);
  EXPECT_FALSE(pick({66, 60}, 3));
  EXPECT_EQ(node_at({66, 60}, 4), front);
  for (const float outside : {-1.0F, 160.0F, NAN}) EXPECT_FALSE(pick({outside, 60}, 64));
  EXPECT_TRUE(throws_error([&] { pick({0, 0}, 65); }, {"radius", "64"}));
  front.remove();
  EXPECT_EQ(node_at({85, 55}), behind);
}

TEST_F(Views, PickingSeesThroughHolesAndNotThroughGlass) {
  const Node wall = add_square({0, 0, -5}, red);
  Material pane = material({.color = {1, 1, 1, 0.3F}, .alpha_mode = AlphaMode::blend});
  const Node window = add_box({0, 0, 0}, {1, 1, 1}, pane);
  EXPECT_EQ(node_at({80, 60}), window);
  pane.edit([](MaterialData& data) { data.alpha_mode = AlphaMode::cut_out; });
  EXPECT_EQ(node_at({80, 60}), wall);
}

TEST_F(Views, PickingAndOutlinesFollowSkinsAndCustomShaders) {
  Mesh skinned = cube(2);
  skinned.edit([](MeshData& mesh) {
    mesh.joints.resize(mesh.positions.size());
    mesh.joint_weights.resize(mesh.positions.size(), {1, 0, 0, 0});
  });
  const Node joint = scene.add("joint", Transform{.position = {-4, 0, 0}});
  const Node bent = scene.add("bent", Model{skinned}, Skin{{joint}, {Mat4(1)}});
  const Shader slide = shader(
      "void displace(inout Vertex v) { v.position.x += 4.0; }\n"
      "void surface(inout Surface s) { if (s.world_position.y < 0.0) discard; }");
  const Node slid =
      scene.add("slid", Model{cube(2), material({.shading = {slide}, .max_displacement = 4})});
  scene.root().set(Outline{to_color(blue), 2});
  EXPECT_EQ(node_at({40, 60}), bent);
  EXPECT_FALSE(pick({80, 60}));
  EXPECT_EQ(node_at({120, 55}), slid);
  EXPECT_FALSE(pick({120, 65}));
  const Image image = draw();
  EXPECT_EQ(image.at(51, 60), blue);
  EXPECT_EQ(image.at(120, 61), blue);
}

TEST_F(Views, PickingNamesPointsLinesAndInstances) {
  Node dots = scene.add(
      "dots", Points({.keys = {5, 6}, .positions = {{-4, 0, 0}, {-2, 0, 0}}, .sizes = {4, 20}}));
  scene.add("rods", Lines({.starts = {{0, 0, 0}, {1, 0, 0}}, .ends = {{0, 3, 0}, {1, 3, 0}}}));
  const Node boxes =
      scene.add("boxes", Instances({cube()}, {.positions = {{3, 0, 0}, {5, 0, 0}, {7, 0, 0}}}));
  EXPECT_EQ(item_at({40, 60}), 0);
  EXPECT_EQ(item_at({68, 60}), 1);
  EXPECT_FALSE(pick({68, 68})) << "a dot is round";
  EXPECT_EQ(item_at({90, 45}), 1);
  EXPECT_EQ(item_at({150, 60}), 2);
  EXPECT_EQ(node_at({150, 60}), boxes);

  // The first leaves, and the second is picked on its way.
  dots.edit<Points>([](Points& points) {
    points.set({.keys = {6}, .positions = {{-2, -4, 0}}}, Tween{1s, ease::linear});
  });
  scene.update(0.5s);
  EXPECT_FALSE(pick({40, 60}));
  EXPECT_EQ(item_at({60, 80}), 0);
  dots.edit<Points>([](Points& points) { points.set_visible(false, 1s); });
  EXPECT_FALSE(pick({60, 80}));
}

/// Nested, turned, stretched and mirrored shapes, and a set of instances, within 5 m of `top`.
void scatter_shapes(Node top, std::mt19937& random) {
  std::uniform_real_distribution<float> either_way(-1, 1);
  const auto any = [&] { return Vec3{either_way(random), either_way(random), either_way(random)}; };
  const std::array meshes{cube(), sphere(0.5F, 8), torus(0.5F, 0.2F, 8), cone(0.5F, 1, 6), plane()};
  InstanceData copies;
  Node last = top;
  for (int i = 0; i < 30; ++i) {
    const bool nested = i % 5 == 4;
    const Vec3 scale = (any() + 1.5F) * (i % 7 == 0 ? -1.0F : 1.0F);
    last =
        (nested ? last : top)
            .add("shape", Transform{any() * (nested ? 1.0F : 4.0F), rotation_towards(any()), scale},
                 Model{meshes.at(random() % meshes.size())});
    copies.positions.push_back(any() * 4.0F);
    copies.rotations.push_back(rotation_towards(any()));
  }
  top.add("copies", Instances({cube()}, copies));
}

TEST_F(Views, PickingAgreesWithRayCastingOnRandomScenes) {
  int hits = 0;
  int edges = 0;
  for (int seed = 0; seed < 8; ++seed) {
    std::mt19937 random(seed);
    const DVec3 middle(seed < 4 ? 0 : 6.4e6);
    Node top = scene.add("top", Transform{.position = middle});
    scatter_shapes(top, random);
    camera.set(
        Camera{.projection = seed % 2 == 0 ? Projection::perspective : Projection::orthographic,
               .viewport = {seed % 3 == 0 ? 0.25F : 0, 0, 0.75F, 1}});
    aim(middle + DVec3(seed - 4, 3, 9), middle);
    const auto cast = [&](Vec2 pixel) {
      const Ray ray = ray_through(camera, pixel, {160, 120});
      return ray_cast(scene, ray, {.back_faces = false}).value_or(RayHit());
    };
    for (int sample = 0; sample < 100; ++sample) {
      const Vec2 pixel = Vec2{40 + random() % 80, random() % 120} + 0.5F;
      const Pick picked = pick(pixel).value_or(Pick());
      const auto agrees = [&](const RayHit& hit) {
        return hit.node == picked.node && hit.index == picked.index;
      };
      if (const RayHit hit = cast(pixel); agrees(hit)) {
        EXPECT_LT(glm::distance(hit.position, picked.position), 0.02) << "seed " << seed;
        hits += hit.node ? 1 : 0;
        continue;
      }
      // Rasterizers snap corners to a grid, which may be as coarse as a sixteenth of a pixel.
      const std::array<Vec2, 4> steps{{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};
      EXPECT_TRUE(
          std::ranges::any_of(steps, [&](Vec2 step) { return agrees(cast(pixel + step / 16.0F)); }))
          << "seed " << seed << ", pixel " << pixel.x << ", " << pixel.y;
      ++edges;
    }
    top.remove();
  }
  EXPECT_GT(hits, 300);
  EXPECT_LT(edges, 8);
}

TEST_F(Views, PickingLeavesNoStaleShadow) {
  aim({0, 8, 8}, {0, 0, 0});
  add_ground();
  add_sun({0, -1, 0});
  Node box = add_box({-2, 1, 0});
  draw();
  box.translate({4, 0, 0});
  pick({80, 60});
  Renderer fresh(context.loader(), renderer.settings());
  EXPECT_EQ(count_different(draw(), draw_with(fresh)), 0);
}

TEST_F(Views, AnOutlineHasItsWidthAndShowsThroughWhatHidesIt) {
  Node group = scene.add("group", Outline{to_color(blue), 3});
  add_square({0, 0, 0}, red).set_parent(group);
  add_square({-1, 0, 0}, red).set_parent(group);
  add_square({1.5, 1, 5}, green);
  const Image image = draw();
  EXPECT_EQ(image.at(89, 68), red);
  EXPECT_EQ(image.at(90, 68), blue);
  EXPECT_EQ(image.at(92, 68), blue);
  EXPECT_EQ(image.at(93, 68), black);
  EXPECT_EQ(image.at(91, 55), blue);
  EXPECT_EQ(image.at(69, 60), red) << "there is one line around both";
  EXPECT_EQ(image.at(92, 72), black) << "corners are round";
  EXPECT_EQ(count_different(image, draw_forward()), 0);
  const Image smooth = draw_if([](RenderSettings& s) { s.anti_aliasing = AntiAliasing::ssaa; });
  EXPECT_EQ(smooth.at(92, 68), blue);
  EXPECT_EQ(smooth.at(93, 68), black);
  EXPECT_TRUE(throws_error([&] { group.set(Outline{.width = 33}); }, {"Outline.width"}));
}

TEST_F(Views, PointsOutlinesAndPicksAreInLogicalPixels) {
  const Node square = add_square({0, 0, 0}, red);
  square.set(Outline{.color = to_color(green), .width = 3});
  scene.add("dot", Points({.positions = {{5, 0, 0}}, .sizes = {8}, .colors = {to_color(blue)}}));
  Target dense = renderer.offscreen(size);
  dense.scale = 2;
  for (const AntiAliasing method : {AntiAliasing::none, AntiAliasing::ssaa}) {
    renderer.edit([&](RenderSettings& settings) { settings.anti_aliasing = method; });
    renderer.draw(scene, camera, dense);
    const Image picture = renderer.read(dense);
    EXPECT_EQ(picture.at(95, 60), green);
    EXPECT_NE(picture.at(97, 60), green);
    EXPECT_EQ(picture.at(136, 60), blue);
    EXPECT_NE(picture.at(139, 60), blue);
  }
  EXPECT_EQ(renderer.pick(scene, camera, dense, {40, 30})->node, square);
}

TEST_F(Views, OutlinesDifferAndCostNothingOnceGone) {
  Node left = add_square({-4, 0, 0}, red);
  Node dot = scene.add("dot", Points({.positions = {{4, 0, 0}}, .sizes = {20}}));
  draw();
  const RenderStats plain = renderer.stats();
  left.set(Outline{to_color(blue), 2});
  dot.set(Outline{to_color(green), 6});
  const Image image = draw();
  EXPECT_EQ(image.at(51, 60), blue);
  EXPECT_EQ(image.at(134, 60), green);
  left.erase<Outline>();
  dot.erase<Outline>();
  draw();
  EXPECT_EQ(renderer.stats().draw_calls, plain.draw_calls);
  EXPECT_LT(renderer.stats().gpu_bytes, plain.gpu_bytes + size.area());
}

TEST_F(Views, LevelsOfDetailGetCoarserAndStateTheirError) {
  const Mesh ball = detailed_ball();
  ASSERT_GE(ball->levels.size(), 3);
  std::size_t before = ball->indices.size();
  for (const DetailLevel& level : ball->levels) {
    EXPECT_LT(level.indices.size(), std::exchange(before, level.indices.size()));
    EXPECT_GT(level.error, 0);
  }
  Mesh box = cube();
  box.edit(add_levels_of_detail);
  EXPECT_TRUE(box->levels.empty());
  EXPECT_TRUE(throws_error([&] { box.edit([](MeshData& m) {
                                   m.levels = {{{0, 1, 99}}};
                                 }); },
                           {"DetailLevel.indices[2]"}));
}

TEST_F(Views, AFarModelIsDrawnWithFewerTrianglesAndLooksTheSame) {
  camera.set(Camera{});
  const Mesh ball = detailed_ball();
  Node node = scene.add("ball", Model{ball, flat(red)});
  const auto triangles = [&](double distance, float scale) {
    node.set(Transform{.position = {0, 0, 10 - distance}, .scale = Vec3(scale)});
    const Image full = draw_if([](RenderSettings& s) { s.detail_tolerance = 0; });
    EXPECT_GE(renderer.stats().triangles, ball->indices.size() / 3);
    const double rim = 2 * 3.15 * 129 * scale / distance;  // Pixels.
    EXPECT_LT(count_different(full, draw()), rim);
    return renderer.stats().triangles;
  };
  EXPECT_LT(triangles(30, 1) * 2, triangles(3, 1));
  EXPECT_EQ(triangles(30, 10), triangles(3, 1));
}

TEST_F(Views, ShadowsFollowTheLevelOfDetail) {
  camera.set(Camera{});
  add_ground();
  scene.add("lamp", Transform{.position = {0, 5, 0}},
            Light{.intensity = 40, .casts_shadows = true});
  const Model ball{detailed_ball(), matte()};
  for (const double x : {-2, 2}) scene.add("ball", Transform{.position = {x, 2, 3 * x}}, ball);
  aim({0, 50, 50}, {0, 0, 0});
  draw();
  aim({3, 5, 9}, {0, 0, 0});
  Renderer fresh(context.loader(), renderer.settings());
  EXPECT_EQ(count_different(draw(), draw_with(fresh)), 0);
}

TEST_F(Views, EachCameraFillsItsViewportAsItWouldAWholeTarget) {
  add_ground();
  add_sun({1, -2, 0});
  const Node box = add_box({0, 1, 0});
  aim({0, 3, 5}, {0, 1, 0});
  Node map = scene.add("map", Transform{{0, 9, 0}, rotation_x(-90_deg)}, Camera{});
  const Image large = draw();
  const Target small_target = renderer.offscreen({40, 30});
  renderer.draw(scene, map, small_target);
  const Image small = renderer.read(small_target);

  map.edit<Camera>([](Camera& lens) { lens.viewport = {0.75F, 0, 0.25F, 0.25F}; });
  const Target target = renderer.offscreen(size);
  for (const Node eye : {camera, map}) renderer.draw(scene, eye, target);
  const Image both = renderer.read(target);
  EXPECT_EQ(count_different(part_of(both, {120, 0}, {40, 30}), small), 0);
  EXPECT_EQ(count_different(part_of(both, {0, 30}, {160, 90}), part_of(large, {0, 30}, {160, 90})),
            0);

  EXPECT_LT(glm::distance(to_screen(map, {0, 1, 0}, {160, 120})->pixel, Vec2(140, 15)), 1e-3);
  EXPECT_EQ(renderer.pick(scene, map, target, {140, 15})->node, box);
  EXPECT_FALSE(renderer.pick(scene, map, target, {80, 60}));
  EXPECT_TRUE(throws_error([&] { map.set(Camera{.viewport = {0.5F, 0, 1, 1}}); }, {"viewport"}));
}

TEST_F(Views, CamerasThatTakeTurnsKeepTheirBuffers) {
  add_square({0, 0, 0}, red);
  Node inset = scene.add("inset", Camera{.viewport = {0, 0, 0.5F, 0.5F}});
  const Target target = renderer.offscreen(size);
  const auto bytes_after = [&](Node eye) {
    renderer.draw(scene, eye, target);
    return renderer.stats().gpu_bytes;
  };
  const std::size_t alone = bytes_after(camera);
  const std::size_t with_inset = bytes_after(inset);
  EXPECT_GT(with_inset, alone);
  EXPECT_EQ(bytes_after(camera), with_inset);
  for (int frame = 0; frame < 240; ++frame) bytes_after(camera);
  EXPECT_EQ(bytes_after(camera), alone);
}

TEST_F(Views, ARenderTextureShowsUprightInMaterialsAndOverlays) {
  Scene studio;
  Node top = studio.add("top", Transform{.position = {0, 5, -9}}, Model{cube(10), flat(red)});
  const Node lens = studio.add("lens", Camera{.projection = Projection::orthographic});
  const RenderTexture screen({32, 32});
  scene.add("monitor", Transform{.rotation = rotation_x(90_deg)},
            Model{plane(4), material({.color = {1, 1, 1},
                                      .color_map = {texture(screen.pixel_source())},
                                      .unlit = true})});
  Overlay overlay;
  overlay.set_view({size});
  overlay.add(Picture(screen.pixel_source(), screen.size()));
  const auto shown = [&] {
    renderer.draw(studio, lens, renderer.target(screen));
    const Target target = renderer.offscreen(size);
    renderer.draw(scene, camera, target);
    renderer.draw(overlay.draw_list(), target);
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    const Image image = renderer.read(target);
    return std::array{image.at(80, 50), image.at(80, 70), image.at(16, 8), image.at(16, 24)};
  };
  EXPECT_EQ(shown(), (std::array{red, black, red, black}));
  top.set(Model{cube(10), flat(green)});
  EXPECT_EQ(shown(), (std::array{green, black, green, black}));
  EXPECT_EQ(renderer.read(renderer.target(screen)).at(16, 8), green);
}

TEST_F(Views, ARenderTextureMayShowItselfAndGoesWithItsLastUser) {
  draw();
  const std::size_t bytes = renderer.stats().gpu_bytes;
  {
    const RenderTexture mirror(size);
    Node wall =
        add_box({0, 0, 0}, {9, 9, 1}, material({.color_map = {texture(mirror.pixel_source())}}));
    for (int frame = 0; frame < 3; ++frame) renderer.draw(scene, camera, renderer.target(mirror));
    wall.remove();
  }
  for (int frame = 0; frame < 3; ++frame) draw();
  EXPECT_LT(renderer.stats().gpu_bytes, bytes + size.area());
  EXPECT_TRUE(throws_error([] { RenderTexture({0, 4}); }, {"width"}));
}

}  // namespace
}  // namespace gnomon::test
