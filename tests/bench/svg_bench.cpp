// Times SVG files at 512×512 on one core, beside librsvg if that library is installed:
// svg_bench [FILE...], by default the examples' artwork. Times are the processor's.
#include <cmath>
#include <ctime>
#include <filesystem>

#include <dlfcn.h>
#include <fmt/format.h>

#include "gnomon/core/image.hpp"
#include "gnomon/core/internal/file.hpp"
#include "gnomon/svg/svg.hpp"

#include "bench.hpp"

namespace {

using namespace gnomon;

constexpr int side = 512;

/// The median of three runs.
template <class Work>
double processor_milliseconds(const Work& work) {
  std::vector<double> times(3);
  for (double& time : times) {
    const std::clock_t start = std::clock();
    work();
    time = 1000 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  }
  return bench::median(times);
}

/// librsvg, found when the program runs, so that nothing has to build against it.
class Peer {
 public:
  explicit operator bool() const { return library_ != nullptr; }

  void load_and_draw(const std::string& bytes, Image& image) const {
    std::ranges::fill(image.pixels, Rgba8{});
    void* const none = nullptr;
    void* const handle = call<void*>("rsvg_handle_new_from_data", bytes.data(), bytes.size(), none);
    void* const surface = call<void*>("cairo_image_surface_create_for_data", image.pixels.data(), 0,
                                      side, side, 4 * side);
    void* const context = call<void*>("cairo_create", surface);
    const std::array<double, 4> viewport{0, 0, side, side};
    call<int>("rsvg_handle_render_document", handle, context, viewport.data(), none);
    call<void>("cairo_destroy", context);
    call<void>("cairo_surface_destroy", surface);
    call<void>("g_object_unref", handle);
  }

 private:
  template <class Result, class... Arguments>
  Result call(const char* name, Arguments... arguments) const {
    return reinterpret_cast<Result (*)(Arguments...)>(dlsym(library_, name))(arguments...);
  }

  void* library_ = dlopen("librsvg-2.so.2", RTLD_NOW);
};

/// What a frame of its first second takes, when it follows the one before.
double frame_milliseconds(const Svg& svg, Image& image) {
  SvgRasterizer rasterizer(svg);
  return processor_milliseconds([&] {
           for (int frame = 0; frame < Svg::frame_rate; ++frame) {
             rasterizer.draw(view_of(image), Seconds(frame / Svg::frame_rate),
                             {.target_is_unchanged = true});
           }
         }) /
         Svg::frame_rate;
}

}  // namespace

int main(int argc, char** argv) {
  setenv("RAYON_NUM_THREADS", "1", 1);  // librsvg's filters.
  std::vector<std::filesystem::path> files(argv + 1, argv + argc);
  for (const auto& entry : std::filesystem::recursive_directory_iterator(GNOMON_ASSETS)) {
    if (argc == 1 && entry.path().extension() == ".svg") files.push_back(entry.path());
  }
  const Peer peer;
  Image image({side, side});
  double log_ratios = 0;
  fmt::print("{:44} {:>12} {:>12} {:>12}\n", "ms", "load, draw", "librsvg", "next frame");
  for (const std::filesystem::path& file : files) {
    const std::string bytes = detail::read_file(file);
    const double own =
        processor_milliseconds([&] { SvgRasterizer(parse_svg(bytes)).draw(view_of(image)); });
    const double other =
        peer ? processor_milliseconds([&] { peer.load_and_draw(bytes, image); }) : NAN;
    log_ratios += std::log(other / own);
    const Svg svg = parse_svg(bytes);
    fmt::print("{:44} {:12.2f} {:12.2f} {:12.3f}\n", file.filename().string(), own, other,
               svg.duration() > 0s ? frame_milliseconds(svg, image) : 0);
  }
  if (peer) {
    fmt::print("librsvg takes {:.2f} times as long, in the geometric mean of {} files\n",
               std::exp(log_ratios / static_cast<double>(files.size())), files.size());
  }
}
