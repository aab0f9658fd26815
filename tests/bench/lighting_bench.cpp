// How a frame grows with the number of lights, and what each effect of the default picture costs.

#include <cmath>
#include <map>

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

/// Spreads `count` points evenly over a disc, as a sunflower does its seeds.
DVec3 seed_of(int index, int count, double radius, double height) {
  const double reach = radius * std::sqrt((index + 0.5) / count);
  return {reach * std::cos(2.39996 * index), height, reach * std::sin(2.39996 * index)};
}

/// A floor with 400 boxes, of which one moves.
struct Yard {
  Yard(const HeadlessContext& context, RenderSettings settings)
      : renderer(context.loader(), std::move(settings)) {
    scene.add("floor", Model{plane(200)});
    const Model box{cube(0.8F)};
    for (int i = 0; i < 400; ++i)
      mover = scene.add("box", Transform{seed_of(i, 400, 20, 0.4)}, box);
    camera.look_at({0, 0, 0});
  }

  void draw() {
    mover.rotate(rotation_y(3_deg));
    renderer.draw(scene, camera, renderer.offscreen({1280, 720}));
    renderer.finish();
  }
  double frame_milliseconds() {
    return median_milliseconds(9, [&] { draw(); });
  }

  Renderer renderer;
  Scene scene;
  Node camera = scene.add("camera", Transform{{0, 36, 30}}, Camera{});
  Node mover;
};

void lamps(const HeadlessContext& context, int count, Light light) {
  Yard yard(context, {.ambient_occlusion = false, .anti_aliasing = AntiAliasing::none});
  for (int i = 0; i < count; ++i) {
    yard.scene.add("lamp", Transform{seed_of(i, count, 20, light.range / 3)}, light);
  }
  const double time = yard.frame_milliseconds();
  const RenderStats& stats = yard.renderer.stats();
  fmt::print("  {:5} lights: {:6.1f} ms, {} drawn, {} with shadows in {} MiB\n", count, time,
             stats.lights, stats.shadow_lights, stats.shadow_bytes >> 20);
}

/// Moving point lights among 400 pillars, seen from eye level at 1920x1080. Under Mesa's no-op
/// driver (GALLIUM_NOOP=1 GALLIUM_THREAD=0) the whole time is the CPU's.
void lamps_at_eye_level(const HeadlessContext& context, std::string_view name, int count,
                        Light light) {
  Renderer renderer(context.loader(), {.shadows = {.enabled = false}});
  Scene scene;
  scene.add("floor", Model{plane(220)});
  const Model pillar{cube()};
  for (int i = 0; i < 400; ++i)
    scene.add("pillar", Transform{.position = seed_of(i, 400, 56, 1.5), .scale = {0.6F, 3, 0.6F}},
              pillar);
  Node lamps = scene.add("lamps");
  for (int i = 0; i < count; ++i)
    lamps.add("lamp", Transform{seed_of(i, count, 56, 0.5 + 0.25 * (i % 11))}, light);
  const Node camera = scene.add("camera", Transform{{0, 1.7, 40}}, Camera{.far_plane = 300});

  std::vector<double> issuing;
  const double time = median_milliseconds(3, [&] {
    issuing.push_back(milliseconds([&] {
      lamps.rotate(rotation_y(0.3_deg));
      renderer.draw(scene, camera, renderer.offscreen({1920, 1080}));
    }));
    renderer.finish();
  });
  fmt::print("  {:6} {:6} lights: {:7.1f} ms, {:.1f} to issue; {} drawn, {} KiB uploaded\n", name,
             count, time, median(issuing), renderer.stats().lights,
             renderer.stats().uploaded_bytes >> 10);
}

void shares_of_default_frame(const HeadlessContext& context) {
  Yard yard(context, {});
  yard.scene.add("sun", Transform{.rotation = rotation_y(50_deg) * rotation_x(40_deg)},
                 Light{.type = LightType::directional, .casts_shadows = true});
  yard.renderer.set_pass_timing(true);
  std::map<std::string_view, std::vector<double>> times;
  const double frame = median_milliseconds(15, [&] {
    yard.draw();
    for (const PassTime& pass : yard.renderer.stats().passes) {
      times[pass.name].push_back(1000 * pass.time.count());
    }
  });
  fmt::print("Default settings under a casting sun: {:.1f} ms\n", frame);
  for (const PassTime& pass : yard.renderer.stats().passes) {
    const double time = median(times[pass.name]);
    fmt::print("  {:18} {:5.1f} ms {:3.0f}%\n", pass.name, time, 100 * time / frame);
  }
}

void costs_of_options(const HeadlessContext& context) {
  const auto frame = [&](const RenderSettings& settings, const MaterialData& look) {
    Yard yard(context, settings);
    yard.renderer.set_live(true);
    yard.scene.add("sun", Transform{.rotation = rotation_y(50_deg) * rotation_x(40_deg)},
                   Light{.type = LightType::directional, .casts_shadows = true});
    const Model ball{sphere(5), material(look)};
    for (int i = 0; i < 8; ++i) yard.scene.add("ball", Transform{seed_of(i, 8, 16, 5)}, ball);
    return yard.frame_milliseconds();
  };
  const double plain = frame({}, {});
  const auto report = [&](std::string_view name, const RenderSettings& settings,
                          const MaterialData& look) {
    fmt::print("  {:18} {:.2f} times\n", name, frame(settings, look) / plain);
  };
  fmt::print("With eight large balls: {:.1f} ms\n", plain);
  report("clearcoat", {}, {.clearcoat = 1});
  report("blended", {}, {.color = {1, 1, 1, 0.5F}, .alpha_mode = AlphaMode::blend});
  report("glass", {}, {.roughness = 0, .transmission = 1, .thickness = 5});
  report("live TAA", {.anti_aliasing = AntiAliasing::taa}, {});
  report("SSAA", {.anti_aliasing = AntiAliasing::ssaa}, {});
  report("render scale 0.5", {.render_scale = 0.5F}, {});

  Yard yard(context, {});
  const double with_new_panorama = median_milliseconds(3, [&] {
    yard.renderer.edit([](RenderSettings& settings) {
      settings.environment.panorama = std::make_shared<HdrImage>(Size{2048, 1024}, Color{1, 1, 1});
    });
    yard.draw();
  });
  fmt::print("Filtering a panorama of 2048x1024: {:.0f} ms\n",
             with_new_panorama - yard.frame_milliseconds());
}

}  // namespace
}  // namespace gnomon::bench

int main() {
  using namespace gnomon;
  const HeadlessContext context;
  fmt::print("Point lights of range 1 m, all in view, at 1280x720\n");
  for (const int count : {1'000, 10'000}) bench::lamps(context, count, {.range = 1});
  fmt::print("Moving point lights at eye level, at 1920x1080\n");
  for (const int count : {10'000, 100'000})
    bench::lamps_at_eye_level(context, "avenue", count, {.intensity = 5, .range = 3});
  bench::lamps_at_eye_level(context, "flood", 256, {.intensity = 5});
  fmt::print("Casting point lights of range 5 m\n");
  for (const int count : {20, 200})
    bench::lamps(context, count, {.range = 5, .casts_shadows = true});
  bench::shares_of_default_frame(context);
  bench::costs_of_options(context);
}
