#include <algorithm>
#include <cmath>
#include <functional>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"
#include "gnomon/lottie/rasterizer.hpp"
#include "gnomon/svg/svg.hpp"

#include "artwork.hpp"
#include "commands.hpp"
#include "files.hpp"
#include "timing.hpp"

namespace gnomon::cli {
namespace {

constexpr double max_timed_frames = 1e6;

int frames_to_time(const std::string& name, double frames) {
  if (frames > max_timed_frames) {
    throw Error(fmt::format("{}: its {:.0f} frames are too many to time; the limit is {:.0f}", name,
                            frames, max_timed_frames));
  }
  return std::max(static_cast<int>(std::ceil(frames)), 1);
}

void time_artwork(const BenchOptions& options, const Image& picture, int frame_count,
                  const std::function<void(int)>& draw) {
  std::vector<double> times(frame_count);
  for (int frame = 0; frame < frame_count; ++frame) {
    const Clock::time_point start = Clock::now();
    draw(frame);
    times[frame] = Milliseconds(Clock::now() - start).count();
  }
  if (!options.out.empty()) save_premultiplied(picture, options.out);
  fmt::print("{{{}}}\n", timing_members(times, picture.size));
}

}  // namespace

void bench_artwork(const BenchOptions& options) {
  if (kind_of(options.file) == FileKind::svg) {
    const Svg svg = load_svg(options.file);
    SvgRasterizer rasterizer(svg);
    Image picture = picture_for(options.file, svg.size(), options.picture.size);
    const int count = frames_to_time(svg.name(), svg.duration().count() * Svg::frame_rate);
    time_artwork(options, picture, count, [&](int frame) {
      rasterizer.draw(view_of(picture), Seconds(frame / Svg::frame_rate),
                      {.threads = options.threads, .target_is_unchanged = true});
    });
    return;
  }
  const Lottie lottie = load_lottie(options.file);
  const int frame_count = frames_to_time(lottie.name(), lottie.frame_count());
  LottieRasterizer rasterizer(lottie);
  Image picture = picture_for(options.file, lottie.size(), options.picture.size);
  time_artwork(options, picture, frame_count, [&](int frame) {
    rasterizer.draw(view_of(picture), frame,
                    {.threads = options.threads, .target_is_unchanged = true});
  });
}

}  // namespace gnomon::cli
