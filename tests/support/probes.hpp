#pragma once

#include <vector>

#include "support/support.hpp"

// Checks single pixels of artwork. Colours here are premultiplied.
namespace gnomon::test {

inline constexpr Rgba8 clear{0, 0, 0, 0};
inline constexpr Rgba8 red{255, 0, 0, 255};
inline constexpr Rgba8 green{0, 255, 0, 255};
inline constexpr Rgba8 blue{0, 0, 255, 255};
inline constexpr Rgba8 white{255, 255, 255, 255};
inline constexpr Rgba8 black{0, 0, 0, 255};
inline constexpr Rgba8 half_red{128, 0, 0, 128};

struct Probe {
  int x = 0;
  int y = 0;
  Rgba8 color;
};

inline testing::AssertionResult shows(const Image& image, const std::vector<Probe>& probes) {
  testing::AssertionResult result = testing::AssertionSuccess();
  for (const auto& [x, y, color] : probes) {
    if (difference(image.at(x, y), color) <= 3) continue;
    if (result) result = testing::AssertionFailure();
    result << "\n(" << x << ", " << y << ") is " << image.at(x, y) << ", not " << color;
  }
  return result;
}

}  // namespace gnomon::test
