#include "tracing/ray_scene.hpp"

#include <random>

#include "gnomon/scene/model.hpp"
#include "gnomon/scene/primitives.hpp"
#include "gnomon/scene/queries.hpp"

#include "support/support.hpp"

namespace gnomon {
namespace {

TEST(RayScenes, FindWhatTheScenesOwnQueriesFind) {
  std::minstd_rand random(5);
  const auto point = [&](float reach) {
    std::uniform_real_distribution<float> number(-reach, reach);
    return Vec3{number(random), number(random), number(random)};
  };
  const MaterialData look{.double_sided = true};
  const auto traced_look = std::make_shared<detail::TracedMaterial>(look, nullptr);
  Scene scene;
  auto geometry = std::make_shared<detail::TracedGeometry>();
  for (const Mesh& shape : {cube(), torus(), plane(), cone()}) {
    const auto traced = std::make_shared<detail::TracedMesh>(*shape);
    for (int i = 0; i < 30; ++i) {  // Half of them are mirrored.
      const WorldTransform world =
          scene
              .add("shape", Transform{point(5), rotation_towards(point(1)), point(3)},
                   Model{shape, material(look)})
              .world();
      geometry->instances.push_back({.mesh = traced,
                                     .material = traced_look,
                                     .axes = world.axes,
                                     .position = world.position});
    }
  }
  const detail::RayScene rays(geometry);
  int hits = 0;
  for (int i = 0; i < 2000; ++i) {
    const detail::TracedRay ray{point(5), i % 10 == 0 ? Vec3(0, -1, 0) : glm::normalize(point(1))};
    const auto expected = ray_cast(scene, {ray.origin, ray.direction});
    const auto hit = rays.nearest(ray);
    ASSERT_EQ(hit.has_value(), expected.has_value()) << i;
    ASSERT_EQ(rays.blocked(ray), expected.has_value()) << i;
    if (!hit || !expected) continue;
    ++hits;
    ASSERT_NEAR(hit->distance, expected->distance, 1e-3) << i;
    ASSERT_EQ(glm::dot(rays.normal_at(*hit), ray.direction) < 0, hit->front) << i;
  }
  EXPECT_GT(hits, 500);
}

}  // namespace
}  // namespace gnomon
