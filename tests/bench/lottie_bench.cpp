// How the Lottie player's time and memory grow with nesting, with a shadow's softness and with
// threads. Times are the best loop of five, for each frame.
#include <algorithm>
#include <string>

#include <fmt/core.h>

#include "gnomon/core/image.hpp"
#include "gnomon/lottie/rasterizer.hpp"

#include "bench.hpp"
#include "nested_precomps.hpp"

namespace {

struct LoopCost {
  double milliseconds = 1e9;
  double megabytes = 0;
  int surfaces = 0;
  int late_allocations = 0;  ///< Of surfaces, after the first loop.
};

LoopCost play(const std::string& file, gnomon::Size size, int threads = 1) {
  const gnomon::Lottie lottie = gnomon::parse_lottie(file);
  gnomon::LottieRasterizer rasterizer(lottie);
  gnomon::Image image(size);
  LoopCost cost;
  for (int loop = 0; loop < 5; ++loop) {
    const double time = gnomon::bench::milliseconds([&] {
      for (int frame = 0; frame < lottie.frame_count(); ++frame) {
        rasterizer.draw(view_of(image), frame, {.threads = threads});
        if (loop > 0) cost.late_allocations += rasterizer.stats().surfaces_allocated;
      }
    });
    cost.milliseconds = std::min(cost.milliseconds, time / lottie.frame_count());
  }
  cost.megabytes = static_cast<double>(rasterizer.stats().memory_bytes) / 1e6;
  cost.surfaces = rasterizer.stats().surfaces_drawn;
  return cost;
}

}  // namespace

int main() {
  using gnomon::bench::nested_precomps;
  fmt::print("Nested, translucent, shadowed precomps at 256x256\n");
  for (const int depth : {10, 50, 100}) {
    const LoopCost cost = play(nested_precomps(depth), {256, 256});
    fmt::print(
        "  {:3} deep: {:6.2f} ms ({:.3f} each), {:5.1f} MB ({:.2f} each), {} surfaces, "
        "{} allocated after the first loop\n",
        depth, cost.milliseconds, cost.milliseconds / depth, cost.megabytes, cost.megabytes / depth,
        cost.surfaces, cost.late_allocations);
  }
  fmt::print("One shadow at 1024x1024\n");
  for (const float softness : {2.0F, 20.0F, 200.0F}) {
    fmt::print("  sigma {:3} pixels: {:6.2f} ms\n", softness,
               play(nested_precomps(1, softness), {1024, 1024}).milliseconds);
  }
  fmt::print("One shadow at 2048x2048\n");
  for (const int threads : {1, 0}) {
    fmt::print("  {}: {:6.2f} ms\n", threads == 1 ? "one thread " : "all threads",
               play(nested_precomps(1), {2048, 2048}, threads).milliseconds);
  }
}
