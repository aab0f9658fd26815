#pragma once

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "support/support.hpp"

namespace gnomon::test {

/// A folder that the build names, unless the environment variable of that name gives another.
inline std::filesystem::path folder_from(const char* variable, const char* built_in) {
  const char* given = std::getenv(variable);
  return given != nullptr ? given : built_in;
}

/// Compares a picture with tests/goldens/NAME.png, or replaces that if GNOMON_RENEW_GOLDENS is set.
/// Drivers round edges differently, so differences are first averaged over 3×3 pixels. A picture
/// that fails is saved in the current folder.
inline testing::AssertionResult matches_golden(const Image& picture, const std::string& name) {
  constexpr double greatest_mean = 0.75;  // Levels of 255.
  constexpr double visible = 16;
  constexpr double greatest_visible_share = 0.003;
  const auto path = folder_from("GNOMON_GOLDENS", GNOMON_GOLDENS) / (name + ".png");
  if (std::getenv("GNOMON_RENEW_GOLDENS") != nullptr) save_png(picture, path);
  const Image golden = load_image(path);
  if (golden.size != picture.size)
    return testing::AssertionFailure() << path << " has another size";

  double mean = 0;
  double visible_share = 0;
  const double share = 1.0 / (picture.size.width - 2) / (picture.size.height - 2);
  for (int y = 0; y + 2 < picture.size.height; ++y) {
    for (int x = 0; x + 2 < picture.size.width; ++x) {
      double most = 0;
      for (const auto channel : {&Rgba8::r, &Rgba8::g, &Rgba8::b, &Rgba8::a}) {
        int sum = 0;
        for (int i = 0; i < 9; ++i) {
          sum +=
              picture.at(x + i % 3, y + i / 3).*channel - golden.at(x + i % 3, y + i / 3).*channel;
        }
        most = std::max(most, std::abs(sum) / 9.0);
      }
      mean += most * share;
      visible_share += most > visible ? share : 0;
    }
  }
  if (mean <= greatest_mean && visible_share <= greatest_visible_share)
    return testing::AssertionSuccess();
  const auto actual = std::filesystem::absolute(name + ".actual.png");
  save_png(picture, actual);
  return testing::AssertionFailure()
         << actual << " differs from " << path << " by " << mean << " on average, and visibly in "
         << 100 * visible_share << "% of its pixels";
}

}  // namespace gnomon::test
