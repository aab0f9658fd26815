// Arrays in transition: a million points on the GPU and on the CPU, and instances at two scales.

#include <random>

#include <fmt/format.h>

#include "gnomon/platform/headless_context.hpp"
#include "gnomon/render/renderer.hpp"
#include "gnomon/scene/camera.hpp"
#include "gnomon/scene/item_sets.hpp"

#include "bench.hpp"

namespace gnomon {
namespace {

std::vector<Vec3> random_cloud(std::size_t count, unsigned seed) {
  std::mt19937 random(seed);
  std::uniform_real_distribution<float> coordinate(-4, 4);
  std::vector<Vec3> cloud(count);
  for (Vec3& point : cloud) point = {coordinate(random), coordinate(random), coordinate(random)};
  return cloud;
}

struct ArrayCost {
  double set = 0;  ///< Milliseconds, as are the next two.
  double moving = 0;
  double resting = 0;
  double megabytes = 0;
};

template <class Set>
ArrayCost measure(const HeadlessContext& context, const char* name, Set set, std::size_t count,
                  bool on_gpu = true) {
  Renderer renderer(context.loader(), {.ambient_occlusion = false,
                                       .tone_mapper = ToneMapper::none,
                                       .anti_aliasing = AntiAliasing::none,
                                       .gpu_transitions = on_gpu});
  const Target target = renderer.offscreen({1280, 720});
  Scene scene;
  const Node camera = scene.add("camera", Transform{.position = {0, 0, 14}}, Camera{});
  Node node = scene.add("set", std::move(set));
  const auto frame = [&] {
    scene.update(16ms);
    renderer.draw(scene, camera, target);
    renderer.finish();
  };

  ArrayCost cost;
  frame();
  const std::size_t empty_bytes = renderer.stats().gpu_bytes;
  node.edit<Set>([&](Set& items) { items.positions.set(random_cloud(count, 1)); });
  cost.resting = bench::median_milliseconds(5, frame);
  const std::vector<Vec3> next = random_cloud(count, 2);
  cost.set = bench::milliseconds(
      [&] { node.edit<Set>([&](Set& items) { items.positions.set(next, 10s); }); });
  cost.moving = bench::median_milliseconds(5, frame);
  const RenderStats& stats = renderer.stats();
  cost.megabytes = static_cast<double>(stats.gpu_bytes - empty_bytes) / 1e6;
  fmt::print("{:<16} {:9} {:7.1f} {:10.1f} {:11.1f} {:12.1f} {:7.1f}\n", name, count, cost.set,
             cost.moving, cost.resting, static_cast<double>(stats.uploaded_bytes) / 1e6,
             cost.megabytes);
  return cost;
}

Points one_pixel_points() {
  Points points;
  points.sizes.fill(1);
  return points;
}

Instances small_tetrahedra() {
  const Mesh shape = mesh({.positions = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}},
                           .indices = {0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2}});
  Instances instances({shape});
  instances.scales.fill(Vec3(0.01F));
  return instances;
}

}  // namespace
}  // namespace gnomon

int main() {
  using namespace gnomon;
  const HeadlessContext context;
  fmt::print("{:<16} {:>9} {:>7} {:>10} {:>11} {:>12} {:>7}\n", "", "items", "set ms", "moving ms",
             "resting ms", "MB a frame", "GPU MB");
  const ArrayCost gpu = measure(context, "points, GPU", one_pixel_points(), 1'000'000);
  const ArrayCost cpu = measure(context, "points, CPU", one_pixel_points(), 1'000'000, false);
  const ArrayCost few = measure(context, "instances", small_tetrahedra(), 100'000);
  const ArrayCost many = measure(context, "instances", small_tetrahedra(), 1'000'000);
  fmt::print(
      "CPU / GPU {:.2f}; ten times the instances: {:.1f} times the time, {:.1f} the memory\n",
      cpu.moving / gpu.moving, many.moving / few.moving, many.megabytes / few.megabytes);
}
