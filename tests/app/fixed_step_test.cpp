#include "gnomon/app/fixed_step.hpp"

#include "gnomon/scene/scene.hpp"

#include "support/support.hpp"

namespace gnomon {
namespace {

TEST(FixedStep, TakesTheSameStepsAtAnyFrameRate) {
  for (const int frames : {7, 60, 144, 1000}) {
    FixedStep fixed(10ms);
    int steps = 0;
    for (int i = 0; i < frames; ++i) fixed.run(Seconds(1.0) / frames, [&](Seconds) { ++steps; });
    EXPECT_EQ(steps, 100) << frames;
  }
}

TEST(FixedStep, DropsWhatItCannotCatchUpWith) {
  FixedStep fixed(10ms, 4);
  EXPECT_EQ(fixed.run(3600s, [](Seconds) {}), 4);
  EXPECT_EQ(fixed.run(10ms, [](Seconds) {}), 1);
  EXPECT_TRUE(test::throws_error([] { FixedStep{0s}; }, {"step", "above 0"}));
}

TEST(FixedStep, FindsASmoothedNodeWithoutSearchingThemAll) {
  Scene scene;
  FixedStep fixed(1s);
  const std::uint64_t before = detail::CountedLess::comparisons;
  for (int i = 0; i < 4096; ++i) fixed.smooth(scene.add(""));
  for (const Node node : scene.root().children()) fixed.smooth(node);
  EXPECT_LT(detail::CountedLess::comparisons - before, 2 * 4096 * 40);

  scene.root().children().back().remove();
  const Node successor = scene.add("in the same slot");
  fixed.smooth(successor);
  fixed.run(1500ms, [&](Seconds) { successor.translate({2, 0, 0}); });
  EXPECT_EQ(successor.get<Transform>().position.x, 1);
}

TEST(FixedStep, ShowsNodesBetweenStepsWithoutTheSimulationNoticing) {
  Scene scene;
  Node ball = scene.add("ball");
  FixedStep fixed(1s);
  fixed.smooth(ball);
  std::vector<double> seen;
  const auto roll = [&](Seconds) {
    seen.push_back(ball.world().position.x);
    ball.translate({1, 0, 0});
  };
  fixed.run(1250ms, roll);
  EXPECT_NEAR(ball.world().position.x, 0.25, 1e-6);
  fixed.run(500ms, roll);
  EXPECT_NEAR(ball.world().position.x, 0.75, 1e-6);
  fixed.run(750ms, roll);
  EXPECT_NEAR(ball.world().position.x, 1.5, 1e-6);

  ball.set(Transform{.position = {50, 0, 0}});
  fixed.run(250ms, roll);
  EXPECT_EQ(ball.world().position.x, 50);
  fixed.run(250ms, roll);
  EXPECT_EQ(seen, (std::vector<double>{0, 1, 50}));

  EXPECT_EQ(fixed.run(1s, [&](Seconds) { ball.remove(); }), 1);
}

}  // namespace
}  // namespace gnomon
