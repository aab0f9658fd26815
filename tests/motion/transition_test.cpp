#include <cmath>

#include <glm/gtc/quaternion.hpp>

#include "gnomon/motion/animated.hpp"

#include "support/support.hpp"

namespace gnomon {
namespace {

TEST(Easing, EveryCurveRunsFromZeroToOneAndOutMirrorsIn) {
  using Curve = float (*)(float);
  using namespace ease;
  const std::vector<std::array<Curve, 3>> families{
      {sine_in, sine_out, sine_in_out},          {quad_in, quad_out, quad_in_out},
      {cubic_in, cubic_out, cubic_in_out},       {quart_in, quart_out, quart_in_out},
      {quint_in, quint_out, quint_in_out},       {expo_in, expo_out, expo_in_out},
      {circ_in, circ_out, circ_in_out},          {back_in, back_out, back_in_out},
      {elastic_in, elastic_out, elastic_in_out}, {bounce_in, bounce_out, bounce_in_out}};
  for (const auto& family : families) {
    for (const Curve curve : family) {
      EXPECT_NEAR(curve(0), 0, 1e-5);
      EXPECT_NEAR(curve(1), 1, 1e-5);
    }
    EXPECT_LT(family[0](0.2F), 0.2F);
    EXPECT_NEAR(family[1](0.3F), 1 - family[0](0.7F), 1e-5);
    EXPECT_NEAR(family[2](0.5F), 0.5F, 1e-5);
  }
}

TEST(Easing, CubicBezierPassesThroughItsParametricPoints) {
  const ease::CubicBezier curve{0.25F, 0.1F, 0.25F, 1.4F};
  const auto at = [](float first, float second, float s) {
    return 3 * (1 - s) * s * ((1 - s) * first + s * second) + s * s * s;
  };
  for (const float s : {0.05F, 0.3F, 0.5F, 0.9F}) {
    EXPECT_NEAR(curve(at(curve.x1, curve.x2, s)), at(curve.y1, curve.y2, s), 1e-3);
  }
}

TEST(Animated, ABareDurationIsATweenAndNoneIsAJump) {
  Animated<float> value;
  value.set(8, 1s);
  EXPECT_EQ(value.value(), 0);
  value.update(250ms);
  EXPECT_FLOAT_EQ(value.value(), 8 * ease::cubic_in_out(0.25F));
  value.update(750ms);
  EXPECT_EQ(value.value(), 8);
  EXPECT_FALSE(value.moving());
  value.set(3);
  EXPECT_EQ(value.value(), 3);
}

TEST(Animated, TakesADelayAndAnyFunction) {
  Animated<float> value;
  value.set(10, Tween{1s, [](float t) { return std::floor(t * 4) / 4; }, 500ms});
  value.update(400ms);
  EXPECT_EQ(value.value(), 0);
  value.update(700ms);
  EXPECT_FLOAT_EQ(value.value(), 5);
}

TEST(Animated, CallsStartThenEndOrInterruptOnceEach) {
  std::string calls;
  const Tween tween{.duration = 1s,
                    .delay = 200ms,
                    .on_start = [&] { calls += 's'; },
                    .on_end = [&] { calls += 'e'; },
                    .on_interrupt = [&] { calls += 'i'; }};
  Animated<float> value;
  value.set(1, tween);
  value.update(100ms);
  EXPECT_EQ(calls, "");
  value.update(200ms);
  value.set(2, tween);
  EXPECT_EQ(calls, "si");
  value.update(5s);
  value.update(5s);
  EXPECT_EQ(calls, "sise");
}

TEST(Animated, ACallbackMayStartTheNextTransition) {
  Animated<float> value;
  value.set(1, Tween{.duration = 1s, .on_end = [&] { value.set(3, Tween{1s, ease::linear}); }});
  value.update(1s);
  value.update(500ms);
  EXPECT_FLOAT_EQ(value.value(), 2);
}

TEST(Animated, AnInterruptedTweenContinuesFromWhereItIs) {
  Animated<Vec2> value(Vec2(0));
  value.set({10, 0}, Tween{1s, ease::linear});
  value.update(500ms);
  value.set({5, 20}, Tween{1s, ease::linear});
  EXPECT_EQ(value.value(), Vec2(5, 0));
  value.update(250ms);
  EXPECT_EQ(value.value(), Vec2(5, 5));
}

TEST(Animated, TrailsAMovingTargetByNoMoreThanItsDurationWithAnyEasingAndRate) {
  for (const Easing& easing : std::vector<Easing>{
           ease::cubic_in_out, ease::linear, ease::expo_in, ease::back_in_out, ease::bounce_out,
           ease::elastic_in_out, ease::quad_out, ease::CubicBezier{0.25F, 0.1F, 0.25F, 1}}) {
    for (const double interval : {0.001, 1.0 / 60, 0.1, 0.31, 0.55}) {
      for (const Seconds delay : {Seconds(0), Seconds(0.2)}) {
        Animated<float> value;
        float target = 0;
        while (target < 50) {
          target += static_cast<float>(10 * interval);
          value.set(target - 1e-3F, Tween{600ms, easing, delay});
          value.set(target, Tween{600ms, easing, delay});
          value.update(Seconds(interval));
          ASSERT_LE(target - value.value(), 6 + 10 * delay.count()) << interval;
        }
        value.update(600ms);
        EXPECT_EQ(value.value(), target);
      }
    }
  }
}

TEST(Animated, AnEarlyInterruptionKeepsTheSpeedAndDoesNotOvershoot) {
  Animated<float> value;
  value.set(100, 1s);
  value.update(400ms);
  const float before = value.value();
  Animated<float> stopping = value;
  value.set(200, 1s);
  value.update(1ms);
  EXPECT_NEAR((value.value() - before) * 1000, 192, 1);
  stopping.set(before + 1, 1s);
  for (int frame = 0; frame < 100; ++frame) {
    stopping.update(10ms);
    ASSERT_LE(stopping.value(), before + 1.0001F);
  }
}

TEST(Animated, AnotherDelayIsWaitedInFull) {
  Animated<float> value;
  value.set(1, 1s);
  value.update(500ms);
  value.set(0, Tween{.duration = 1s, .delay = 2s});
  value.update(2s);
  EXPECT_EQ(value.value(), 0.5F);
}

TEST(Animated, TheSameTargetDoesNotRestart) {
  Animated<float> value;
  for (int frame = 0; frame < 60; ++frame) {
    value.set(1, 1s);
    value.update(Seconds(1.0 / 60));
  }
  EXPECT_EQ(value.value(), 1);
  EXPECT_FALSE(value.moving());
}

TEST(Animated, DependsOnTimeAndNotOnTheFrameRate) {
  for (const Transition& transition : {Transition(1s), Transition(Spring{.damping = 0.2F})}) {
    const auto after = [&](int frames) {
      Animated<float> value;
      for (const float target : {100.0F, -40.0F}) {
        value.set(target, transition);
        for (int i = 0; i < frames; ++i) value.update(Seconds(0.3 / frames));
      }
      return value.value();
    };
    EXPECT_NEAR(after(1), after(7), 1e-3);
    EXPECT_NEAR(after(1), after(500), 1e-3);
  }
}

// The oracle integrates the equation of motion in tiny steps, so it keeps its velocity by nature.
TEST(Animated, ARetargetedSpringKeepsItsVelocity) {
  for (const float damping : {0.3F, 1.0F, 2.5F}) {
    const Spring spring{.period = 500ms, .damping = damping};
    const double omega = 2 * 3.141592653589793 / 0.5;
    Animated<float> value;
    double position = 0;
    double velocity = 0;
    for (const float target : {10.0F, -5.0F, 2.0F}) {
      value.set(target, spring);
      value.update(100ms);
      for (int i = 0; i < 100'000; ++i) {
        velocity += (omega * omega * (target - position) - 2 * damping * omega * velocity) * 1e-6;
        position += velocity * 1e-6;
      }
      EXPECT_NEAR(value.value(), position, 2e-3) << damping;
    }
    value.update(Transition(spring).total_duration());
    EXPECT_EQ(value.value(), 2);
  }
}

TEST(Animated, AnglesAndRotationsTakeTheShortWay) {
  Animated<Angle> angle(350_deg);
  angle.set(10_deg, 1s);
  angle.update(500ms);
  EXPECT_NEAR(std::remainder(angle.value().degrees(), 360), 0, 1e-3);

  Animated<Quat> turn(rotation_y(170_deg));
  turn.set(rotation_y(-170_deg), 1s);
  turn.update(500ms);
  EXPECT_NEAR((turn.value() * Vec3(0, 0, 1)).z, -1, 1e-5);
}

TEST(Animated, ColorsDoNotDarkenOnTheWay) {
  Animated<Color> color(Color{1, 0, 0});
  color.set({0, 1, 0}, 1s);
  color.update(500ms);
  EXPECT_EQ(to_rgba8(color.value()), (Rgba8{188, 188, 0, 255}));

  color.set({1, 1, 1});
  color.set({0, 0, 0, 0}, 1s);
  color.update(500ms);
  EXPECT_EQ(color.value(), (Color{1, 1, 1, 0.5F}));
}

TEST(Animated, RefusesNonsenseAndChangesNothing) {
  Animated<float> value(4);
  EXPECT_TRUE(test::throws_error([&] { value.set(1, -1s); }, {"duration", "negative"}));
  EXPECT_TRUE(test::throws_error([&] { value.set(1, Tween{.delay = -1s}); }, {"delay"}));
  EXPECT_TRUE(test::throws_error([&] { value.set(1, Spring{.damping = 0}); }, {"damping"}));
  EXPECT_TRUE(test::throws_error([&] { value.set(NAN, 1s); }, {"finite"}));
  EXPECT_TRUE(test::throws_error([&] { value.update(-1s); }, {"time step"}));
  EXPECT_EQ(value.target(), 4);
  EXPECT_FALSE(value.moving());
}

TEST(AnimatedRotation, StartsAsNoRotation) {
  Animated<Quat> turn;
  turn.set(rotation_y(90_deg), Tween{1s, ease::linear});
  turn.update(500ms);
  EXPECT_NEAR(glm::dot(turn.value(), rotation_y(45_deg)), 1, 1e-6);
}

}  // namespace
}  // namespace gnomon
