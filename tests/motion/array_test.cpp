#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <random>

#include <glm/geometric.hpp>

#include "gnomon/motion/animated.hpp"
#include "gnomon/motion/animated_array.hpp"
#include "gnomon/motion/internal/morph.hpp"

#include "bars.hpp"
#include "support/support.hpp"

namespace gnomon {
namespace {

using test::Bars;
using test::Floats;

Tween one_even_second() { return {1s, ease::linear}; }

TEST(Arrays, KeysFollowItemsThroughReorderingFilteringAndGrowth) {
  Bars bars;
  bars.set({1, 2, 3}, {10, 20, 30});
  bars.set({3, 9, 1}, {40, 90, 0}, one_even_second());
  bars.update(500ms);
  EXPECT_EQ(bars.drawn(0), (Floats{20, 35, 90, 5}));
  EXPECT_EQ(bars.drawn(1), (Floats{0.5F, 1, 0.5F, 1}));
  EXPECT_EQ(bars.size(), 3);
  bars.update(500ms);
  EXPECT_EQ(bars.drawn(0), (Floats{40, 90, 0}));
  EXPECT_FALSE(bars.moving());
}

TEST(Arrays, AnItemThatReturnsWhileLeavingTurnsRound) {
  Bars bars;
  bars.set({1, 2}, {10, 20});
  bars.set({1}, {10}, one_even_second());
  bars.update(500ms);
  bars.set({2, 1}, {20, 10}, one_even_second());
  EXPECT_EQ(bars.drawn(1), (Floats{0.5F, 1}));
  bars.update(500ms);
  EXPECT_EQ(bars.drawn(1), (Floats{0.75F, 1}));
}

TEST(Arrays, NoChangeInMidFlightMakesAJumpOrLeavesAStaleItem) {
  std::mt19937 random(5);
  const auto seen = [](const Bars& bars) {
    std::multimap<float, float> sizes_by_place;
    const Floats places = bars.drawn(0);
    const Floats sizes = bars.drawn(1);
    for (std::size_t i = 0; i < places.size(); ++i) {
      if (std::abs(sizes[i]) > 1e-3F) sizes_by_place.emplace(places[i], sizes[i]);
    }
    return sizes_by_place;
  };
  for (const bool keyed : {false, true}) {
    Bars bars;
    Floats places;
    for (int change = 0; change < 200; ++change) {
      std::vector<DataKey> keys(12);
      std::iota(keys.begin(), keys.end(), 100);
      std::ranges::shuffle(keys, random);
      places.resize(1 + random() % 11);
      for (float& place : places) place = std::uniform_real_distribution(0.0F, 1e3F)(random);
      keys.resize(keyed ? places.size() : 0);

      const auto before = seen(bars);
      bars.set(keys, places, change % 3 == 0 ? Transition(Spring{}) : Transition(1s));
      const auto after = seen(bars);
      ASSERT_EQ(after.size(), before.size());
      for (auto a = after.begin(), b = before.begin(); a != after.end(); ++a, ++b) {
        EXPECT_NEAR(a->first, b->first, 1e-3);
        EXPECT_NEAR(a->second, b->second, 1e-5);
      }
      bars.update(Seconds(0.05 * (1 + random() % 8)));
    }
    bars.update(10s);
    EXPECT_EQ(bars.drawn(0), places);
  }
}

TEST(Arrays, MoveAsSingleValuesDoAndStayInTheirStatedRange) {
  Bars bars;
  Animated<float> single;
  bars.places.set({0.0F});
  for (const float target : {50.0F, -20.0F, 5.0F}) {
    const Spring spring{.damping = 0.2F};
    bars.places.set({target}, spring);
    single.set(target, spring);
    for (int frame = 0; frame < 15; ++frame) {
      bars.update(20ms);
      single.update(20ms);
      EXPECT_NEAR(bars.places.value(0), single.value(), 1e-3);
      const detail::ArrayState& state = bars.batches()[0].attributes[0];
      EXPECT_GE(single.value(), state.min.x - 1e-2F);
      EXPECT_LE(single.value(), state.max.x + 1e-2F);
    }
  }
}

TEST(Arrays, EachAttributeHasItsOwnTransitionAndStagger) {
  Bars bars;
  bars.set({}, {0, 0, 0});
  bars.places.animate({.transition = one_even_second(), .stagger = 1s});
  bars.set({}, {8, 8, 8}, {}, {2, 2, 2});
  EXPECT_EQ(bars.drawn(1), (Floats{2, 2, 2})) << "sizes did not opt in";
  bars.update(750ms);
  EXPECT_EQ(bars.drawn(0), (Floats{6, 2, 0}));
  bars.update(1250ms);
  EXPECT_EQ(bars.drawn(0), (Floats{8, 8, 8}));

  bars.places.animate({.stagger = [](std::size_t i) { return i == 1 ? 0s : 2s; }});
  bars.places.fill(0, one_even_second());
  bars.update(1s);
  EXPECT_EQ(bars.drawn(0), (Floats{8, 0, 8}));
}

TEST(Arrays, ItemsEnterAndExitByAValueOrAFunctionAlsoWithTheirWholeSet) {
  Bars bars;
  bars.places.animate(
      {.enter = -10.0F, .exit = [](float place, std::size_t i) { return place + 100 * (i + 1); }});
  bars.set({}, {10, 30}, one_even_second());
  bars.update(500ms);
  EXPECT_EQ(bars.drawn(0), (Floats{0, 10}));
  bars.update(500ms);

  bars.set_visible(false, one_even_second());
  bars.update(500ms);
  EXPECT_EQ(bars.drawn(0), (Floats{60, 130}));
  bars.update(500ms);
  EXPECT_TRUE(bars.batches().empty());
  bars.set_visible(true, one_even_second());
  EXPECT_EQ(bars.drawn(0), (Floats{-10, -10}));
  bars.clear(1s);
  bars.update(1s);
  EXPECT_EQ(bars.size(), 0);
  EXPECT_TRUE(bars.batches().empty());
}

TEST(Arrays, CallbacksComeOnceAndWaitForTheLastItem) {
  Bars bars;
  bars.set({}, {0, 0});
  bars.places.animate({.stagger = 1s});
  std::string calls;
  const Tween tween{.duration = 1s,
                    .on_start = [&] { calls += 's'; },
                    .on_end = [&] { calls += 'e'; },
                    .on_interrupt = [&] { calls += 'i'; }};
  bars.set({}, {1, 1}, tween, {2, 2});
  bars.update(1500ms);
  EXPECT_EQ(calls, "s");
  bars.set({}, {3, 3}, tween, {3, 3});
  bars.update(2s);
  EXPECT_EQ(calls, "sise");
}

TEST(Arrays, TheSameTargetDoesNotRestart) {
  Bars bars;
  bars.set({7}, {0});
  for (int frame = 0; frame < 10; ++frame) {
    bars.set({7}, {1}, 1s);
    bars.sizes.fill(5, 1s);
    bars.update(100ms);
  }
  EXPECT_FALSE(bars.moving());
  const std::uint64_t revision = bars.batches()[0].revision;
  bars.update(1s);
  EXPECT_EQ(bars.batches()[0].revision, revision);
}

TEST(Arrays, AnItemWhoseTargetStaysKeepsItsClock) {
  for (const Seconds stagger : {Seconds(0), Seconds(0.3)}) {
    for (const bool reorders : {false, true}) {
      Bars bars;
      bars.set({1, 2}, {0, 0});
      bars.places.animate({.stagger = stagger});
      bars.set({1, 2}, {1, 10}, 600ms);
      Animated<float> alone;
      alone.set(10, Tween{.duration = 600ms, .delay = stagger});
      for (int tick = 1; tick <= 9; ++tick) {
        bars.update(100ms);
        alone.update(100ms);
        const bool swapped = reorders && tick % 2 == 1;
        const auto other = static_cast<float>(tick + 1);
        if (swapped) bars.set({2, 1, 7}, {10, other, 0}, Spring{});
        if (!swapped) bars.set({1, 2}, {other, 10}, 2s);
        EXPECT_NEAR(bars.places.value(swapped ? 0 : 1), alone.value(), 1e-3) << tick;
      }
      EXPECT_EQ(alone.value(), 10);
    }
  }
}

TEST(Arrays, AnAttributeThatIsLeftOutGoesOnWhenTheKeysChange) {
  Bars bars;
  bars.set({1, 2}, {0, 0});
  int ends = 0;
  bars.sizes.set({3, 5}, Tween{.duration = 1s, .easing = ease::linear, .on_end = [&] { ++ends; }});
  bars.update(250ms);
  bars.set({2}, {0});
  bars.update(250ms);
  EXPECT_EQ(bars.drawn(1), Floats{3});
  bars.update(500ms);
  EXPECT_EQ(ends, 1);
}

TEST(Arrays, TrailMovingTargetsByLessThanTheDurationAndTheirDelay) {
  for (const Seconds stagger : {Seconds(0), Seconds(0.3)}) {
    Bars bars;
    bars.set({1, 2}, {0, 0});
    bars.places.animate({.stagger = stagger});
    for (int frame = 1; frame <= 300; ++frame) {
      const float target = static_cast<float>(frame) / 6;  // 10 a second.
      bars.set({1, 2}, {target, -target}, 600ms);
      bars.update(Seconds(1.0 / 60));
      ASSERT_LE(target - bars.places.value(0), 6);
      ASSERT_LE(target + bars.places.value(1), 6 + 10 * stagger.count());
    }
    EXPECT_NEAR(bars.places.value(1), -46, 0.2);
    bars.update(600ms);
    EXPECT_EQ(bars.drawn(0), (Floats{50, -50}));
  }
}

TEST(Arrays, AKeyThatReturnsWhileLeavingKeepsWhatTheDataLeavesOut) {
  Bars bars;
  bars.set({1, 2, 3}, {10, 20, 30}, {}, {4, 5, 6});
  bars.set({1}, {10}, 1s);
  bars.update(300ms);
  bars.set({3}, {30}, 1s);
  EXPECT_EQ(bars.sizes.target(0), 6);
  bars.set({}, {}, 1s);
  bars.set({2, 9, 1}, {20, 90, 10}, 1s);
  bars.update(1s);
  EXPECT_EQ(bars.drawn(1), (Floats{5, 1, 4}));

  bars.set({9}, {90}, 1s);
  bars.sizes.fill(2);
  bars.set({1, 9}, {10, 90}, 1s);
  EXPECT_EQ(bars.sizes.target(0), 2) << "a fill is for those that come later too";
}

TEST(Arrays, AnglesTakeTheShortWay) {
  Bars bars;
  bars.angles.set({350_deg});
  bars.angles.set({10_deg}, 1s);
  bars.update(500ms);
  EXPECT_NEAR(bars.angles.value(0).degrees(), 0, 1e-3);
}

TEST(Arrays, BadDataNamesItsCauseAndChangesNothing) {
  Bars bars;
  bars.set({1, 2}, {0, 0});
  bars.set({1, 2}, {10, 20}, one_even_second());
  const auto refuses = [](const std::function<void()>& change, std::string_view cause) {
    return test::throws_error(change, {cause});
  };
  EXPECT_TRUE(refuses([&] { bars.set({}, {1, 2}, 1s, {1, 2, 3}); }, "sizes has 3"));
  EXPECT_TRUE(refuses([&] { bars.set({1}, {1, 2}); }, "unequal length"));
  EXPECT_TRUE(refuses([&] { bars.places.set({1, 2, 3}); }, "unequal length"));
  EXPECT_TRUE(refuses([&] { bars.set({44, 5, 44}, {1, 2, 3}); }, "44"));
  EXPECT_TRUE(refuses([&] { bars.set({1, 2}, {1, NAN}); }, "places[1]"));
  EXPECT_TRUE(refuses([&] { bars.set({1, 2}, {1, 2}, -1s); }, "negative"));
  EXPECT_TRUE(refuses([&] { bars.places.animate({.stagger = -1s}); }, "stagger"));
  EXPECT_TRUE(refuses([&] { bars.places.value(2); }, "2 items"));
  bars.update(500ms);
  EXPECT_EQ(bars.drawn(0), (Floats{5, 10}));
}

TEST(Morph, MatchingVerticesKeepsBothShapesAndUntwistsRings) {
  const std::vector<Vec3> corners{{1, 1, 0}, {1, -1, 0}, {-1, -1, 0}, {-1, 1, 0}};
  std::vector<Vec3> square = corners;
  std::vector<Vec3> ring;
  ring.reserve(16);
  for (int i = 0; i < 16; ++i) ring.emplace_back(std::cos(i * 0.3927F), std::sin(i * 0.3927F), 0);
  const std::vector<Vec3> ring_before = ring;

  detail::match_vertices(square, ring, true);
  EXPECT_EQ(ring, ring_before);
  ASSERT_EQ(square.size(), 16);
  for (const Vec3 corner : corners) EXPECT_EQ(std::ranges::count(square, corner), 1);
  for (std::size_t i = 0; i < 16; ++i) {
    EXPECT_FLOAT_EQ(std::max(std::abs(square[i].x), std::abs(square[i].y)), 1);
    EXPECT_LT(glm::distance(square[i], ring[i]), 0.5F);
  }
}

}  // namespace
}  // namespace gnomon
