#include <algorithm>

#include "gnomon/scene/deformation.hpp"

#include "model_fixture.hpp"

namespace gnomon::test {
namespace {

using Property = Track::Property;

Clip moving(std::string name, Vec3 from, Vec3 to, float seconds = 1) {
  return clip({std::move(name),
               {{.node = "arm/hand",
                 .times = {0, seconds},
                 .values = {from.x, from.y, from.z, to.x, to.y, to.z}}}});
}

class AnimatorTest : public testing::Test {
 protected:
  void play(std::string_view name, const ClipOptions& options = {}) {
    top.edit<Animator>([&](Animator& animator) { animator.play(name, options); });
  }
  void blend(std::string_view name, float weight, const ClipOptions& options = {}) {
    top.edit<Animator>([&](Animator& animator) { animator.blend(name, weight, options); });
  }
  void add(const Clip& clip) {
    top.edit<Animator>([&](Animator& animator) { animator.add(clip); });
  }
  void add_cue(Seconds time, const std::function<void(Node)>& action) {
    top.edit<Animator>([&](Animator& animator) { animator.add_cue("x", time, action); });
  }
  DVec3 after(Seconds delta) {
    scene.update(delta);
    return hand.get<Transform>().position;
  }

  Scene scene;
  Node top = scene.add(
      "top", Animator({moving("x", {0, 0, 0}, {1, 0, 0}), moving("high", {0, 8, 0}, {0, 8, 0})}));
  Node hand = top.add("arm").add("hand", Transform{.position = {0, 0, 4}});
};

TEST_F(AnimatorTest, PlayInEveryFrameRunsAOneShotOnceAndAfterAGapAgain) {
  int starts = 0;
  add_cue(0s, [&](Node) { ++starts; });
  for (int frame = 0; frame < 12; ++frame) {
    play("x");
    after(0s);
    EXPECT_TRUE(is_near(after(250ms), {std::min(0.25 * (frame + 1), 1.0), 0, 0})) << frame;
  }
  EXPECT_EQ(starts, 1);
  after(250ms);
  play("x");
  EXPECT_TRUE(is_near(after(250ms), {0.25, 0, 0}));
  EXPECT_EQ(starts, 2);
}

TEST_F(AnimatorTest, ACallbackThatThrowsCostsNoOtherItsTurn) {
  const LogCapture log;
  std::string calls;
  const auto failing = [&](char name) {
    return [&calls, name](auto...) {
      calls += name;
      throw Error(std::string("callback ") + name);
    };
  };
  add_cue(100ms, failing('a'));
  add_cue(200ms, failing('b'));
  play("x");
  for (const char name : {'c', 'd'}) {
    scene.add("").set(Transform{{1, 0, 0}}, Tween{.on_end = failing(name)});
  }
  EXPECT_TRUE(throws_error([&] { scene.update(1s); }, {"callback"}));
  std::ranges::sort(calls);
  EXPECT_EQ(calls, "abcd");
  EXPECT_EQ(log.count_containing("callback"), 3);
}

TEST_F(AnimatorTest, AClipRestsOnItsLastPoseOrLoops) {
  EXPECT_TRUE(is_near(after(1s), {0, 0, 4}));
  play("x");
  EXPECT_TRUE(is_near(after(250ms), {0.25, 0, 0}));
  EXPECT_TRUE(is_near(after(5s), {1, 0, 0}));
  play("x", {.loop = true, .speed = 2});
  EXPECT_TRUE(is_near(after(1.125s), {0.25, 0, 0}));
}

TEST_F(AnimatorTest, PlayingWhatIsUnderWayDoesNotRestartIt) {
  play("x");
  after(500ms);
  play("x", {.speed = 0.5});
  EXPECT_TRUE(is_near(after(500ms), {0.75, 0, 0}));
  play("x", {.speed = 0, .time = 100ms});
  EXPECT_TRUE(is_near(after(9s), {0.1, 0, 0}));
}

TEST_F(AnimatorTest, BackwardsStartsAtTheEnd) {
  play("x", {.loop = true, .speed = -1});
  EXPECT_TRUE(is_near(after(250ms), {0.75, 0, 0}));
  EXPECT_TRUE(is_near(after(1s), {0.75, 0, 0}));
}

TEST_F(AnimatorTest, ACrossFadeDependsOnTimeAloneEvenIfAskedForEachFrame) {
  play("x", {.speed = 0, .time = 1s});
  for (int frame = 0; frame < 25; ++frame) {
    play("high", {.loop = true, .fade = 1s});
    after(10ms);
  }
  EXPECT_TRUE(is_near(after(0s), {0.75, 2, 0}));
  EXPECT_TRUE(is_near(after(1s), {0, 8, 0}));
  EXPECT_EQ(top.get<Animator>().states().size(), 1);
}

TEST_F(AnimatorTest, WeightsAreScaledDownOrMadeUpByTheRestPose) {
  blend("high", 0.25F);
  EXPECT_TRUE(is_near(after(0s), {0, 2, 3}));
  blend("high", 1);
  blend("x", 3, {.speed = 0, .time = 1s});
  EXPECT_TRUE(is_near(after(0s), {0.75, 2, 0}));
  top.edit<Animator>([](Animator& animator) { animator.stop(1s); });
  EXPECT_EQ(after(1s), DVec3(0, 0, 4));
  hand.translate({1, 0, 0});
  EXPECT_EQ(after(1s), DVec3(1, 0, 4));
}

TEST_F(AnimatorTest, RotationsTurnEvenlyTheShortWayAndBlend) {
  const Quat far = -rotation_z(120_deg);
  add(clip(
      {"turn",
       {{"arm/hand", Property::rotation, {}, {0, 1}, {0, 0, 0, 1, far.x, far.y, far.z, far.w}}}}));
  play("turn");
  after(250ms);
  EXPECT_TRUE(is_near(hand.world().axes[0], rotation_z(30_deg) * Vec3(1, 0, 0)));
  blend("turn", 0.5F);
  after(1s);
  EXPECT_TRUE(is_near(hand.world().axes[0], rotation_z(60_deg) * Vec3(1, 0, 0)));
}

TEST_F(AnimatorTest, MorphTracksOfDifferentWidthsMix) {
  add(clip({"one", {{"", Property::morph_weights, {}, {0}, {1}}}}));
  add(clip({"three", {{"", Property::morph_weights, {}, {0}, {0, 0, 1}}}}));
  blend("one", 0.5F);
  after(0s);
  blend("three", 0.5F);
  after(0s);
  EXPECT_EQ(top.get<Morph>().weights, (std::vector{0.5F, 0.0F, 0.5F}));
}

TEST_F(AnimatorTest, CallbacksComeInOrderOnceForEachPass) {
  std::string calls;
  add_cue(750ms, [&](Node) { calls += 'b'; });
  add_cue(0s, [&](Node) { calls += 'a'; });
  add_cue(1h, [&](Node) { calls += 'c'; });
  play("x", {.loop = true});
  after(750ms);
  after(0s);
  EXPECT_EQ(calls, "ab");
  after(2s);
  EXPECT_EQ(calls, "abcabcab");
  calls.clear();
  play("x", {.speed = -1, .time = 900ms});
  after(2s);
  after(2s);
  EXPECT_EQ(calls, "ba");
}

TEST_F(AnimatorTest, ACallbackMayPlayAnotherClipOrRemoveTheNode) {
  add_cue(1s, [](Node node) {
    node.edit<Animator>([](Animator& animator) { animator.play("high"); });
  });
  play("x");
  after(1s);
  EXPECT_TRUE(is_near(after(0s), {0, 8, 0}));
  add_cue(0s, [](Node node) { node.remove(); });
  play("x");
  scene.update(1s);
  EXPECT_EQ(scene.size(), 0);
}

TEST_F(AnimatorTest, NodesThatAreMissingOrRemovedArePassedOver) {
  const LogCapture log;
  play("x", {.loop = true});
  after(250ms);
  hand.remove();
  const Node other = scene.add("other");
  play("high");
  scene.update(250ms);
  EXPECT_EQ(other.get<Transform>(), Transform());
  EXPECT_EQ(log.count_containing("arm/hand"), 1);
}

TEST_F(AnimatorTest, ACopyDrivesItsOwnNodes) {
  play("x");
  after(250ms);
  const Node twin = scene.add("twin", top.get<Animator>()).add("arm").add("hand");
  after(250ms);
  EXPECT_TRUE(is_near(twin.world().position, {0.5, 0, 0}));
}

TEST_F(AnimatorTest, MisuseIsNamed) {
  EXPECT_TRUE(throws_error([&] { play("Run"); }, {"Run", "\"x\", \"high\""}));
  EXPECT_TRUE(throws_error([&] { play("x", {.speed = NAN}); }, {"speed"}));
  EXPECT_TRUE(throws_error([&] { blend("x", -1); }, {"weight"}));
  EXPECT_TRUE(throws_error(
      [] {
        clip({"short", {{.times = {0, 1}, .values = {1, 2, 3}}}});
      },
      {"short", "6 numbers"}));
  EXPECT_TRUE(top.get<Animator>().states().empty());
}

}  // namespace
}  // namespace gnomon::test
