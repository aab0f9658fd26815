// Ray casts among many balls, at two sizes a factor of ten apart.
#include <cmath>
#include <random>

#include <fmt/format.h>

#include "gnomon/scene/model.hpp"
#include "gnomon/scene/primitives.hpp"
#include "gnomon/scene/queries.hpp"

#include "bench/bench.hpp"

namespace {

using namespace gnomon;

void measure(int count) {
  constexpr int repeats = 1000;
  std::mt19937 random(1);
  const double half_side = 2 * std::cbrt(count);
  std::uniform_real_distribution<double> coordinate(-half_side, half_side);
  const auto anywhere = [&] {
    return DVec3{coordinate(random), coordinate(random), coordinate(random)};
  };
  Scene scene;
  const Model ball{sphere()};
  std::vector<Node> nodes(count);
  for (Node& node : nodes) node = scene.add("", Transform{anywhere()}, ball);

  const double first = bench::milliseconds([&] { ray_cast(scene, {}); });
  const double rays = bench::median_milliseconds(5, [&] {
    for (int i = 0; i < repeats; ++i) ray_cast(scene, {anywhere(), anywhere()});
  });
  const double spheres = bench::median_milliseconds(5, [&] {
    for (int i = 0; i < repeats; ++i) overlaps(scene, Sphere{anywhere(), 2});
  });
  const double casts = bench::median_milliseconds(5, [&] {
    for (int i = 0; i < repeats; ++i) {
      const DVec3 start = anywhere();
      capsule_cast(scene, {start, start + DVec3(0, 1.2, 0), 0.3}, anywhere());
    }
  });
  const double moves = bench::median_milliseconds(5, [&] {
    for (int i = 0; i < repeats; ++i) nodes[random() % count].translate({1, 0, 0});
    ray_cast(scene, {});
  });
  fmt::print(
      "{} models: indexing {:.0f} ms; a ray {:.1f} us, a sphere {:.1f} us, a capsule cast {:.1f} "
      "us, "
      "a move {:.1f} us\n",
      count, first, rays, spheres, casts, moves);
}

}  // namespace

int main() {
  measure(10'000);
  measure(100'000);
}
