// What Lottie players cost the main thread: a slow one against a trivial one, many live ones, and
// as many baked ones.

#include <cmath>
#include <thread>

#include <fmt/format.h>

#include "gnomon/overlay/overlay.hpp"
#include "gnomon/platform/headless_context.hpp"
#include "gnomon/render/renderer.hpp"

#include "bench.hpp"

namespace gnomon {
namespace {

constexpr Seconds frame_step{1.0 / 60};

/// 256 pixels a side: translucent stars that turn, so that no coverage is reused.
Lottie turning_stars(int count) {
  std::string shapes;
  for (int i = 0; i < count; ++i) {
    shapes += fmt::format(
        R"({}{{"ty":"gr","it":[{{"ty":"sr","sy":1,"pt":{{"k":12}},"p":{{"k":[0,0]}},"r":{{"k":{}}},
           "or":{{"k":{}}},"ir":{{"k":40}},"os":{{"k":0}},"is":{{"k":0}}}},
           {{"ty":"fl","c":{{"k":[1,0.6,0.2,1]}},"o":{{"k":30}}}},{{"ty":"tr"}}]}})",
        i > 0 ? "," : "", i * 0.37, 125 - i % 20);
  }
  return parse_lottie(R"({"v":"5.7.0","fr":60,"ip":0,"op":60,"w":256,"h":256,"layers":[
      {"ty":4,"ip":0,"op":60,"st":0,"ks":{"p":{"k":[128,128]},"r":{"a":1,"k":[
        {"t":0,"s":[0],"o":{"x":0,"y":0},"i":{"x":1,"y":1}},{"t":60,"s":[90]}]}},"shapes":[)" +
                      shapes + "]}]}");
}

/// With enough stars that a frame takes the time given.
Lottie slow_animation(double wanted_milliseconds) {
  int count = 200;
  for (int attempt = 0; attempt < 3; ++attempt) {
    Image picture({256, 256});
    LottieRasterizer rasterizer(turning_stars(count));
    double frame = 0;
    const double time =
        bench::median_milliseconds(3, [&] { rasterizer.draw(view_of(picture), ++frame); });
    count = static_cast<int>(count * wanted_milliseconds / time);
  }
  return turning_stars(count);
}

class PlayerBench {
 public:
  template <class Content>
  void add_players(const Content& content, int count, float side) {
    for (int i = 0; i < count; ++i) {
      const int row = i / 20;
      const Player player =
          overlay_.add(content, {.position = Vec2(i % 20, row) * side, .size = Vec2(side)});
      player.play({.loop = true});
      player.seek(i % 60);
    }
  }

  /// Runs frames at 60 a second, or as fast as they go, and returns the main thread's median
  /// milliseconds to update the overlay and issue its drawing.
  double run(const char* name, RasterMode mode, int frames = 120) {
    overlay_.set_view({target_.size, 1, mode});
    std::vector<double> times;
    std::vector<double> whole_times;
    int calls = 0;
    for (int frame = 0; frame < frames; ++frame) {
      const auto next_frame = std::chrono::steady_clock::now() + frame_step;
      const int calls_before = renderer_.stats().draw_calls;
      times.push_back(bench::milliseconds([&] {
        overlay_.update(frame_step);
        renderer_.draw(overlay_.draw_list(), target_);
      }));
      whole_times.push_back(times.back() + bench::milliseconds([&] { renderer_.finish(); }));
      calls = renderer_.stats().draw_calls - calls_before;
      std::this_thread::sleep_until(next_frame);
    }
    ItemStats total;
    for (const ItemStats& each : overlay_.stats()) {
      total.raster_time += each.raster_time;
      total.drawn_frames += each.drawn_frames;
      total.skipped_frames += each.skipped_frames;
      total.memory_bytes += each.memory_bytes;
    }
    const double median = bench::median(times);
    fmt::print("{:<24} {:7.2f} {:7.2f} {:10.2f} {:6} {:7} {:8} {:7.1f}\n", name, median,
               bench::median(whole_times), total.raster_time.count() * 1e3, calls,
               total.drawn_frames, total.skipped_frames,
               static_cast<double>(total.memory_bytes) / 1e6);
    overlay_ = {};
    std::this_thread::sleep_for(200ms);  // For the workers to finish.
    return median;
  }

 private:
  HeadlessContext context_;
  Renderer renderer_{context_.loader()};
  Target target_ = renderer_.offscreen({1280, 720});
  Overlay overlay_;
};

}  // namespace
}  // namespace gnomon

int main() {
  using namespace gnomon;
  PlayerBench bench;
  const auto time = [&](const char* name, const auto& content, int count, float side,
                        RasterMode mode = RasterMode::live, int frames = 120) {
    bench.add_players(content, count, side);
    return bench.run(name, mode, frames);
  };
  fmt::print("{:<24} {:>7} {:>7} {:>10} {:>6} {:>7} {:>8} {:>7}\n", "", "main ms", "whole",
             "raster ms", "calls", "drawn", "skipped", "MB");
  const Lottie slow = slow_animation(100);
  const double trivial = time("trivial, live", turning_stars(1), 1, 256);
  const double heavy = time("slow, live", slow, 1, 256);
  time("slow, synchronous", slow, 1, 256, RasterMode::synchronous, 12);

  const Lottie flower = turning_stars(8);
  const BakedLottie clips(flower, {.scale = 0.25F});
  const double few = time("20 live players", flower, 20, 64);
  const double many = time("200 live players", flower, 200, 64);
  const double baked = time("200 baked instances", clips, 200, 64);
  fmt::print("slow / trivial {:.2f}; 200 / 20 live {:.1f}; live / baked {:.1f}; baked {:.1f} MB\n",
             heavy / trivial, many / few, many / baked,
             static_cast<double>(clips.memory_bytes()) / 1e6);
}
