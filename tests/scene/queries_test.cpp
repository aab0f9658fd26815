#include "gnomon/scene/queries.hpp"

#include <algorithm>
#include <random>
#include <set>

#include "gnomon/scene/camera.hpp"
#include "gnomon/scene/item_sets.hpp"
#include "gnomon/scene/light.hpp"
#include "gnomon/scene/particles.hpp"
#include "gnomon/scene/primitives.hpp"

#include "queries/spatial_index.hpp"
#include "support/support.hpp"

namespace gnomon {
namespace {

Ray down_from(DVec3 point) { return {point, {0, -2, 0}}; }

class Queries : public testing::Test {
 protected:
  Node add_cube(std::string name, DVec3 position) {
    return scene.add(std::move(name), Transform{position}, Model{unit_cube});
  }
  /// The height of what is below a place, or −100.
  double height_at(double x, double z, const RayOptions& options = {}) const {
    const std::optional<RayHit> hit = ray_cast(scene, down_from({x, 50, z}), options);
    return hit ? hit->position.y : -100;
  }
  RayHit hit_by(const Ray& ray) const { return ray_cast(scene, ray).value_or(RayHit()); }
  template <class Volume>
  std::set<std::string> names_in(const Volume& volume) const {
    std::set<std::string> names;
    for (const Overlap& overlap : overlaps(scene, volume)) names.insert(overlap.node.name());
    return names;
  }

  Scene scene;
  Mesh unit_cube = cube();
};

using Names = std::set<std::string>;

TEST_F(Queries, ARayReportsTheNearestSurface) {
  const Node low = add_cube("low", {0, 0, 0});
  const Node high = add_cube("high", {0, 3, 0});
  const RayHit hit = hit_by(down_from({0.2, 10, 0.1}));
  EXPECT_EQ(hit.node, high);
  EXPECT_FALSE(hit.index);
  EXPECT_DOUBLE_EQ(hit.distance, 6.5);
  EXPECT_EQ(hit.position, DVec3(0.2, 3.5, 0.1));
  EXPECT_EQ(hit.normal, Vec3(0, 1, 0));
  EXPECT_EQ(unit_cube->normals[unit_cube->indices[3 * hit.triangle]], Vec3(0, 1, 0));

  EXPECT_EQ(height_at(0, 0, {.accept = [&](Node node) { return node == low; }}), 0.5);
  EXPECT_EQ(height_at(0, 0, {.max_distance = 46}), -100);
  EXPECT_EQ(height_at(0.6, 0), -100);
  EXPECT_FALSE(ray_cast(scene, {{0, 10, 0}, {0, 1, 0}})) << "behind the origin";
  const std::vector<RayHit> all = ray_cast_all(scene, {{0, -9, 0}, {0, 1, 0}});
  ASSERT_EQ(all.size(), 2);
  EXPECT_EQ(all[0].node, low);
  EXPECT_EQ(all[1].distance, 11.5);
}

TEST_F(Queries, NoRaySlipsThroughAnEdgeOrACorner) {
  const Mesh ball = sphere(1, 12);
  scene.add("ball", Transform{{6.4e6, 0, 0}}, Model{ball});
  for (const Vec3& corner : ball->positions) {
    EXPECT_NEAR(hit_by({{6.4e6, 0, 0}, corner}).distance, 1, 1e-6);
  }
  scene.add("floor", Model{plane(2)});
  for (const double t : {-1.0, -0.3, 0.0, 1.0}) {
    EXPECT_EQ(height_at(t, t), 0);
    EXPECT_EQ(height_at(t, -t), 0);
  }
}

TEST_F(Queries, BackFacesAndInvisibleModelsCountOnRequest) {
  Node floor = scene.add("floor", Model{plane(2)});
  const Ray up{{0, -1, 0}, {0, 1, 0}};
  EXPECT_EQ(hit_by(up).normal, Vec3(0, -1, 0));
  for (const float mirror : {1.0F, -1.0F}) {
    floor.set(Transform{.scale = {mirror, 1, 1}});
    EXPECT_FALSE(ray_cast(scene, up, {.back_faces = false}));
    EXPECT_EQ(height_at(0, 0, {.back_faces = false}), 0);
  }
  floor.edit<Model>([](Model& model) { model.material = material({.double_sided = true}); });
  EXPECT_TRUE(ray_cast(scene, up, {.back_faces = false}));

  floor.edit<Model>([](Model& model) { model.visible = false; });
  EXPECT_FALSE(ray_cast(scene, up));
  EXPECT_TRUE(ray_cast(scene, up, {.include_invisible = true}));
  EXPECT_EQ(overlaps(scene, Sphere{.radius = 1}).size(), 0);
  EXPECT_EQ(overlaps(scene, Sphere{.radius = 1}, {.include_invisible = true}).size(), 1);
}

TEST_F(Queries, AFlattenedModelIsStillHit) {
  scene.add("sheet", Transform{.position = {0, 2, 0}, .scale = {1, 0, 1}}, Model{unit_cube});
  EXPECT_EQ(height_at(0.1, 0.2), 2);
}

TEST_F(Queries, TheIndexFollowsEveryKindOfChange) {
  Node group = scene.add("group");
  Node box = group.add("box", Model{unit_cube});
  EXPECT_EQ(height_at(0, 0), 0.5);
  group.translate({0, 2, 0});
  EXPECT_EQ(height_at(0, 0), 2.5);
  box.set_parent(scene.root());
  EXPECT_EQ(height_at(0, 0), 0.5);
  unit_cube.set(*cube(8));
  EXPECT_EQ(height_at(3, 3), 4);
  box.set(Model{plane()});
  EXPECT_EQ(height_at(0, 0), 0);
  box.erase<Model>();
  EXPECT_EQ(height_at(0, 0), -100);
  add_cube("new", {0, 1, 0}).remove();
  scene.add("in its slot");
  EXPECT_EQ(height_at(0, 0), -100);
}

TEST_F(Queries, UpkeepFollowsWhatMovedAndLeavesTheLogToOtherReaders) {
  for (int i = 0; i < 2000; ++i) add_cube("cube", {2 * i, 0, 0});
  Node mover = add_cube("mover", {0, 0, 5});
  detail::Graph& graph = detail::Graph::of(mover);
  std::uint64_t other_reader = 0;
  graph.changes_since(other_reader);
  const std::size_t before = detail::SpatialIndex::of(scene).placings();
  int near_the_ray = 0;
  for (int step = 1; step <= 9000; ++step) {
    mover.translate({1, 0, 0});
    ASSERT_EQ(height_at(step, 5, {.accept = [&](Node) { return ++near_the_ray > 0; }}), 0.5);
    if (step % 100 == 0) {
      ASSERT_TRUE(graph.changes_since(other_reader)) << step;
    }
  }
  EXPECT_EQ(detail::SpatialIndex::of(scene).placings() - before, 9000);
  EXPECT_EQ(near_the_ray, 9000);
}

TEST_F(Queries, AgreeWithBallsWorkedOutByHandInAChurningScene) {
  std::mt19937 random(7);
  const auto anywhere = [&] {
    std::uniform_real_distribution<double> coordinate(-10, 10);
    return DVec3{coordinate(random), coordinate(random), coordinate(random)};
  };
  const Mesh ball = sphere(1, 24);  // Its faces lie between 0.97 and 1 from its centre.
  std::vector<Node> balls(120);
  for (int round = 0; round < 300; ++round) {
    for (int i = 0; i < 10; ++i) {
      Node& node = balls[random() % balls.size()];
      if (node && i % 3 == 0) {
        node.remove();
      } else if (node) {
        node.translate(anywhere() / 10.0);
      } else {
        node = scene.add("ball", Transform{anywhere(), rotation(1_deg * round, anywhere())},
                         Model{ball});
      }
    }
    const Ray ray{anywhere(), glm::normalize(anywhere())};
    const std::vector<RayHit> hits = ray_cast_all(scene, ray);
    const std::vector<Overlap> near = overlaps(scene, Sphere{ray.origin, 3});
    EXPECT_EQ(hit_by(ray).node, hits.empty() ? Node() : hits[0].node);
    for (const Node node : scene.nodes_with<Model>()) {
      const DVec3 center = node.world().position;
      const double along = std::max(glm::dot(center - ray.origin, ray.direction), 0.0);
      const double off_ray = glm::distance(ray.at(along), center);
      const double gap = glm::distance(ray.origin, center) - 3;
      if (off_ray < 0.97 || off_ray > 1) {
        ASSERT_EQ(std::ranges::count(hits, node, &RayHit::node), off_ray < 1);
      }
      if (gap < 0.97 || gap > 1) {
        ASSERT_EQ(std::ranges::count(near, node, &Overlap::node), gap < 1);
      }
    }
  }
}

TEST_F(Queries, OverlapsGoByTrianglesAndByWhatIsInside) {
  scene.add("ring", Model{torus(2, 0.25F)});
  scene.add("hall", Transform{.position = {20, 0, 0}, .scale = {-9, 9, 9}}, Model{unit_cube});
  scene.add("diamond", Transform{{0, 0, 10}, rotation_y(45_deg)}, Model{unit_cube});
  EXPECT_EQ(names_in(Sphere{{0, 0, 0}, 1.7}), Names()) << "in the hole";
  EXPECT_EQ(names_in(Sphere{{0, 0, 0}, 1.8}), Names{"ring"});
  EXPECT_EQ(names_in(Sphere{{20, 0, 0}, 0}), Names{"hall"});
  EXPECT_EQ(names_in(Sphere{{20, 5, 1}, 0.51}), Names{"hall"}) << "over a face";
  EXPECT_EQ(names_in(Sphere{{20, 5, 1}, 0.49}), Names());
  EXPECT_EQ(names_in(Bounds{{0.4, 0, 10.4}, {1, 1, 11}}), Names());
  EXPECT_EQ(names_in(Bounds{{0.3, 0, 10.3}, {1, 1, 11}}), Names{"diamond"});
  EXPECT_EQ(names_in(bounds(scene.root())).size(), 3);
  EXPECT_EQ(names_in(Bounds()), Names());
}

TEST_F(Queries, TheNearestSurfaceSaysHowToGetOutOfAWall) {
  add_cube("far", {2, 0, 0});
  const Node near = add_cube("near", {0, 0, 0});
  const RayHit face = nearest_surface(scene, {{0.8, 0.1, 0.2}, 9}).value_or(RayHit());
  EXPECT_EQ(face.node, near);
  EXPECT_LT(glm::distance(face.position, DVec3(0.5, 0.1, 0.2)), 1e-12);
  EXPECT_LT(glm::distance(face.normal, Vec3(1, 0, 0)), 1e-6);
  const RayHit edge = nearest_surface(scene, {{-0.8, 0.9, 0}, 0.51}).value_or(RayHit());
  EXPECT_NEAR(edge.distance, 0.5, 1e-12);
  EXPECT_LT(glm::distance(edge.normal, Vec3(-0.6, 0.8, 0)), 1e-6);
  EXPECT_FALSE(nearest_surface(scene, {{-0.8, 0.9, 0}, 0.49}));
}

TEST_F(Queries, IlluminanceFollowsDistanceConeRangeAndShadows) {
  Node lamp = scene.add("lamp", Transform{{0, 4, 0}, rotation_x(90_deg)},
                        Light{.type = LightType::spot, .intensity = 32, .casts_shadows = true});
  scene.add("floor", Model{plane(20)});
  add_cube("above the lamp", {0, 6, 0});
  const auto lux_at = [&](double x) { return illuminance(scene, lamp, {x, 0, 0}); };
  EXPECT_NEAR(lux_at(0), 2, 1e-5);
  EXPECT_NEAR(lux_at(3), 32.0 / 25 * std::pow((0.8 - 0.70711) / (0.86603 - 0.70711), 2), 1e-3);
  EXPECT_EQ(lux_at(4.1), 0);
  lamp.edit<Light>([](Light& light) { light.range = 8; });
  EXPECT_NEAR(lux_at(0), 2 * std::pow(15.0 / 16, 2), 1e-5);

  Node shade = add_cube("shade", {0, 2, 0});
  EXPECT_EQ(lux_at(0), 0);
  EXPECT_GT(illuminance(scene, lamp, {0, 0, 0}, [&](Node node) { return node != shade; }), 1);
  shade.set(Model{unit_cube, material({.alpha_mode = AlphaMode::additive})});
  EXPECT_GT(lux_at(0), 1);
  shade.set(Model{.mesh = unit_cube, .casts_shadows = false});
  EXPECT_GT(lux_at(0), 1);
  lamp.edit<Light>([](Light& light) { light.type = LightType::directional; });
  EXPECT_EQ(lux_at(0), 0) << "a sun has no position";
  EXPECT_NEAR(lux_at(9), 32, 1e-4);
}

TEST_F(Queries, AModelAndInstancesOnOneNodeEachCastByTheirOwnFlag) {
  Node sun = scene.add("sun", Transform{.rotation = rotation_x(90_deg)},
                       Light{.type = LightType::directional, .casts_shadows = true});
  for (const bool model_casts : {false, true}) {
    Node both = scene.add(
        "both", Transform{{0, 2, 0}}, Model{.mesh = unit_cube, .casts_shadows = model_casts},
        Instances({.mesh = unit_cube, .casts_shadows = !model_casts}, {.positions = {{5, 0, 0}}}));
    EXPECT_EQ(illuminance(scene, sun, {0, 0, 0}) == 0, model_casts);
    EXPECT_EQ(illuminance(scene, sun, {5, 0, 0}) == 0, !model_casts);
    both.remove();
  }
}

TEST_F(Queries, MovingOneSkinnedCharacterPlacesOnlyThatOne) {
  MeshData data = *plane();
  data.joints.resize(4);
  data.joint_weights.assign(4, {1, 0, 0, 0});
  const Mesh skinned = mesh(data);
  std::vector<Node> joints;
  for (int i = 0; i < 200; ++i) {
    joints.push_back(scene.add("character", Transform{{4 * i, 0, 0}}).add("joint"));
    scene.add("sheet", Model{skinned}, Skin{{joints.back()}, {Mat4(1)}});
  }
  const std::size_t before = detail::SpatialIndex::of(scene).placings();
  for (int i = 0; i < 200; ++i) {
    joints[i].parent().translate({0, 2, 5});
    ASSERT_EQ(height_at(4 * i, 5), 2);
  }
  EXPECT_EQ(detail::SpatialIndex::of(scene).placings() - before, 200);
  joints[9].remove();
  EXPECT_EQ(height_at(0, 0), 0) << "without its joint, a sheet lies at its own node";
}

TEST_F(Queries, SeeTheMeshInItsPose) {
  MeshData data = *plane();
  data.morph_targets = {{.positions = std::vector(4, Vec3(3, 0, 0))}};
  data.joints.resize(4);
  data.joint_weights.assign(4, {1, 0, 0, 0});
  Node joint = scene.add("joint");
  Node sheet = scene.add("sheet", Model{mesh(data)}, Skin{{joint}, {Mat4(1)}});
  EXPECT_EQ(height_at(0, 0), 0);
  joint.translate({0, 2, 5});
  EXPECT_EQ(height_at(0, 0), -100);
  EXPECT_EQ(height_at(0, 5), 2);
  sheet.set(Morph{{1}});
  EXPECT_EQ(height_at(0, 5), -100);
  EXPECT_EQ(height_at(3, 5), 2);
}

TEST_F(Queries, TellInstancesApartAlsoInMotion) {
  Node row = scene.add(
      "row", Transform{{0, 1, 0}},
      Instances({unit_cube}, {.positions = {{0, 0, 0}, {4, 0, 0}}, .scales = {Vec3(1), Vec3(2)}}));
  EXPECT_EQ(hit_by(down_from({4.9, 9, 0})).index, 1);
  EXPECT_EQ(height_at(4.9, 0), 2);
  EXPECT_EQ(overlaps(scene, Sphere{{0, 1, 0}, 1}).at(0).index, 0);
  row.edit<Instances>([](Instances& each) {
    each.positions.set({{0, 0, 10}, {4, 0, 0}}, Tween{1s, ease::linear});
  });
  EXPECT_EQ(height_at(0, 0), 1.5);
  scene.update(500ms);
  EXPECT_EQ(height_at(0, 0), -100);
  EXPECT_EQ(height_at(0, 5), 1.5);
  row.remove();
  EXPECT_EQ(height_at(0, 5), -100);
}

TEST_F(Queries, ACamerasRayLeavesItsNearPlaneThroughThePixel) {
  Node camera =
      scene.add("camera", Transform{{0, 0, 5}}, Camera{.field_of_view = 90_deg, .near_plane = 1});
  const Ray corner = ray_through(camera, {200, 0}, {200, 100});
  EXPECT_LT(glm::distance(corner.origin, DVec3(2, 1, 4)), 1e-6);
  EXPECT_LT(glm::distance(corner.at(std::sqrt(6.0)), DVec3(4, 2, 3)), 1e-6);
  camera.set(Camera{.projection = Projection::orthographic, .height = 4, .near_plane = 1});
  EXPECT_LT(glm::distance(ray_through(camera, {0, 100}, {200, 100}).at(4), DVec3(-4, -2, 0)), 1e-6);
  EXPECT_FALSE(ray_cast(scene, ray_through(camera, {0, 0}, {0, 0}))) << "a minimised window";
}

TEST_F(Queries, RefuseWhatIsNoRayOrVolume) {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  EXPECT_TRUE(test::throws_error([&] { ray_cast(scene, {.direction = DVec3(0)}); }, {"direction"}));
  EXPECT_TRUE(test::throws_error([&] { ray_cast(scene, {DVec3(nan)}); }, {"origin"}));
  EXPECT_TRUE(test::throws_error([&] { height_at(0, 0, {.max_distance = -1}); }, {"max_distance"}));
  EXPECT_TRUE(test::throws_error([&] { names_in(Sphere{.radius = -1}); }, {"radius"}));
}

class ParticlesTest : public testing::Test {
 protected:
  void run(Seconds time, int steps) {
    for (int i = 0; i < steps; ++i) scene.update(time / steps);
  }
  static std::vector<DVec3> dots_of(Node node) {
    const auto& points = node.get<Points>();
    std::vector<DVec3> dots;
    for (std::size_t i = 0; i < points.size(); ++i) {
      dots.push_back(node.world().to_world(points.positions.value(i)));
    }
    return dots;
  }

  Scene scene;
};

TEST_F(ParticlesTest, FlyAsThrownAndChangeOverTheirLife) {
  const Node gun = scene.add("gun", Transform{{1, 0, 0}, rotation_z(90_deg), Vec3(3)},
                             Particles({.burst = 1,
                                        .lifetime = 2s,
                                        .spread = 0_deg,
                                        .speed = 4,
                                        .acceleration = {0, -10, 0},
                                        .variation = 0,
                                        .sizes = {0, 1, 3},
                                        .colors = {{1, 0, 0}, {0, 0, 1}}}));
  run(1500ms, 3);
  EXPECT_LT(glm::distance(dots_of(gun).at(0), DVec3(-5, -11.25, 0)), 1e-4);
  EXPECT_FLOAT_EQ(gun.get<Points>().sizes.value(0), 2);
  EXPECT_EQ(gun.get<Points>().colors.value(0), (Color{0.25F, 0, 0.75F}));
  run(600ms, 1);
  EXPECT_EQ(dots_of(gun).size(), 0);
}

TEST_F(ParticlesTest, DragStopsThemWithinTheirCone) {
  const Node puff = scene.add(
      "puff",
      Particles(
          {.burst = 200, .lifetime = 9s, .spread = 30_deg, .speed = 8, .drag = 4, .variation = 0}));
  run(5s, 2);
  double lowest = 2;
  for (const DVec3& dot : dots_of(puff)) {
    EXPECT_NEAR(glm::length(dot), 2, 1e-4);
    lowest = std::min(lowest, dot.y);
  }
  EXPECT_NEAR(lowest, 2 * std::cos((30_deg).radians()), 0.02);
}

TEST_F(ParticlesTest, DependOnTheSeedAndNotOnTheFrameRate) {
  const auto after = [&](int steps, std::uint64_t seed) {
    scene = Scene();
    const Node fountain = scene.add(
        "fountain", Particles({.rate = 50, .burst = 9, .radius = 1, .drag = 1, .seed = seed}));
    run(3s, steps);
    return dots_of(fountain);
  };
  const std::vector<DVec3> at_once = after(1, 1);
  const std::vector<DVec3> in_steps = after(431, 1);
  ASSERT_EQ(at_once.size(), in_steps.size());
  EXPECT_NEAR(at_once.size(), 50 * 0.85, 5);
  for (std::size_t i = 0; i < at_once.size(); ++i) {
    EXPECT_LT(glm::distance(at_once[i], in_steps[i]), 1e-5);
  }
  EXPECT_NE(after(1, 2).back(), at_once.back());
}

TEST_F(ParticlesTest, AMovingEmitterLeavesAnEvenTrail) {
  Node comet = scene.add("comet", Particles({.rate = 4, .lifetime = 9s, .speed = 0}));
  run(0s, 1);
  comet.translate({8, 0, 0});
  run(1s, 1);
  EXPECT_EQ(dots_of(comet), (std::vector<DVec3>{{2, 0, 0}, {4, 0, 0}, {6, 0, 0}, {8, 0, 0}}));
}

TEST_F(ParticlesTest, KeepToTheirLimitAndCanRemoveTheirNode) {
  Node debris = scene.add(
      "debris",
      Particles({.rate = 1e6, .model = Model{cube()}, .limit = 30, .removes_node = true}));
  run(100ms, 2);
  EXPECT_EQ(debris.get<Instances>().size(), 30);
  EXPECT_FALSE(debris.has<Points>());
  debris.edit<Particles>([](Particles& particles) { particles.set_rate(0); });
  run(500ms, 1);
  ASSERT_TRUE(debris);
  run(500ms, 1);
  EXPECT_FALSE(debris);
}

TEST_F(ParticlesTest, RefuseOptionsOutOfRange) {
  EXPECT_TRUE(test::throws_error([] { Particles({.lifetime = 0s}).alive(); }, {"lifetime"}));
  EXPECT_TRUE(test::throws_error([] { Particles({.sizes = {}}).alive(); }, {"sizes"}));
  EXPECT_TRUE(test::throws_error([] { Particles().burst(-1); }, {"burst"}));
}

}  // namespace
}  // namespace gnomon
