#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <random>
#include <vector>

#include "gnomon/motion/animated_array.hpp"

namespace gnomon::test {

/// Seeded random values for property tests.
struct Dice {
  explicit Dice(unsigned seed) : engine(seed) {}

  int below(int end) { return static_cast<int>(engine() % end); }
  float between(float low, float high) {
    return low + (high - low) * static_cast<float>(below(1 << 24)) / (1 << 24);
  }
  /// Within `reach` of the origin along each axis.
  Vec3 point(float reach) {
    return {between(-reach, reach), between(-reach, reach), between(-reach, reach)};
  }
  Color color() { return {between(0, 1), between(0, 1), between(0, 1)}; }
  Quat rotation() {
    const Vec3 turns = point(180);
    return rotation_y(degrees(turns.y)) * rotation_x(degrees(turns.x)) *
           rotation_z(degrees(turns.z));
  }
  /// `count` different ones, all below `end`.
  std::vector<DataKey> keys(std::size_t count, std::size_t end) {
    std::vector<DataKey> all(end);
    std::iota(all.begin(), all.end(), 0);
    std::ranges::shuffle(all, engine);
    all.resize(count);
    return all;
  }
  /// A tween or a spring, which calls `on_over` when it ends or is interrupted.
  Transition transition(const Callback& on_over = {}) {
    const Seconds time(between(0.1F, 0.8F));
    const Seconds delay(below(4) == 0 ? between(0, 0.3F) : 0);
    if (below(2) == 0) return Spring{time, between(0.2F, 1.5F), delay, {}, on_over, on_over};
    constexpr std::array curves{ease::linear,      ease::cubic_in_out, ease::quad_out,
                                ease::back_in_out, ease::sine_in,      ease::bounce_out};
    return Tween{time, curves.at(below(curves.size())), delay, {}, on_over, on_over};
  }

  std::mt19937 engine;
};

}  // namespace gnomon::test
