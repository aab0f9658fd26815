// What the renderer takes to follow a change, at two sizes a factor of ten apart. The camera looks
// away, so that drawing does not hide it.
#include <deque>
#include <functional>

#include <fmt/format.h>

#include "gnomon/gnomon.hpp"

#include "bench/bench.hpp"

namespace {

using namespace gnomon;

struct Stage {
  explicit Stage(GlLoader loader) : renderer(loader, {.shadows = {.enabled = false}}) {}

  /// Milliseconds for a change and the frame after it.
  double frame_after(const std::function<void()>& change, int runs = 21) {
    return bench::median_milliseconds(runs, [&] {
      change();
      renderer.draw(scene, camera, renderer.offscreen({16, 16}));
      renderer.finish();
    });
  }
  Node add(int place, const Model& model) {
    return scene.add("", Transform{{place % 200, 0, 20 + place / 200}}, model);
  }
  void add_different_meshes(int count) {
    for (int i = 0; i < count; ++i) last = add(i, {cube(1 + 1e-5F * i), material()});
  }

  Renderer renderer;
  Scene scene;
  Node camera = scene.add("camera", Camera{});
  Node last;
};

/// The last frames of a run that spawns 100 cubes in each, among 1,000.
double spawning(Stage& stage, int frames) {
  std::deque<Node> nodes;
  const auto spawn = [&] {
    for (int i = 0; i < 100; ++i) nodes.push_back(stage.add(i, {cube()}));
    for (; nodes.size() > 1000; nodes.pop_front()) nodes.front().remove();
  };
  stage.frame_after(spawn, frames);
  return stage.frame_after(spawn);
}

/// A frame in which each material scrolls its texture by another amount.
double scrolling(Stage& stage, int count) {
  const Mesh shape = cube();
  const Texture sheet = texture(Image({2, 2}));
  std::vector<Material> materials(count);
  for (int i = 0; i < count; ++i)
    stage.add(i, {shape, materials[i] = material({.color_map = {sheet}})});
  float offset = 0;
  return stage.frame_after([&] {
    for (const Material& each : materials)
      each.edit([&](MaterialData& data) { data.color_map.offset.x = ++offset; });
  });
}

/// A frame in which all nodes with Points are replaced.
double sets(Stage& stage, int count) {
  Node group = stage.scene.add("");
  return stage.frame_after([&] {
    group.remove();
    group = stage.scene.add("");
    stage.renderer.draw(stage.scene, stage.camera, stage.renderer.offscreen({16, 16}));
    for (int i = 0; i < count; ++i) group.add("", Points({.positions = {{0, 0, 20}}}));
  });
}

double editing(Stage& stage, int count) {
  stage.add_different_meshes(count);
  return stage.frame_after([&] {
    stage.last.get<Model>().material.edit(
        [](MaterialData& data) { data.roughness = 1 - data.roughness; });
  });
}

double adding(Stage& stage, int count) {
  stage.add_different_meshes(count);
  return stage.frame_after([&] {
    stage.last.remove();
    stage.last = stage.add(0, {cube(), material()});
  });
}

double metering(Stage& stage, int count) {
  stage.add_different_meshes(count);
  stage.scene.add("lamp", Light{});
  return stage.frame_after([] {});
}

}  // namespace

int main() {
  const HeadlessContext context;
  const auto measure = [&](const char* name, double (*work)(Stage&, int), int small) {
    const auto at = [&](int size) {
      Stage stage(context.loader());
      return work(stage, size);
    };
    const double before = at(small);
    const double after = at(10 * small);
    fmt::print("{:<46}{:>6}: {:7.3f} ms{:>8}: {:7.3f} ms  x{:.1f}\n", name, small, before,
               10 * small, after, after / before);
  };
  measure("Spawning equal cubes, after so many frames", spawning, 200);
  measure("Scrolling so many materials", scrolling, 200);
  measure("Replacing so many nodes with Points", sets, 200);
  measure("Editing one material among so many meshes", editing, 2000);
  measure("Spawning one object among them", adding, 2000);
  measure("A lamp without a range among them", metering, 2000);
}
