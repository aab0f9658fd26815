#include <glm/gtc/quaternion.hpp>

#include "gnomon/scene/animator.hpp"
#include "gnomon/scene/lookup.hpp"
#include "gnomon/scene/scene.hpp"

#include "support/allocations.hpp"
#include "support/dice.hpp"
#include "support/support.hpp"

namespace gnomon {
namespace {

testing::AssertionResult lies_at(DVec3 a, DVec3 b, double tolerance = 1e-4) {
  if (glm::distance(a, b) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << a.x << ", " << a.y << ", " << a.z;
}

Track sliding(std::string node, Vec3 from, Vec3 to, float seconds = 1) {
  return {.node = std::move(node),
          .times = {0, seconds},
          .values = {from.x, from.y, from.z, to.x, to.y, to.z}};
}

Track turning(std::string node, Quat from, Quat to) {
  return {.node = std::move(node),
          .property = Track::Property::rotation,
          .times = {0, 1},
          .values = {from.x, from.y, from.z, from.w, to.x, to.y, to.z, to.w}};
}

class Poses : public testing::Test {
 protected:
  template <class Change>
  void edit(const Change& change) {
    top.edit<Animator>(change);
  }
  void add(std::string name, std::vector<Track> tracks) {
    edit([&](Animator& a) { a.add(clip({name, tracks})); });
  }
  void blend(std::string_view name, float weight, const ClipOptions& options = {}) {
    edit([&](Animator& a) { a.blend(name, weight, options); });
  }
  void play(std::string_view name, const ClipOptions& options = {}) {
    edit([&](Animator& a) { a.play(name, options); });
  }
  std::vector<ClipState> states() const { return top.get<Animator>().states(); }
  static DVec3 local(Node node) { return node.get<Transform>().position; }
  static DVec3 facing(Node node) { return glm::normalize(node.world().axes[2]); }

  Scene scene;
  Node top = scene.add("top", Animator());
  Node armature = top.add("armature");
  Node hips = armature.add("rig:hips", Transform{{0, 1, 0}});
  Node leg = hips.add("leg");
  Node arm = hips.add("arm", Transform{{0.2, 0.5, 0}});
  Node elbow = arm.add("elbow", Transform{{0.4, 0, 0}});
  Node hand = elbow.add("hand", Transform{{0.3, 0, 0}});
};

TEST_F(Poses, ANodeIsFoundByNameAnywhereBelowAnother) {
  EXPECT_EQ(find_below(top, "hand"), hand);
  EXPECT_EQ(find_below(top, "hips"), hips);
  const Node exact = top.add("hips");
  EXPECT_EQ(at_below(top, "hips"), exact);
  EXPECT_FALSE(find_below(arm, "arm"));
  EXPECT_FALSE(find_below(leg, "hand"));
  EXPECT_TRUE(test::throws_error([&] { at_below(top, "tail"); }, {"tail", "top"}));
}

TEST_F(Poses, AMaskedLayerPlaysOverTheOneBelowAndLeavesWhenItEnds) {
  add("run", {sliding("leg", {0, 0, 0}, {0, 0, 4}, 4), sliding("hand", {1, 0, 0}, {1, 0, 0})});
  add("attack", {sliding("leg", {9, 9, 9}, {9, 9, 9}), sliding("hand", {0, 0, 0}, {0, 2, 0})});
  edit([&](Animator& a) { a.set_layer(1, {.mask = {arm}}); });
  play("attack", {.layer = 1, .fade_out = 1s});
  play("run");
  scene.update(500ms);
  EXPECT_TRUE(lies_at(local(leg), {0, 0, 0.5}));
  EXPECT_TRUE(lies_at(local(hand), {0, 1, 0}));
  scene.update(1s);
  EXPECT_TRUE(lies_at(local(hand), {0.5, 1, 0})) << "half faded out";
  scene.update(1s);
  EXPECT_TRUE(lies_at(local(hand), {1, 0, 0}));
  EXPECT_EQ(states().size(), 1);

  for (int frame = 0; frame < 8; ++frame) {
    play("attack", {.layer = 1, .fade_out = 0s});
    scene.update(250ms);
  }
  EXPECT_TRUE(lies_at(local(hand), {0, 2, 0})) << "held";
  edit([](Animator& a) { a.stop(0s, 1); });
  EXPECT_EQ(states().at(0).clip->name, "run");
  EXPECT_EQ(states().size(), 1);
}

TEST_F(Poses, AnAdditiveLayerAddsTheChangeSinceItsFirstKeys) {
  Track growing = sliding("leg", Vec3(2), Vec3(6));
  growing.property = Track::Property::scale;
  const Quat left = rotation_y(degrees(90));
  add("stand", {sliding("leg", {1, 0, 0}, {1, 0, 0}), turning("leg", left, left)});
  add("flinch", {sliding("leg", {5, 5, 5}, {5, 7, 5}), growing,
                 turning("leg", rotation_x(degrees(10)), rotation_x(degrees(70)))});
  edit([](Animator& a) { a.set_layer(2, {.additive = true}); });
  play("stand", {.loop = true});
  blend("flinch", 0.5F, {.layer = 2});
  for (int i = 0; i < 3; ++i) {
    scene.update(1s);
    EXPECT_TRUE(lies_at(local(leg), {1, 1, 0}));
    EXPECT_TRUE(lies_at(leg.get<Transform>().scale, DVec3(2)));
    EXPECT_TRUE(lies_at(facing(leg), {std::sqrt(0.75), -0.5, 0}));
  }
}

TEST_F(Poses, SyncedClipsKeepInStep) {
  add("walk", {sliding("leg", {0, 0, 0}, {1, 0, 0}, 3)});
  add("run", {sliding("leg", {0, 0, 0}, {1, 0, 0}, 1)});
  play("walk", {.loop = true, .sync = true});
  scene.update(750ms);
  blend("walk", 0.5F, {.loop = true, .sync = true});
  blend("run", 0.5F, {.loop = true, .sync = true});
  scene.update(1s);
  EXPECT_NEAR(local(leg).x, 0.75, 1e-6) << "a lap takes 2 s";
  for (int frame = 0; frame < 50; ++frame) {
    play("run", {.loop = true, .fade = 10s, .sync = true});
    scene.update(Seconds(0.13));
    ASSERT_NEAR(states().at(0).time / 3s, states().at(1).time / 1s, 1e-9);
  }
}

TEST_F(Poses, RootMotionMovesTheNodeAtAnyFrameRate) {
  // In centimetres with Z up, as many exporters have it.
  armature.set(Transform{.rotation = rotation_x(degrees(-90)), .scale = Vec3(0.01F)});
  add("walk", {sliding("hips", {0, 0, 100}, {0, -200, 120})});
  edit([&](Animator& a) { a.set_root_motion({hips}); });
  for (const double speed : {1.0, -1.0}) {
    for (const int steps : {1, 37}) {
      top.set(Transform{.rotation = rotation_y(degrees(90))});
      play("walk", {.loop = true, .speed = speed, .time = 0s});
      for (int i = 0; i < steps; ++i) scene.update(Seconds(3.5) / steps);
      EXPECT_TRUE(lies_at(top.world().position, {7 * speed, 0, 0}));
      EXPECT_TRUE(lies_at(hips.world().position, {7 * speed, 1.1, 0}));
    }
  }
  top.set(Transform{});
  edit([&](Animator& a) { a.set_root_motion({.bone = hips, .moves = false}); });
  blend("walk", 0.5F, {.loop = true, .time = 0.9s});
  scene.update(250ms);
  EXPECT_TRUE(lies_at(top.get<Animator>().travel(), {0, 0, 0.25}));
  EXPECT_EQ(local(top), DVec3(0));
  scene.update(0s);
  EXPECT_EQ(top.get<Animator>().travel(), DVec3(0));
}

TEST_F(Poses, RootMotionThatTurnsLeavesTheBoneWhereTheClipHasIt) {
  add("corner", {sliding("hips", {0.5, 1, 0}, {0.5, 1, 2}),
                 turning("hips", rotation_y(degrees(0)), rotation_y(degrees(90)))});
  edit([&](Animator& a) { a.set_root_motion({.bone = hips, .turns = true}); });
  play("corner", {.loop = true});
  for (int i = 0; i < 3; ++i) scene.update(Seconds(0.5) / 3);
  EXPECT_TRUE(lies_at(hips.world().position, {0.5, 1, 1}));
  EXPECT_TRUE(lies_at(facing(top), {std::sqrt(0.5), 0, std::sqrt(0.5)}));
  EXPECT_TRUE(lies_at(facing(hips), facing(top)));
  scene.update(1.5s);
  EXPECT_TRUE(lies_at(hips.world().position, {2.5, 1, 2}));
  scene.update(2s);
  EXPECT_TRUE(lies_at(local(top), {0, 0, 0})) << "round the square";
}

TEST_F(Poses, AReachGetsToItsTargetWithTheElbowTowardsThePole) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    test::Dice dice(seed);
    top.set(Animator());
    const float mirror = seed % 2 == 0 ? 2 : -2;
    top.set(Transform{{6.4e6, 0, 0}, dice.rotation(), {mirror, 2, 2}});
    arm.set(Transform{.rotation = dice.rotation(), .scale = {1, seed % 5 == 0 ? 1.2F : 1, 1}});
    elbow.set(Transform{{0.4, 0, 0}, seed % 3 == 0 ? Quat(1, 0, 0, 0) : dice.rotation()});
    const DVec3 shoulder = arm.world().position;
    const DVec3 way = glm::normalize(dice.point(1));
    const DVec3 target = shoulder + way * double{dice.between(0.3F, 1.35F)};
    const DVec3 aside = glm::normalize(glm::cross(way, DVec3(dice.point(1))));
    edit([&](Animator& a) { a.reach({hand, target, shoulder + aside + way}); });
    scene.update(0s);
    EXPECT_TRUE(lies_at(hand.world().position, target));
    const DVec3 upper = elbow.world().position - shoulder;
    EXPECT_TRUE(lies_at(glm::normalize(upper - way * glm::dot(upper, way)), aside, 1e-3));
  }
}

TEST_F(Poses, AReachDoesNotAddUpFollowsTheWorldAndLetsGo) {
  edit([&](Animator& a) { a.reach({.tip = hand, .target = {0.2, 1.5, 9}, .weight = 0.5F}); });
  for (int i = 0; i < 3; ++i) {
    scene.update(1s);
    EXPECT_TRUE(
        lies_at(hand.world().position, {0.2 + 0.7 * std::sqrt(0.5), 1.5, 0.7 * std::sqrt(0.5)}));
  }
  edit([&](Animator& a) {
    a.reach({.tip = hand, .target = {0.3, 1.2, 0.2}, .keeps_rotation = true});
  });
  scene.update(0s);
  top.translate({0.1, 0, 0});
  scene.update(0s);
  EXPECT_TRUE(lies_at(hand.world().position, {0.3, 1.2, 0.2}));
  EXPECT_TRUE(lies_at(facing(hand), {0, 0, 1}));
  edit([&](Animator& a) { a.reach({.tip = hand, .weight = 0}); });
  scene.update(0s);
  for (const Node bone : {arm, elbow, hand})
    EXPECT_EQ(bone.get<Transform>().rotation, Transform().rotation);
}

TEST_F(Poses, ALookFindsTheBonesFrontKeepsLevelAndHasALimit) {
  leg.set(Transform{.rotation = rotation_y(degrees(-90))});  // Its +X is to the front.
  const Node eyes = leg.add("eyes", Transform{.rotation = rotation_y(degrees(90))});
  add("sway", {turning("hips", rotation_y(degrees(0)), rotation_y(degrees(-40)))});
  play("sway");
  edit([&](Animator& a) { a.look_at({leg, {2, 3, 1}}); });
  for (int i = 0; i < 2; ++i) {
    scene.update(500ms);
    EXPECT_TRUE(lies_at(facing(eyes), DVec3(2, 2, 1) / 3.0));
    EXPECT_NEAR(eyes.world().axes[0].y, 0, 1e-5);
  }
  edit([&](Animator& a) { a.look_at({leg, {5, 1, 0}, degrees(40)}); });
  scene.update(0s);
  EXPECT_TRUE(lies_at(facing(eyes), {0, 0, 1}));

  // A parent is solved first, whichever was asked for first.
  edit([&](Animator& a) {
    a.look_at({.bone = leg, .target = {5, 1, 0}, .forward = Vec3(1, 0, 0)});
    a.look_at({hips, {-5, 1, 0}});
  });
  scene.update(0s);
  EXPECT_TRUE(lies_at(facing(eyes), {1, 0, 0}));
  leg.remove();
  scene.update(0s);
  EXPECT_TRUE(lies_at(facing(hips), {-1, 0, 0}));
}

TEST_F(Poses, MisuseNamesItsCause) {
  add("x", {sliding("leg", {}, {})});
  const auto refuses = [&](const std::function<void(Animator&)>& change, std::string_view cause) {
    return test::throws_error([&] { edit(change), scene.update(0s); }, {cause});
  };
  EXPECT_TRUE(refuses([](Animator& a) { a.play("x", {.layer = -1}); }, "layer"));
  EXPECT_TRUE(refuses([](Animator& a) { a.play("x", {.fade_out = -1s}); }, "fade_out"));
  EXPECT_TRUE(refuses([](Animator& a) { a.set_layer(32, {}); }, "layer"));
  EXPECT_TRUE(refuses([](Animator& a) { a.set_layer(1, {{Node()}}); }, "mask"));
  EXPECT_TRUE(refuses([&](Animator& a) { a.reach({armature}); }, "grandparent"));
  EXPECT_TRUE(refuses([&](Animator& a) { a.reach({hand, {NAN, 0, 0}}); }, "Reach.target"));
  EXPECT_TRUE(refuses([&](Animator& a) { a.look_at({.bone = hand, .weight = 2}); }, "weight"));
  EXPECT_TRUE(refuses([&](Animator& a) { a.look_at({scene.add("stranger")}); }, "stranger"));
  EXPECT_NO_THROW(scene.update(0s));
  EXPECT_TRUE(refuses([&](Animator& a) { a.set_root_motion({top}); }, "RootMotion.bone"));
}

TEST_F(Poses, ASteadyFrameAllocatesNothing) {
  add("walk", {sliding("hips", {0, 1, 0}, {0, 1, 1}),
               turning("arm", {1, 0, 0, 0}, rotation_y(degrees(40)))});
  add("run", {sliding("hips", {0, 1, 0}, {0, 1, 3}, 0.5F)});
  const AnimationLayer upper{{arm}, true};
  const auto frames = [&] {
    for (int i = 0; i < 300; ++i) {
      edit([&](Animator& a) {
        a.set_layer(1, upper);
        a.set_root_motion({hips, true, true});
        a.blend("walk", 0.3F, {.loop = true, .sync = true});
        a.blend("run", 0.7F, {.loop = true, .sync = true});
        a.blend("run", 0, {.layer = 2});
        a.play("walk", {.loop = true, .layer = 1});
        a.look_at({at_below(top, "leg"), {i, 0, 0}});
        a.reach({hand, {0, i, 0}, DVec3(1)});
      });
      scene.update(16ms);
    }
  };
  frames();
  EXPECT_EQ(test::allocations_in(frames), 0);
}

}  // namespace
}  // namespace gnomon
