#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include <fmt/core.h>

#include "gnomon/core/error.hpp"
#include "gnomon/lottie/rasterizer.hpp"
#include "gnomon/svg/svg.hpp"

#include "artwork.hpp"
#include "commands.hpp"
#include "files.hpp"

namespace gnomon::cli {
namespace {

constexpr double max_timed_frames = 1e6;

void time_artwork(const BenchOptions& options, const Image& picture, int frame_count,
                  const std::function<void(int)>& draw) {
  std::vector<double> times(frame_count);
  for (int frame = 0; frame < frame_count; ++frame) {
    const auto start = std::chrono::steady_clock::now();
    draw(frame);
    const auto elapsed = std::chrono::steady_clock::now() - start;
    times[frame] = std::chrono::duration<double, std::milli>(elapsed).count();
  }
  if (!options.out.empty()) save_premultiplied(picture, options.out);
  std::ranges::sort(times);
  fmt::print(
      "{{\"mean_ms\": {:.5f}, \"median_ms\": {:.5f}, \"max_ms\": {:.5f}, \"frames\": {}, "
      "\"width\": {}, \"height\": {}}}\n",
      std::accumulate(times.begin(), times.end(), 0.0) / frame_count, times[frame_count / 2],
      times.back(), frame_count, picture.size.width, picture.size.height);
}

}  // namespace

void bench_artwork(const BenchOptions& options) {
  if (kind_of(options.file) == FileKind::svg) {
    const Svg svg = load_svg(options.file);
    SvgRasterizer rasterizer(svg);
    Image picture = picture_for(options.file, svg.size(), options.picture.size);
    time_artwork(options, picture, 1, [&](int /*frame*/) { rasterizer.draw(view_of(picture)); });
    return;
  }
  const Lottie lottie = load_lottie(options.file);
  if (lottie.frame_count() > max_timed_frames) {
    throw Error(fmt::format("{}: its {:.0f} frames are too many to time; the limit is {:.0f}",
                            lottie.name(), lottie.frame_count(), max_timed_frames));
  }
  LottieRasterizer rasterizer(lottie);
  Image picture = picture_for(options.file, lottie.size(), options.picture.size);
  const int frame_count = std::max(static_cast<int>(std::ceil(lottie.frame_count())), 1);
  time_artwork(options, picture, frame_count, [&](int frame) {
    rasterizer.draw(view_of(picture), frame,
                    {.threads = options.threads, .target_is_unchanged = true});
  });
}

}  // namespace gnomon::cli
