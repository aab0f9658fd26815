#pragma once

#include "gnomon/lottie/rasterizer.hpp"

#include "support/probes.hpp"

// The files in files/ are 64×64, at 10 frames a second.
namespace gnomon::test {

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

}  // namespace gnomon::test
