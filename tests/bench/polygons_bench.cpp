// Extruded polygons under a sun, at two scales, while their heights and scalars are in transition.

#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "gnomon/platform/headless_context.hpp"
#include "gnomon/render/renderer.hpp"
#include "gnomon/scene/camera.hpp"
#include "gnomon/scene/light.hpp"
#include "gnomon/scene/polygons.hpp"
#include "gnomon/scene/scalar_colors.hpp"

#include "bench.hpp"

namespace gnomon {
namespace {

/// Twelve-cornered stars that fill a square of 10 m.
PolygonData star_grid(int count) {
  const int side = static_cast<int>(std::ceil(std::sqrt(count)));
  PolygonData data;
  for (int i = 0; i < count; ++i) {
    const glm::dvec2 cell = glm::ivec2(i % side, i / side);
    Ring ring;
    for (int corner = 0; corner < 12; ++corner) {
      const double angle = std::numbers::pi * corner / 6;
      const glm::dvec2 way =
          glm::dvec2(std::cos(angle), std::sin(angle)) * (corner % 2 == 0 ? 0.5 : 0.3);
      ring.push_back((cell + way) * (10.0 / side) - 5.0);
    }
    data.outlines.push_back({ring});
    data.heights.push_back(static_cast<float>(i % 7) / static_cast<float>(side));
  }
  data.scalars = data.heights;
  return data;
}

void measure_polygons(const HeadlessContext& context, int count) {
  Renderer renderer(context.loader(), {.ambient_occlusion = false});
  const Target target = renderer.offscreen({1280, 720});
  Scene scene;
  const Node camera = scene.add("camera", Transform{.position = {0, 9, 9}}, Camera{});
  camera.look_at({0, 0, 0});
  scene.add("sun", Transform{.rotation = rotation_towards({1, -1, 0})},
            Light{.type = LightType::directional, .casts_shadows = true});
  PolygonData data = star_grid(count);
  Node node;
  const double made =
      bench::milliseconds([&] { node = scene.add("stars", Polygons(data), ScalarColors{}); });
  std::ranges::reverse(data.heights);
  const double set = bench::milliseconds([&] {
    node.edit<Polygons>([&](Polygons& stars) {
      stars.set({.heights = data.heights, .scalars = data.heights}, 10s);
    });
  });
  const double moving = bench::median_milliseconds(5, [&] {
    scene.update(16ms);
    renderer.draw(scene, camera, target);
    renderer.finish();
  });
  const RenderStats& stats = renderer.stats();
  fmt::print("{:8} {:8.1f} {:7.1f} {:10.1f} {:6} {:10} {:15}\n", count, made, set, moving,
             stats.draw_calls, stats.triangles, stats.uploaded_bytes);
}

}  // namespace
}  // namespace gnomon

int main() {
  const gnomon::HeadlessContext context;
  fmt::print("polygons  make ms  set ms  moving ms  calls  triangles  bytes uploaded\n");
  for (const int count : {3000, 30000}) gnomon::measure_polygons(context, count);
}
