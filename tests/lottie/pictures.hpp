#pragma once

#include "gnomon/lottie/rasterizer.hpp"

#include "support/support.hpp"

// The files in files/ are 64×64, at 10 frames a second. Colours here are premultiplied.
namespace gnomon::test {

inline constexpr Rgba8 clear{0, 0, 0, 0};
inline constexpr Rgba8 red{255, 0, 0, 255};
inline constexpr Rgba8 green{0, 255, 0, 255};
inline constexpr Rgba8 blue{0, 0, 255, 255};
inline constexpr Rgba8 white{255, 255, 255, 255};
inline constexpr Rgba8 black{0, 0, 0, 255};
inline constexpr Rgba8 half_red{128, 0, 0, 128};

inline Lottie lottie_file(const std::string& name) {
  return load_lottie(std::filesystem::path(LOTTIE_FILES) / (name + ".json"));
}

inline Image frame_of(LottieRasterizer& rasterizer, double frame = 0, Size size = {64, 64}) {
  Image image(size, {1, 2, 3, 4});
  rasterizer.draw(view_of(image), frame);
  return image;
}

inline Image frame_of(const Lottie& lottie, double frame = 0, const LottieSettings& settings = {}) {
  LottieRasterizer rasterizer(lottie, settings);
  return frame_of(rasterizer, frame);
}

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
