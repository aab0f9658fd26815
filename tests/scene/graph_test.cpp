#include <limits>
#include <memory>

#include <glm/matrix.hpp>

#include "gnomon/scene/bounds.hpp"
#include "gnomon/scene/camera.hpp"
#include "gnomon/scene/item_sets.hpp"
#include "gnomon/scene/light.hpp"
#include "gnomon/scene/model.hpp"
#include "gnomon/scene/particles.hpp"
#include "gnomon/scene/primitives.hpp"
#include "gnomon/scene/queries.hpp"
#include "gnomon/scene/scene.hpp"

#include "support/support.hpp"

namespace gnomon {
namespace {

using test::throws_error;

struct Health {
  int points = 0;
};

double gap(DVec3 a, DVec3 b) { return glm::distance(a, b); }

TEST(Nodes, AreFoundByPath) {
  Scene scene;
  scene.add("car").add("door");
  const Node wheel = scene.add("car").add("wheel");
  EXPECT_EQ(scene.find("car/wheel"), wheel);
  EXPECT_EQ(wheel.path(), "car/wheel");
  EXPECT_FALSE(scene.find("wheel"));
  EXPECT_TRUE(throws_error([&] { scene.at("car/boot"); }, {"car/boot"}));
}

TEST(Nodes, InheritTheirParentsTransform) {
  Scene scene;
  Node arm = scene.add("arm", Transform{{10, 0, 0}, rotation_y(90_deg), Vec3(2)});
  const Node hand = arm.add("hand", Transform{.position = {0, 0, 1}});
  EXPECT_LT(gap(hand.world().position, {12, 0, 0}), 1e-5);
  arm.translate({0, 3, 0});
  EXPECT_LT(gap(hand.world().position, {12, 3, 0}), 1e-5);
}

TEST(Nodes, KeepTheChosenTransformWhenReparented) {
  Scene scene;
  const Node table = scene.add("table", Transform{{5, 0, 0}, rotation_z(30_deg), Vec3(3)});
  Node cup = scene.add("cup", Transform{.position = {1, 2, 3}});
  cup.set_parent(table, Keep::world_transform);
  EXPECT_EQ(cup.parent(), table);
  EXPECT_LT(gap(cup.world().position, {1, 2, 3}), 1e-5);

  const Transform local = cup.get<Transform>();
  cup.set_parent(scene.root());
  EXPECT_EQ(cup.get<Transform>(), local);
  EXPECT_TRUE(table.children().empty());
}

TEST(Nodes, RefuseCyclesAndOtherScenes) {
  Scene scene;
  Scene other;
  Node top = scene.add("top");
  const Node below = top.add("middle").add("below");
  EXPECT_TRUE(throws_error([&] { top.set_parent(below); }, {"top", "descendant"}));
  EXPECT_TRUE(throws_error([&] { top.set_parent(top); }, {"descendant"}));
  EXPECT_TRUE(throws_error([&] { top.set_parent(other.root()); }, {"another scene"}));
  EXPECT_TRUE(throws_error([&] { scene.root().remove(); }, {"root"}));
  EXPECT_EQ(below.path(), "top/middle/below");
}

TEST(Nodes, GoStaleAndNeverDangle) {
  Node orphan;
  {
    Scene scene;
    Node parent = scene.add("parent");
    const Node child = parent.add("child", Health{3});
    parent.remove();
    orphan = scene.add("successor");
    EXPECT_FALSE(child);
    EXPECT_FALSE(orphan.has<Health>());
    EXPECT_EQ(scene.size(), 1U);
    EXPECT_TRUE(throws_error([&] { child.name(); }, {"removed"}));
  }
  Scene next;
  next.add("newcomer");
  EXPECT_FALSE(orphan);
  EXPECT_TRUE(throws_error([&] { orphan.world(); }, {"gone"}));
}

TEST(Nodes, NestAHundredThousandDeep) {
  Scene scene;
  Node top = scene.add("top");
  Node last = top;
  for (int i = 0; i < 100'000; ++i) last = last.add("link", Transform{.position = {0, 1, 0}});
  top.translate({7, 0, 0});
  EXPECT_EQ(last.world().position, DVec3(7, 100'000, 0));
  top.remove();
  EXPECT_EQ(scene.size(), 0U);
}

TEST(Nodes, LookAtAimsACamerasViewAndAnyOtherNodesZ) {
  Scene scene;
  Node rig = scene.add("rig", Transform{.rotation = rotation_x(40_deg)});
  Node camera = rig.add("camera", Camera{});
  Node lamp = rig.add("lamp", Light{});
  camera.look_at({0, -5, 0});
  lamp.look_at({0, -5, 0});
  EXPECT_LT(gap(camera.world().axes[2], {0, 1, 0}), 1e-5);
  EXPECT_LT(gap(lamp.world().axes[2], {0, -1, 0}), 1e-5);
}

TEST(Components, AreAnyMovableStruct) {
  struct Owner {
    std::shared_ptr<int> shared;
    std::unique_ptr<int> unique;
  };
  const auto token = std::make_shared<int>();
  Scene scene;
  Node node = scene.add("node", Owner{token, std::make_unique<int>(4)});
  node.edit<Owner>([](Owner& owner) { ++*owner.unique; });
  EXPECT_EQ(*node.get<Owner>().unique, 5);
  EXPECT_TRUE(throws_error([&] { node.get<Health>(); }, {"node", "Health"}));
  node.remove();
  EXPECT_EQ(token.use_count(), 1);
}

TEST(Components, AreSharedUntilTheLastUserGoes) {
  Scene scene;
  Node first = scene.add("first", Health{1});
  Node second = scene.add("second", Health{9});
  second.share<Health>(first);
  second.set(Health{2});
  EXPECT_TRUE(first.shares<Health>(second));
  EXPECT_EQ(first.get<Health>().points, 2);
  first.remove();
  EXPECT_EQ(second.get<Health>().points, 2);
  second.erase<Health>();
  EXPECT_TRUE(scene.nodes_with<Health>().empty());
}

TEST(Components, AreListedInSceneOrder) {
  Scene scene;
  Node a = scene.add("a", Health{});
  const Node b = scene.add("b", Health{});
  const Node below_a = a.add("c", Health{});
  EXPECT_EQ(scene.nodes_with<Health>(), (std::vector{a, below_a, b}));
}

TEST(Components, AdvanceOnceAndMayRemoveTheirNode) {
  struct Fuse {
    Seconds left;
    void advance(Node node, Seconds delta) {
      left -= delta;
      if (left <= 0s) node.remove();
    }
  };
  Scene scene;
  const Node slow = scene.add("slow", Fuse{3s});
  scene.add("twin").share<Fuse>(slow);
  const Node quick = scene.add("quick", Fuse{1s});
  scene.update(2s);
  EXPECT_FALSE(quick);
  EXPECT_EQ(slow.get<Fuse>().left, 1s);
  EXPECT_EQ(scene.time(), 2s);
}

TEST(Components, OutOfRangeAreRefusedAndChangeNothing) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  Scene scene;
  Node lamp = scene.add("lamp", Light{});
  const auto refuses = [&](auto component, std::string_view setting) {
    return throws_error([&] { lamp.set(component); }, {setting});
  };
  EXPECT_TRUE(refuses(Light{.range = -1}, "Light.range"));
  EXPECT_TRUE(refuses(Light{.intensity = nan}, "Light.intensity"));
  EXPECT_TRUE(refuses(Light{.inner_cone = 50_deg, .outer_cone = 40_deg}, "Light.inner_cone"));
  EXPECT_TRUE(refuses(Light{.cascades = 0}, "Light.cascades"));
  EXPECT_TRUE(refuses(Light{.shadow_resolution = 1 << 20}, "Light.shadow_resolution"));
  EXPECT_TRUE(refuses(Camera{.near_plane = 0}, "Camera.near_plane"));
  EXPECT_TRUE(refuses(Transform{.position = {nan, 0, 0}}, "Transform.position"));
  EXPECT_EQ(lamp.get<Light>(), Light{});
  EXPECT_FALSE(lamp.has<Camera>());
  EXPECT_THROW(scene.add("bad", Light{.range = -1}), Error);
  EXPECT_EQ(scene.size(), 1U);
}

TEST(Meshes, FromBadArraysAreRefused) {
  const std::vector<Vec3> corners{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
  EXPECT_TRUE(throws_error([&] { mesh({corners, {0, 1, 3}}); }, {"indices[2]", "3 positions"}));
  EXPECT_TRUE(throws_error([&] { mesh({corners, {0, 1}}); }, {"multiple of 3"}));
  EXPECT_TRUE(throws_error([&] { mesh({corners, {}, {{0, 0, 1}}}); }, {"Mesh.normals"}));
}

TEST(Primitives, EncloseTheirVolumeAndFaceOutwards) {
  constexpr float pi = 3.14159F;
  const std::pair<Mesh, float> solids[] = {{cube(2), 8},
                                           {sphere(1, 64), 4 * pi / 3},
                                           {cylinder(1, 3, 64), 3 * pi},
                                           {cone(1, 3, 64), pi},
                                           {torus(2, 0.5F, 64), pi * pi}};
  for (const auto& [solid, expected] : solids) {
    float volume = 0;
    for (std::size_t i = 0; i < solid->indices.size(); i += 3) {
      const auto at = [&data = *solid, i](int k) { return data.positions[data.indices[i + k]]; };
      volume += glm::determinant(Mat3(at(0), at(1), at(2))) / 6;
      const Vec3 face = glm::cross(at(1) - at(0), at(2) - at(0));
      ASSERT_GE(glm::dot(face, solid->normals[solid->indices[i]]), -1e-6F);
    }
    EXPECT_NEAR(volume, expected, 0.02F * expected);
    EXPECT_EQ(solid->uvs.size(), solid->positions.size());
  }
  EXPECT_EQ(plane()->normals.front(), Vec3(0, 1, 0));
}

TEST(Bounds, HoldTheVisibleModelsBelowANode) {
  Scene scene;
  Node group = scene.add("group", Transform{.position = {10, 0, 0}, .scale = Vec3(2)});
  EXPECT_TRUE(bounds(group).empty());
  group.add("box", Transform{.position = {0, 1, 0}}, Model{cube()});
  group.add("hidden", Model{.mesh = cube(50), .visible = false});
  EXPECT_EQ(bounds(group).min, DVec3(9, 1, -1));
  EXPECT_EQ(bounds(group).max, DVec3(11, 3, 1));
}

TEST(Bounds, HoldPointsLinesAndInstances) {
  Scene scene;
  const Node top = scene.add("top", Transform{.position = {100, 0, 0}, .scale = Vec3(2)});
  const Node dots = top.add("dots", Points({.positions = {{-1, 0, 0}, {0, 3, 0}}}));
  top.add("line", Lines({.starts = {{0, -2, 0}}, .ends = {{0, 0, -4}}}));
  top.add("boxes", Instances({cube()}, {.positions = {{5, 0, 0}}, .scales = {Vec3(2)}}));
  EXPECT_LT(gap(bounds(top).min, {98, -4, -8}), 1e-5);
  EXPECT_LT(gap(bounds(top).max, {112, 6, 2}), 1e-5);
  dots.edit<Points>([](Points& points) { points.set_visible(false); });
  EXPECT_TRUE(bounds(dots).empty());
}

TEST(Scenes, MayBeReplacedByTheirOwnCallbacks) {
  Scene scene;
  int ended = 0;
  const Tween leave{.duration = 1s, .on_end = [&] {
                      ++ended;
                      scene = Scene();
                      scene.add("next level", Health{3});
                    }};
  const Node door = scene.add("door");
  door.set(Transform{.position = {1, 0, 0}}, leave);
  scene.add("gate").set(Transform{.position = {1, 0, 0}}, leave);
  scene.update(2s);
  EXPECT_EQ(ended, 1);
  EXPECT_FALSE(door);
  EXPECT_EQ(scene.time(), 0s);

  scene.at("next level").edit<Health>([&](Health& health) {
    scene = Scene();
    EXPECT_EQ(health.points, 3);
  });
  EXPECT_EQ(scene.size(), 0);
}

TEST(Components, ThatCannotBeCopiedAreValidatedToo) {
  struct Body {
    std::unique_ptr<int> shape;
    float mass = 1;
    void validate() const {
      if (mass < 0) throw Error("negative mass");
    }
  };
  Scene scene;
  const Node node = scene.add("rock", Body());
  EXPECT_TRUE(throws_error([&] { node.edit<Body>([](Body& body) { body.mass = -1; }); }, {"mass"}));
}

TEST(Components, RefuseNumbersThatTheirEnumsLack) {
  Scene scene;
  EXPECT_TRUE(throws_error([&] { scene.add("lamp", Light{static_cast<LightType>(9)}); }, {"type"}));
  EXPECT_TRUE(
      throws_error([] { material({.alpha_mode = static_cast<AlphaMode>(-1)}); }, {"alpha_mode"}));
}

TEST(Sets, KeepTheirKeysThroughAChangeThatGivesNone) {
  Points points({.keys = {1, 2}, .positions = {{1, 0, 0}, {2, 0, 0}}});
  points.set({.sizes = {7, 9}});
  EXPECT_EQ(points.positions.value(0), Vec3(1, 0, 0));
  points.set({.keys = {2}});
  EXPECT_EQ(points.positions.value(0), Vec3(2, 0, 0));
  EXPECT_EQ(points.sizes.value(0), 9);
}

TEST(Sets, ThrowOnceTheyAreMovedIntoANode) {
  Scene scene;
  const auto points = std::make_unique<Points>();
  scene.add("dots", std::move(*points));
  EXPECT_TRUE(throws_error([&] { points->positions.fill({1, 2, 3}); }, {"moved"}));
  EXPECT_TRUE(throws_error([&] { points->size(); }, {"moved"}));
}

TEST(Components, MayQueryOrEndTheSceneAsTheyGo) {
  struct Bomb {
    std::shared_ptr<void> fuse;
  };
  const auto bomb = [](const std::function<void()>& action) {
    return Bomb{{nullptr, [action](void*) { action(); }}};
  };
  Scene scene;
  scene.add("wall", Model{cube()});
  std::size_t hit = 0;
  const auto blast = [&] { hit = overlaps(scene, Sphere{.radius = 5}).size(); };
  const Node barrel = scene.add("barrel", Model{cube()}, bomb(blast));
  blast();
  EXPECT_EQ(hit, 2);
  barrel.remove();
  EXPECT_EQ(hit, 1);

  scene.add("last life", Health(), bomb([&] { scene = Scene(); })).remove();
  EXPECT_EQ(scene.size(), 0);
  scene.add("last life", bomb([&] { scene = Scene(); })).erase<Bomb>();
  EXPECT_EQ(scene.size(), 0);
}

TEST(Sets, MatchByIndexWhenTheirCountChangesWithoutKeys) {
  Points points({.keys = {100, 200}, .sizes = {7, 9}});
  points.set({.positions = {{2, 0, 0}, {4, 0, 0}, {6, 0, 0}}}, 1s);
  EXPECT_TRUE(points.keys().empty());
  EXPECT_EQ(points.positions.value(1), Vec3(0));
  EXPECT_EQ(points.sizes.value(1), 9);
}

TEST(Sets, LeaveOutParticlesThatTheirNodesSpaceCannotHold) {
  Scene scene;
  const Node flat = scene.add("flat", Transform{.scale = {1, 1, 1e-30F}},
                              Particles({.burst = 5, .radius = 1e12F}));
  scene.update(10ms);
  EXPECT_EQ(flat.get<Particles>().alive(), 5);
  EXPECT_EQ(flat.get<Points>().size(), 0);
}

}  // namespace
}  // namespace gnomon
