// How time and memory grow with the number of nodes, while the view and what moves stay the same.

#include <cmath>
#include <numeric>
#include <random>

#include <fmt/format.h>
#include <malloc.h>

#include "gnomon/platform/headless_context.hpp"
#include "gnomon/render/renderer.hpp"
#include "gnomon/scene/camera.hpp"
#include "gnomon/scene/light.hpp"
#include "gnomon/scene/model.hpp"
#include "gnomon/scene/primitives.hpp"

#include "bench.hpp"

namespace gnomon::bench {
namespace {

/// A square field of cubes, made in a shuffled order so that no luck of order helps the culling.
void field_of_cubes(const HeadlessContext& context, Scene& scene, int count) {
  constexpr int moving_count = 1000;
  Renderer renderer(context.loader(),
                    {.ambient_occlusion = false, .anti_aliasing = AntiAliasing::none});
  const Model cube_model{cube(0.5F)};
  scene.add("first", cube_model);
  scene.add("sun", Transform{.rotation = rotation_x(60_deg)}, Light{LightType::directional});
  const Node camera = scene.add("camera", Transform{{0, 40, 0}, rotation_x(-90_deg)}, Camera{});
  const auto draw = [&] {
    renderer.draw(scene, camera, renderer.offscreen({640, 360}));
    renderer.finish();
  };
  draw();

  std::vector<int> places(count);
  std::iota(places.begin(), places.end(), 0);
  std::shuffle(places.begin(), places.end(), std::minstd_rand());
  const auto side = static_cast<int>(std::sqrt(count));
  std::vector<Node> moving;
  malloc_trim(0);
  const double before = resident_bytes();
  const double build = milliseconds([&] {
    for (const int place : places) {
      const glm::ivec2 cell = glm::ivec2(place % side, place / side) - side / 2;
      const Node node = scene.add("cube", Transform{.position = {cell.x, 0, cell.y}}, cube_model);
      if (moving.size() < moving_count) moving.push_back(node);
    }
    draw();
  });
  malloc_trim(0);
  const double bytes = (resident_bytes() - before) / count;

  std::vector<double> updates;
  const double frame = median_milliseconds(31, [&] {
    const double moves = milliseconds([&] {
      for (Node node : moving) node.translate({0, 0.01, 0});
    });
    draw();
    updates.push_back(moves + 1000 * renderer.stats().passes.front().time.count());
  });
  fmt::print(
      "  {:7} nodes: {:3.0f} bytes each, built and first drawn in {:4.0f} ms; update {:.2f} ms, "
      "frame {:.1f} ms with {} in view\n",
      count, bytes, build, median(updates), frame, renderer.stats().models);
}

void family(int count, bool nested) {
  Scene scene;
  Node top = scene.add("top");
  std::vector<Node> nodes{top};
  const double build = milliseconds([&] {
    for (int i = 0; i < count; ++i) {
      nodes.push_back((nested ? nodes.back() : top).add("node", Transform{{0, 1, 0}}));
    }
  });
  const double move = milliseconds([&] {
    top.translate({1, 0, 0});
    for (const Node& node : nodes) node.world();
  });
  const double remove = milliseconds([&] { top.remove(); });
  fmt::print("  {:7} {:8}: built in {:5.1f} ms, moved in {:5.1f} ms, removed in {:5.1f} ms\n",
             count, nested ? "nested" : "children", build, move, remove);
}

}  // namespace
}  // namespace gnomon::bench

int main() {
  using namespace gnomon;
  const HeadlessContext context;
  fmt::print("Cubes with a Transform and a Model, of which 1000 move, at 640x360\n");
  // Both stay alive, since a new scene would reuse the memory of one that is gone.
  Scene small;
  Scene large;
  bench::field_of_cubes(context, small, 100'000);
  bench::field_of_cubes(context, large, 1'000'000);

  fmt::print("Deep and wide trees\n");
  for (const bool nested : {true, false}) {
    for (const int count : {10'000, 100'000}) bench::family(count, nested);
  }
}
