// What a large scene takes: draw calls, uploads, and the triangles that others hide.

#include "gnomon/scene/clipping.hpp"
#include "gnomon/scene/item_sets.hpp"
#include "gnomon/scene/layers.hpp"
#include "gnomon/scene/outline.hpp"

#include "draw_audit.hpp"
#include "support/dice.hpp"
#include "support/stage_fixture.hpp"

namespace gnomon {
namespace {

using test::count_different;
using test::matte;

class Batching : public test::StageFixture {
 protected:
  Batching() { aim({0, 25, 30}, {0, 0, 0}); }

  /// No two are equal, and their sizes vary.
  Mesh odd_mesh() { return sphere(dice.between(0.3F, 0.8F), 3 + dice.below(4)); }
  Node add_somewhere(const Mesh& shape, const Material& look) {
    const float mirror = dice.below(8) == 0 ? -1 : 1;
    return scene.add("thing",
                     Transform{dice.point(1) * Vec3(12, 2, 12), dice.rotation(), {mirror, 1, 1}},
                     Model{shape, look});
  }

  test::Dice dice{1};
};

TEST_F(Batching, DrawCallsFollowTheTexturesAndNotTheMeshes) {
  add_sun({1, -2, 1}, {.casts_shadows = true, .cascades = 1});
  std::vector<Material> looks;
  for (std::uint8_t i = 0; i < 10; ++i)
    looks.push_back(material({.color_map = {texture(Image({2, 2}, {255, i, 0, 255}))}}));
  for (int i = 0; i < 300; ++i) add_somewhere(odd_mesh(), looks[i % 10]);
  const test::DrawAudit audit;
  draw();
  EXPECT_EQ(renderer.stats().models, 300);
  // Mirrored ones take a second call for each texture. The shadows and the lighting take the rest.
  EXPECT_LE(renderer.stats().draw_calls, 2 * 10 + 3);
}

TEST_F(Batching, PartsOfOneAtlasShareACall) {
  Image colors({16, 1});
  for (int x = 0; x < 16; ++x) colors.at(x, 0) = {static_cast<std::uint8_t>(16 * x), 0, 0, 255};
  const Texture atlas = texture(colors);
  const auto part = [&](int x) {
    return MaterialData{
        .color = {1, 1, 1},
        .color_map = {.texture = atlas, .scale = {0, 0}, .offset = {(x + 0.5F) / 16, 0}},
        .unlit = true};
  };
  std::vector<Material> parts;
  for (int x = 0; x < 16; ++x)
    add_box({2 * x - 15, 0, 0}, Vec3(1.5F), parts.emplace_back(material(part(x))));
  const Image picture = draw();
  EXPECT_EQ(renderer.stats().draw_calls, 2);
  for (int x = 0; x < 16; ++x) EXPECT_NEAR(pixel_at(picture, {2 * x - 15, 0, 0}).r, 16 * x, 1);
  parts[0].set(part(9));
  EXPECT_NEAR(pixel_at(draw(), {-15, 0, 0}).r, 16 * 9, 1);
}

// An edited mesh gets buffers of its own, and so a call of its own.
TEST_F(Batching, PooledMeshesLookAsOthersDoWhileTheyComeAndGo) {
  add_sun({1, -2, 1});
  renderer.set_cache_budget(0);
  const std::vector<Vec3> places{{-3, 4, 0}, {3, 4, 0}};
  scene.add("set", Instances(Model{sphere(2, 7)}, {.positions = places}));
  std::vector<Node> nodes;
  std::size_t settled_bytes = 0;
  for (int round = 0; round < 8; ++round) {
    std::ranges::shuffle(nodes, dice.engine);
    for (; nodes.size() > 60; nodes.pop_back()) nodes.back().remove();
    draw();
    while (nodes.size() < 150) nodes.push_back(add_somewhere(odd_mesh(), matte(dice.color())));
    draw();
    if (round == 1) settled_bytes = renderer.stats().gpu_bytes;
  }
  EXPECT_LT(renderer.stats().gpu_bytes, settled_bytes + 100'000)
      << "gaps in the pool are used again";
  const Image pooled = draw();
  for (const Node node : nodes)
    Mesh(node.get<Model>().mesh).edit([](MeshData& data) { data.uvs.clear(); });
  EXPECT_EQ(count_different(draw(), pooled), 0);
  EXPECT_GT(renderer.stats().draw_calls, 150);
  Renderer fresh(context.loader(), renderer.settings());
  EXPECT_EQ(count_different(draw_with(fresh), pooled), 0);
}

TEST_F(Batching, StillInstancesStayOnTheGpuWhileTheCameraMoves) {
  constexpr std::size_t count = 5000;
  constexpr std::size_t bytes_of_each = 64;
  const Mesh box = cube(0.1F);
  const Material look = matte();
  for (std::size_t i = 0; i < count; ++i) add_somewhere(box, look);
  aim({0, 30, 60}, {0, 0, 0});
  draw();
  std::size_t uploaded = 0;
  constexpr int frames = 30;
  for (int frame = 1; frame <= frames; ++frame) {
    aim({60 * std::sin(frame / 200.0), 30, 60 * std::cos(frame / 200.0)}, {0, 0, 0});
    draw();
    uploaded += renderer.stats().uploaded_bytes;
  }
  EXPECT_LT(uploaded / frames, count * bytes_of_each / 100);
}

TEST_F(Batching, InstancesOnTheGpuFollowEveryKindOfChange) {
  add_sun({1, -2, 1});
  const Mesh box = cube(0.4F);
  std::vector<Material> looks{matte(), matte({1, 0, 0})};
  Node group = scene.add("group");
  std::vector<Node> nodes;
  while (nodes.size() < 3000) nodes.push_back(add_somewhere(box, looks[nodes.size() % 2]));
  for (int i = 1; i < 2500; ++i) nodes[i].set_parent(i % 50 == 0 ? nodes[i - 1] : group);
  const std::vector<std::function<void()>> changes{
      [&] { group.set(Transform{.rotation = dice.rotation()}); },  // Enough for the worker pool.
      [&] {
        nodes[2900].set(Transform{.position = {0, 14, 14}});
      },
      [&] { looks[1].edit([&](MaterialData& look) {
              look.color = {0, 0, 1};
            }); },
      [&] {
        nodes[2900].set(Model{box, looks[1]});
      },
      [&] {
        aim({5000, 0, 0}, {0, 0, 0}), draw(), aim({0, 25, 30}, {0, 0, 0});
      }};
  for (std::size_t i = 0; i < changes.size(); ++i) {
    draw();
    changes[i]();
    Renderer fresh(context.loader(), renderer.settings());
    EXPECT_EQ(count_different(draw(), draw_with(fresh)), 0) << i;
  }
}

class Occlusion : public test::StageFixture {
 protected:
  Occlusion() { add_sun({1, -2, -1}, {.intensity = 2}); }

  Material solid(const MaterialData& look = {}) { return solids.emplace_back(material(look)); }
  /// A cut-out is never an occluder, and these have no holes.
  Image draw_unculled() {
    const auto set_mode = [&](AlphaMode mode) {
      for (Material& each : solids) each.edit([&](MaterialData& look) { look.alpha_mode = mode; });
    };
    set_mode(AlphaMode::cut_out);
    Image image = draw();
    all_triangles = renderer.stats().triangles;
    set_mode(AlphaMode::opaque);
    return image;
  }
  /// Returns the share of the triangles in view that it took.
  double expect_same_picture() {
    const Image unculled = draw_unculled();
    EXPECT_EQ(count_different(draw(), unculled), 0);
    return static_cast<double>(renderer.stats().triangles) / static_cast<double>(all_triangles);
  }
  /// Behind a wall at z = 0, which the camera faces.
  Node add_ball() {
    aim({0, 0, 5}, {0, 0, 0});
    return scene.add("ball", Transform{.position = {0, 0, -5}},
                     Model{sphere(1, 256), matte({1, 0, 0})});
  }

  std::vector<Material> solids;
  std::size_t all_triangles = 0;
  test::Dice dice{2};
};

TEST_F(Occlusion, HidesNineTenthsOfACitySeenFromTheStreet) {
  const Material walls = solid();
  const Mesh block = cube();
  for (int x = -100; x < 100; ++x) {
    for (int z = -100; z < 20; ++z) {
      const float height = dice.between(8, 40);
      scene.add(
          "house",
          Transform{.position = {24 * x + 12, height / 2, 24 * z + 12}, .scale = {16, height, 16}},
          Model{block, walls});
    }
  }
  for (const double turn : {0.0, 0.2, 0.8}) {
    aim({1, 1.7, 3}, {1 + std::sin(turn), 1.7, 3 - std::cos(turn)});
    EXPECT_LT(expect_same_picture(), 0.1) << turn;
  }
}

TEST_F(Occlusion, ChangesNoPixelFromAnywhere) {
  const std::array shapes{cube(), plane(), sphere(0.5F, 8), cylinder(), torus(0.5F, 0.2F, 48)};
  const std::array looks{solid({.color = {1, 0.5F, 0}}),
                         solid({.color = {0, 0.5F, 1}, .double_sided = true})};
  for (int i = 0; i < 400; ++i) {
    const Vec3 scale = i % 10 == 0 ? dice.point(14) : dice.point(1);
    scene.add("thing", Transform{dice.point(12), dice.rotation(), scale},
              Model{shapes.at(dice.below(shapes.size())), looks.at(dice.below(2))});
  }
  double least = 1;
  for (int view = 0; view < 16; ++view) {
    camera.set(
        Camera{.projection = view % 4 == 0 ? Projection::orthographic : Projection::perspective,
               .height = 12,
               .near_plane = view % 3 == 0 ? 2 : 0.05F});
    aim(dice.point(14), dice.point(3));
    SCOPED_TRACE(view);
    least = std::min(least, expect_same_picture());
  }
  EXPECT_LT(least, 0.5);
}

TEST_F(Occlusion, LetsThroughWhatShowsInASlitOfOnePixel) {
  size = {641, 481};
  add_ball();
  const Material wall = solid();
  Node left = add_box({-5.005, 0, 0}, {10, 10, 0.01F}, wall);
  add_box({5.005, 0, 0}, {10, 10, 0.01F}, wall);
  EXPECT_EQ(expect_same_picture(), 1);
  EXPECT_GT(pixel_at(draw(), {0, 0, 0}).r, 2 * pixel_at(draw(), {0, 0, 0}).g);
  left.set(Transform{.position = {-2, 0, 0.1}, .scale = {10, 10, 0.01F}});
  EXPECT_LT(expect_same_picture(), 0.1);
}

TEST_F(Occlusion, IsNotDoneByWhatCanBeSeenThrough) {
  add_ball();
  const Transform facing{.rotation = rotation_x(90_deg)};
  Node wall = scene.add("wall", facing, Model{plane(20), matte()});
  const auto draws_ball = [&] { return draw(), renderer.stats().triangles > 1000; };
  EXPECT_FALSE(draws_ball());
  wall.set(Transform{.rotation = rotation_x(-90_deg)});
  EXPECT_TRUE(draws_ball()) << "from behind";
  wall.set(facing);
  for (const MaterialData& look :
       {MaterialData{.alpha_mode = AlphaMode::blend}, MaterialData{.transmission = 1}}) {
    wall.set(Model{plane(20), material(look)});
    EXPECT_TRUE(draws_ball());
  }
  wall.set(Model{plane(20), matte()});
  wall.set(Layers{2});
  camera.set(Camera{.layers = 1});
  EXPECT_TRUE(draws_ball()) << "in another layer";
  wall.set(Layers{1});
  wall.set(Clipping{.planes = {{.normal = {1, 0, 0}}}});
  EXPECT_TRUE(draws_ball()) << "clipped";
}

TEST_F(Occlusion, KeepsTheOutlineAndTheShadowOfWhatIsHidden) {
  add_sun({0, -1, 3});
  add_ball().set(Outline{.color = {0, 1, 0}});
  add_box({0, 0.5, 0}, {3, 3, 0.1F}, solid());
  scene.add("floor", Transform{.position = {0, -2.5, 0}}, Model{plane(20), matte()});
  draw();
  const Image unculled = draw_unculled();
  EXPECT_EQ(count_different(draw(), unculled), 0);
  EXPECT_LT(renderer.stats().triangles, all_triangles - 1000);
}

}  // namespace
}  // namespace gnomon
