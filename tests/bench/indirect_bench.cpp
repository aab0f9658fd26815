// What indirect light costs: settled, while it follows a change, at first, and in a larger world.

#include <array>
#include <thread>

#include <fmt/format.h>

#include "gnomon/platform/headless_context.hpp"
#include "gnomon/render/renderer.hpp"
#include "gnomon/scene/camera.hpp"
#include "gnomon/scene/light.hpp"
#include "gnomon/scene/model.hpp"
#include "gnomon/scene/primitives.hpp"

#include "bench.hpp"

namespace gnomon::bench {
namespace {

/// Houses of 6×3×7 m, 22 m apart, seen from inside the middle one. Sun and sky come in at one
/// opening: a window if it stands alone, and else a door.
struct Village {
  Village(const HeadlessContext& context, int side, bool indirect, Size picture)
      : renderer(context.loader(), {.indirect_light = indirect}), size(picture) {
    const float reach = side == 1 ? 15 : 33.3F * static_cast<float>(side);
    slab({-reach, -0.5F, -reach}, {reach, -0.02F, reach}, material({{0.3F, 0.28F, 0.22F}, 0, 1}));
    for (int i = 0; i < side * side; ++i) {
      const glm::ivec3 place(i % side - side / 2, 0, i / side - side / 2);
      house(22.0F * Vec3(place), side == 1 ? 0.8F : 0);
    }
    const std::array shapes{cube(0.7F), sphere(0.35F), cylinder(0.35F, 0.7F)};
    for (int i = 0; i < 5; ++i)
      scene.add("prop", Transform{{i - 2, 0.35, i % 3 - 1.7}}, Model{shapes.at(i % 3), plaster});
    camera.look_at({-0.8, 1.1, -3});
  }

  Node slab(Vec3 least, Vec3 most, const Material& look) {
    return scene.add("slab", Transform{.position = (least + most) / 2.0F, .scale = most - least},
                     Model{box, look});
  }
  void house(Vec3 at, float sill) {
    const auto wall = [&](Vec3 least, Vec3 most, const Material& look) {
      if (most.y > least.y) slab(at + least, at + most, look);
    };
    wall({-3.12F, -0.12F, -3.06F}, {3.12F, 0, 4.06F}, plaster);
    wall({-3.12F, 3, -3.06F}, {3.12F, 3.12F, 4.06F}, plaster);
    wall({-3.12F, 0, -3.06F}, {-3, 3, 4.06F}, paint);
    wall({3, 0, -3.06F}, {3.12F, 3, 4.06F}, paint);
    wall({-3, 0, 3.94F}, {3, 3, 4.06F}, plaster);
    wall({-3, 0, -3.06F}, {-1.5F, 3, -2.94F}, plaster);
    wall({1.5F, 0, -3.06F}, {3, 3, -2.94F}, plaster);
    wall({-1.5F, 2.5F, -3.06F}, {1.5F, 3, -2.94F}, plaster);
    wall({-1.5F, 0, -3.06F}, {1.5F, sill, -2.94F}, plaster);
  }

  void draw() {
    renderer.draw(scene, camera, renderer.offscreen(size));
    renderer.finish();
  }
  const IndirectLightStats& stats() const { return renderer.stats().indirect_light; }
  void report_settling(std::string_view change) {
    int frames = 0;
    const double time = milliseconds([&] {
      // No faster than a display, so that the count is a player's.
      for (auto due = std::chrono::steady_clock::now(); frames == 0 || !stats().settled; ++frames) {
        draw();
        std::this_thread::sleep_until(due += std::chrono::microseconds(16'667));
      }
    });
    fmt::print("  {:22} {:3} frames, {:.2f} s\n", change, frames, time / 1000);
  }

  Renderer renderer;
  Size size;
  Scene scene;
  Mesh box = cube();
  Material plaster = material({{0.7F, 0.7F, 0.68F}, 0, 1});
  Material paint = material({{0.75F, 0.4F, 0.11F}, 0, 1});
  Node camera = scene.add("camera", Transform{{1.5, 1.6, 3.4}}, Camera{.field_of_view = 62_deg});
  Node sun = scene.add("sun", Transform{.rotation = rotation_y(-20_deg) * rotation_x(40_deg)},
                       Light{.type = LightType::directional, .casts_shadows = true});
};

/// The means of two kinds of frame, which take turns in short runs, so that both meet the same
/// load.
void compare(std::string_view name, Village& with, Village& without, Angle sun_step) {
  std::array<double, 2> sums{};
  constexpr int rounds = 5;
  constexpr int frames = 16;
  for (int run = 0; run < 2 * rounds; ++run) {
    Village& village = run % 2 == 0 ? with : without;
    sums.at(run % 2) += milliseconds([&] {
      for (int frame = 0; frame < frames; ++frame) {
        if (sun_step != 0_deg) village.sun.rotate(rotation_y(sun_step));
        village.draw();
      }
    });
    while (!village.stats().settled) village.draw();
  }
  fmt::print("  {:22} {:.2f} times {:.2f} ms\n", name, sums[0] / sums[1],
             sums[1] / (rounds * frames));
}

void frames_of_a_room(const HeadlessContext& context) {
  fmt::print("A room at 1280x720, against the same without indirect light\n");
  Village with(context, 1, true, {1280, 720});
  Village without(context, 1, false, {1280, 720});
  with.draw();
  without.draw();
  compare("settled", with, without, 0_deg);
  with.renderer.set_live(true);
  fmt::print("Until the light has settled, at up to 60 frames a second\n");
  with.report_settling("from the start");
  with.sun.rotate(rotation_y(20_deg));
  with.report_settling("the sun has moved");
  const Node shutter = with.slab({-1.5F, 0.8F, -3.1F}, {0.5F, 2.5F, -3.06F}, with.plaster);
  with.report_settling("a shutter has closed");
  shutter.remove();
  with.report_settling("and opened");
  fmt::print("Live\n");
  compare("under a moving sun", with, without, 0.1_deg);
}

void first_pictures(const HeadlessContext& context) {
  fmt::print("The first settled picture at 640x360, and later frames\n");
  for (const int side : {1, 9, 29}) {
    Village village(context, side, true, {640, 360});
    const double first = milliseconds([&] { village.draw(); });
    const IndirectLightStats stats = village.stats();
    fmt::print(
        "  {:3} houses: {:.2f} s, of which {:.2f} s for {} probes in {} MiB and {:.1f} million "
        "rays; then {:.2f} ms\n",
        side * side, first / 1000, stats.update_time.count(), stats.probes, stats.bytes >> 20,
        static_cast<double>(stats.rays) / 1e6, median_milliseconds(9, [&] { village.draw(); }));
  }
}

}  // namespace
}  // namespace gnomon::bench

int main() {
  const gnomon::HeadlessContext context;
  gnomon::bench::first_pictures(context);
  gnomon::bench::frames_of_a_room(context);
}
