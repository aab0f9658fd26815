// How a frame grows with the number of sprites and of decals.

#include <cmath>

#include <fmt/format.h>

#include "gnomon/gnomon.hpp"

#include "bench.hpp"

namespace gnomon::bench {
namespace {

/// Of a frame at 1280×720 over a plain floor, with what `fill` adds.
template <class Fill>
double frame_milliseconds(const HeadlessContext& context, const Fill& fill) {
  Renderer renderer(context.loader(),
                    {.ambient_occlusion = false, .anti_aliasing = AntiAliasing::none});
  Scene scene;
  scene.add("floor", Model{plane(200)});
  const Node camera = scene.add("camera", Transform{{0, 30, 25}}, Camera{});
  camera.look_at({0, 0, 0});
  fill(scene);
  scene.update(2s);
  return median_milliseconds(9, [&] {
    scene.update(Seconds(1.0 / 60));
    renderer.draw(scene, camera, renderer.offscreen({1280, 720}));
    renderer.finish();
  });
}

void sprites(const HeadlessContext& context, int count) {
  const double time = frame_milliseconds(context, [&](Scene& scene) {
    scene.add("snow", Transform{{0, 4, 0}},
              Particles({.rate = static_cast<double>(count),
                         .variation = 0,
                         .sizes = {0.2F},
                         .spin = 90_deg,
                         .limit = count,
                         .sprite = Sprite{},
                         .shape = EmitterShape::box,
                         .box_size = {30, 4, 20}}));
  });
  fmt::print("  {:6} blended sprites: {:.2f} ms\n", count, time);
}

void decals(const HeadlessContext& context, int count) {
  const double time = frame_milliseconds(context, [&](Scene& scene) {
    const Texture mark = texture(Image({64, 64}, {200, 40, 40, 200}));
    for (int i = 0; i < count; ++i) {
      const double reach = 14 * std::sqrt((i + 0.5) / count);
      scene.add("decal",
                Transform{{reach * std::cos(2.39996 * i), 0, reach * std::sin(2.39996 * i)},
                          rotation_x(90_deg)},
                Decal{.color_map = mark});
    }
  });
  fmt::print("  {:6} decals: {:.2f} ms\n", count, time);
}

}  // namespace
}  // namespace gnomon::bench

int main() {
  const gnomon::HeadlessContext context;
  fmt::print("Frames at 1280x720, with all in view\n");
  for (const int count : {0, 10'000, 100'000}) gnomon::bench::sprites(context, count);
  for (const int count : {100, 1'000}) gnomon::bench::decals(context, count);
}
