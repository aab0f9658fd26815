// How the Lottie player's time and memory grow with nesting, with a shadow's softness with
// threads and with expressions. Times are the best loop of five, for each frame.
#include <algorithm>
#include <string>

#include <fmt/format.h>

#include "gnomon/core/image.hpp"
#include "gnomon/core/log.hpp"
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

/// `count` solids, each with this expression on its keyframed position.
std::string solids_with(std::string_view expression, int count) {
  std::string layers = "{}";
  for (int i = 0; i < count; ++i) {
    layers += fmt::format(R"(,{{"ty":1,"sw":1,"sh":1,"sc":"#000","ks":{{"p":{{"x":"{}",
                             "k":[{{"t":0,"s":[0,0]}},{{"t":2,"s":[9,9]}}]}}}}}})",
                          expression);
  }
  return R"({"w":16,"h":16,"fr":10,"op":10,"layers":[)" + layers + "]}";
}

void time_expressions() {
  constexpr std::string_view bounce =
      "var n = nearestKey(time).index; if (key(n).time > time) n--; var t = $bm_sub(time, "
      "key(n).time), v = velocityAtTime($bm_sub(key(n).time, $bm_div(thisComp.frameDuration, 10)));"
      "var $bm_rt = $bm_sum(value, $bm_div($bm_mul(v, Math.sin(t * 9)), Math.exp(t * 7)))";
  const auto time = [](std::string_view expression, int count) {
    return play(solids_with(expression, count), {16, 16}).milliseconds;
  };
  gnomon::set_log_handler([](auto&&...) {});
  fmt::print("Expressions\n  one bounce: {:.2f} microseconds\n",
             time(bounce, 1000) - time("", 1000));
  for (const char* runaway :
       {"for (time;;);", "for (time;;) try { null.x } catch (e) {}", "function f() { f() } f(time)",
        "for (var s = time + '';;) s += s", "for (;;) toComp([time, 0])"}) {
    fmt::print("  {:42} one: {:5.2f} ms, a hundred: {:5.2f} ms\n", runaway, time(runaway, 1),
               time(runaway, 100));
  }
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
  time_expressions();
}
