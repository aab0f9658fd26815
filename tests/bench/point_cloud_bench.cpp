// How a frame grows with the points of a cloud. It takes about 3 GB of memory.

#include <cmath>

#include <fmt/format.h>

#include "gnomon/gnomon.hpp"

#include "bench.hpp"

namespace gnomon::bench {
namespace {

/// Hills of 400 m a side, with a third of the points in 6 m of scrub above them.
Mesh scanned_hills(std::size_t count) {
  MeshData data{.topology = Topology::points};
  std::vector<std::uint16_t> intensities(count);
  data.positions.reserve(count);
  std::uint64_t state = 1;
  const auto random = [&] {
    state = state * 6364136223846793005U + 1442695040888963407U;
    return static_cast<float>(state >> 40) * 0x1p-24F;
  };
  for (std::size_t i = 0; i < count; ++i) {
    const float x = 400 * random() - 200;
    const float z = 400 * random() - 200;
    const float scrub = i % 3 == 0 ? 6 * random() : 0;
    data.positions.emplace_back(x, 15 * std::sin(x / 40) * std::cos(z / 55) + scrub, z);
    intensities[i] = static_cast<std::uint16_t>(1000 * scrub);
  }
  data.scalars.push_back({"intensity", std::move(intensities)});
  return mesh(std::move(data));
}

void cloud_frames(const HeadlessContext& context, std::size_t count) {
  Renderer renderer(context.loader(), {.ambient_occlusion = false, .eye_dome_lighting = 1});
  Scene scene;
  scene.add("scan", Model{scanned_hills(count)}, ScalarColors{.name = "intensity"});
  const Node camera = scene.add("camera", Camera{});
  const auto frame = [&] {
    renderer.draw(scene, camera, renderer.offscreen({1280, 720}));
    renderer.finish();
  };
  const auto start = std::chrono::steady_clock::now();
  frame();
  fmt::print("  {:8} points: first frame {:.1f} s", count,
             Seconds(std::chrono::steady_clock::now() - start).count());
  for (const auto& [name, eye] :
       {std::pair("far", DVec3(0, 900, 1200)), std::pair("all in view", DVec3(0, 300, 400)),
        std::pair("inside", DVec3(0, 50, 150))}) {
    camera.set(Transform{eye});
    camera.look_at({0, 0, 0});
    fmt::print(", {} {:.0f} ms", name, median_milliseconds(5, frame));
  }
  fmt::print("\n");
}

}  // namespace
}  // namespace gnomon::bench

int main() {
  const gnomon::HeadlessContext context;
  fmt::print("Frames at 1280x720, with scalars and eye-dome lighting\n");
  for (const std::size_t count : {5'000'000, 50'000'000})
    gnomon::bench::cloud_frames(context, count);
}
