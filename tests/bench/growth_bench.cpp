// What one change costs among many things, at two sizes a factor of ten apart. Each figure should
// be about the same at both.

#include <ctime>

#include <fmt/format.h>

#include "gnomon/gnomon.hpp"

namespace {

using namespace gnomon;

/// Of processor time, for each of `count` changes.
template <class Change>
double microseconds_each(int count, const Change& change) {
  const std::clock_t start = std::clock();
  for (int i = 0; i < count; ++i) change(i);
  return static_cast<double>(std::clock() - start) * 1e6 / CLOCKS_PER_SEC / count;
}

double move_skin_and_cast_ray(int count) {
  MeshData data = *cube();
  data.joints.resize(data.positions.size());
  data.joint_weights.assign(data.positions.size(), {1, 0, 0, 0});
  const Mesh skinned = mesh(data);
  Scene scene;
  std::vector<Node> characters(count);
  for (int i = 0; i < count; ++i) {
    characters[i] = scene.add("", Transform{{3 * i, 0, 0}});
    characters[i].add("", Model{skinned}, Skin{{characters[i].add("")}, {Mat4(1)}});
  }
  ray_cast(scene, {});
  return microseconds_each(count, [&](int i) {
    characters[i].translate({0, 0, 1});
    ray_cast(scene, {{3 * i, 5, 1}, {0, -1, 0}});
  });
}

std::vector<Item> add_boxes(Overlay& overlay, int count) {
  std::vector<Item> items(count);
  for (Item& item : items) item = overlay.add(Box{});
  return items;
}

double change_order(int count) {
  Overlay overlay;
  const std::vector<Item> items = add_boxes(overlay, count);
  return microseconds_each(
      count, [&](int i) { items[i].edit([&](ItemOptions& item) { item.order = -i; }); });
}

double remove_item(int count) {
  Overlay overlay;
  const std::vector<Item> items = add_boxes(overlay, count);
  return microseconds_each(count, [&](int i) { items[i].remove(); });
}

double smooth_node(int count) {
  Scene scene;
  FixedStep fixed;
  return microseconds_each(count, [&](int /*i*/) { fixed.smooth(scene.add("")); });
}

/// The most that the renderer holds while a list scrolls through the view.
double scrolled_list_kib(int rows) {
  HeadlessContext context;
  Renderer renderer(context.loader());
  Overlay overlay;
  overlay.set_view({{320, 240}});
  const Item list = overlay.add(Group{});
  for (int row = 0; row < rows; ++row) {
    list.add(Text{fmt::format("Row {:05}", row)}, {.position = {0, 20 * row}});
  }
  std::size_t most = 0;
  for (int row = 0; row < rows; row += 10) {
    list.position().set({0, -20 * row});
    renderer.draw(overlay.draw_list(), renderer.offscreen({320, 240}));
    most = std::max(most, renderer.stats().gpu_bytes);
  }
  return static_cast<double>(most) / 1024;
}

void report(const char* what, double (*measure)(int), int count) {
  const double few = measure(count);
  const double many = measure(10 * count);
  fmt::print("{}: {:.2f} among {}, {:.2f} among {}; ratio {:.2f}\n", what, few, count, many,
             10 * count, many / few);
}

}  // namespace

int main() {
  report("move a skinned character and cast a ray, us", move_skin_and_cast_ray, 1000);
  report("change an item's order, us", change_order, 2000);
  report("remove an item, us", remove_item, 2000);
  report("smooth a node, us", smooth_node, 10'000);
  report("scroll a list of texts, KiB on the GPU", scrolled_list_kib, 200);
}
