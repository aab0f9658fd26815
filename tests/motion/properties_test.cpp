// What holds for any sequence of transitions, tried on seeded random ones.

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include <glm/gtc/quaternion.hpp>

#include "gnomon/motion/animated.hpp"

#include "bars.hpp"
#include "support/dice.hpp"
#include "support/support.hpp"

namespace gnomon {
namespace {

using test::Dice;

void roll(Dice& dice, float& value) { value = dice.between(-9, 9); }
void roll(Dice& dice, Vec3& value) { value = dice.point(9); }
void roll(Dice& dice, Angle& value) { value = degrees(dice.between(-900, 900)); }
void roll(Dice& dice, Quat& value) { value = dice.rotation(); }
void roll(Dice& dice, Color& value) { value = dice.color().with_alpha(dice.between(0.3F, 1)); }

float apart(float a, float b) { return std::abs(a - b); }
float apart(Vec3 a, Vec3 b) { return glm::distance(a, b); }
float apart(Angle a, Angle b) { return std::abs(std::remainder((a - b).degrees(), 360.0F)) / 57; }
float apart(Quat a, Quat b) { return std::min(glm::length(a - b), glm::length(a + b)); }
float apart(Color a, Color b) {
  return glm::distance(Vec4(a.r, a.g, a.b, 1) * a.a, Vec4(b.r, b.g, b.b, 1) * b.a);
}

/// Passes `time` in a random number of uneven steps.
template <class Moving>
void update_in_steps(Moving& moving, Seconds time, Dice& dice) {
  for (int steps = dice.below(9); steps > 0; --steps) {
    const Seconds step = time * dice.between(0, 0.5F);
    moving.update(step);
    time -= step;
  }
  moving.update(time);
}

template <class T>
class AnyTransitions : public testing::Test {};
using MovingTypes = testing::Types<float, Vec3, Angle, Quat, Color>;
TYPED_TEST_SUITE(AnyTransitions, MovingTypes, );

TYPED_TEST(AnyTransitions, NeverJumpIgnoreTheFrameRateAndArriveExactly) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    Dice dice(seed);
    TypeParam target;
    roll(dice, target);
    Animated<TypeParam> slow(target);
    Animated<TypeParam> fast(target);
    int unfinished = 0;
    Transition transition;
    for (int change = 0; change < 6; ++change) {
      roll(dice, target);
      transition = dice.transition([&] { --unfinished; });
      const TypeParam before = slow.value();
      slow.set(target, transition);
      fast.set(target, transition.silent());
      ++unfinished;
      ASSERT_EQ(unfinished, 1) << "each ends or is interrupted once; seed " << seed;
      slow.update(1us);
      fast.update(1us);
      ASSERT_LT(apart(slow.value(), before), 0.005) << "seed " << seed;

      const Seconds time(dice.between(0, 0.6F));
      slow.update(time);
      update_in_steps(fast, time, dice);
      ASSERT_LT(apart(slow.value(), fast.value()), 1e-4) << "seed " << seed;
    }
    slow.update(transition.total_duration());
    ASSERT_TRUE(slow.value() == target && !slow.moving()) << "seed " << seed;
    ASSERT_EQ(unfinished, 0) << "seed " << seed;
  }
}

TEST(AnyKeyedChanges, MoveEachItemAsASingleValueWouldAtAnyFrameRate) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    Dice dice(seed);
    test::Bars bars;
    std::map<DataKey, Animated<float>> singles;
    std::vector<float> places;
    for (int change = 0; change < 8; ++change) {
      // Some leave, and the rest are shuffled among new ones.
      std::erase_if(singles, [&](const auto& /*entry*/) { return dice.below(4) == 0; });
      std::vector<DataKey> keys(1 + dice.below(3));
      std::iota(keys.begin(), keys.end(), 10 * change);
      for (const auto& [key, single] : singles) keys.push_back(key);
      std::ranges::shuffle(keys, dice.engine);
      places.resize(keys.size());
      const Transition transition = dice.transition();
      for (std::size_t i = 0; i < keys.size(); ++i) {
        roll(dice, places[i]);
        singles.try_emplace(keys[i], places[i]).first->second.set(places[i], transition);
      }
      bars.set(keys, places, transition);

      for (const Seconds time : {Seconds(0), Seconds(dice.between(0, 0.6F))}) {
        update_in_steps(bars, time, dice);
        for (std::size_t i = 0; i < keys.size(); ++i) {
          singles.at(keys[i]).update(time);
          ASSERT_NEAR(bars.places.value(i), singles.at(keys[i]).value(), 1e-3) << "seed " << seed;
        }
      }
    }
    bars.update(60s);
    ASSERT_EQ(bars.drawn(0), places) << "seed " << seed;
    ASSERT_EQ(bars.drawn(1), std::vector(places.size(), 1.0F)) << "seed " << seed;
    ASSERT_FALSE(bars.moving());
  }
}

TEST(AnyKeyedChanges, WithAStaggerNeverJumpIgnoreTheFrameRateAndStayInTheirRange) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    Dice dice(seed);
    test::Bars slow;
    test::Bars fast;
    const Seconds stagger(dice.between(0, 1));
    for (test::Bars* bars : {&slow, &fast}) bars->places.animate({.stagger = stagger});
    std::map<DataKey, float> before;
    for (int change = 0; change < 8; ++change) {
      const std::vector<DataKey> keys = dice.keys(1 + dice.below(9), 10);
      std::vector<float> places(keys.size());
      for (float& place : places) roll(dice, place);
      const Transition transition = dice.transition();
      for (test::Bars* bars : {&slow, &fast}) bars->set(keys, places, transition);
      for (std::size_t i = 0; i < keys.size(); ++i) {
        if (!before.contains(keys[i])) continue;
        ASSERT_NEAR(slow.places.value(i), before[keys[i]], 1e-4) << "seed " << seed;
      }

      const Seconds time(dice.between(0, 0.6F));
      slow.update(time);
      update_in_steps(fast, time, dice);
      before.clear();
      const auto batches = slow.batches();
      const detail::ArrayState& state = batches.back().attributes[0];
      for (std::size_t i = 0; i < keys.size(); ++i) {
        const float place = before[keys[i]] = slow.places.value(i);
        ASSERT_NEAR(place, fast.places.value(i), 1e-3) << "seed " << seed;
        ASSERT_NEAR(place, std::clamp(place, state.min.x, state.max.x), 1e-3) << "seed " << seed;
      }
    }
  }
}

}  // namespace
}  // namespace gnomon
