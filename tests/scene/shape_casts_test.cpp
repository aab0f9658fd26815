#include <algorithm>

#include <glm/gtc/quaternion.hpp>

#include "gnomon/scene/deformation.hpp"
#include "gnomon/scene/item_sets.hpp"
#include "gnomon/scene/primitives.hpp"
#include "gnomon/scene/queries.hpp"

#include "support/allocations.hpp"
#include "support/dice.hpp"
#include "support/support.hpp"

namespace gnomon {
namespace {

/// Every triangle of a scene, measured without the engine's code.
class BruteForce {
 public:
  template <class Place>
  void add(const MeshData& mesh, const Place& place) {
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
      const auto corner = [&](std::size_t k) { return place(mesh.positions[mesh.indices[i + k]]); };
      triangles_.push_back({corner(0), corner(1), corner(2)});
    }
  }

  double gap(const Capsule& shape) const {
    const double length = glm::distance(shape.start, shape.end);
    double least = HUGE_VAL;
    for (const Corners& corners : triangles_) {
      const auto at = [&](double t) {
        return distance(shape.start + (shape.end - shape.start) * t, corners);
      };
      if (at(0.5) - length / 2 > least) continue;
      double low = 0;
      double high = 1;
      while ((high - low) * length > 1e-6) {  // A ternary search along the axis.
        const double third = (high - low) / 3;
        at(low + third) < at(high - third) ? high -= third : low += third;
      }
      least = std::min(least, at(low));
    }
    return least - shape.radius;
  }

  /// Steps by the gap, which cannot pass a surface.
  std::optional<double> march(const Capsule& shape, DVec3 direction, double most) const {
    for (double way = 0; way <= most;) {
      const double left =
          gap({shape.start + direction * way, shape.end + direction * way, shape.radius});
      if (left < 1e-6) return way;
      way += left;
    }
    return std::nullopt;
  }

 private:
  using Corners = std::array<DVec3, 3>;

  static double distance(DVec3 point, const Corners& corners) {
    const DVec3 normal =
        glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
    double to_edge = HUGE_VAL;
    bool inside = true;
    for (int i = 0; i < 3; ++i) {
      const DVec3 edge = corners[(i + 1) % 3] - corners[i];
      const DVec3 offset = point - corners[i];
      const double t = std::clamp(glm::dot(offset, edge) / glm::dot(edge, edge), 0.0, 1.0);
      to_edge = std::min(to_edge, glm::length(offset - edge * t));
      inside = inside && glm::dot(glm::cross(edge, offset), normal) > 0;
    }
    return inside ? std::abs(glm::dot(point - corners[0], normal)) : to_edge;
  }

  std::vector<Corners> triangles_;
};

/// Sheared models, instances and a skinned mesh around `origin`.
BruteForce scatter_solids(Scene& scene, test::Dice& dice, DVec3 origin) {
  const auto transform = [&] {
    return Transform{dice.point(3), dice.rotation(), dice.point(0.7F) + Vec3(1.1F)};
  };
  BruteForce all;
  const Mesh box = cube();
  const Node group = scene.add("group", Transform{origin, dice.rotation(), {1.3F, -0.8F, 1}});
  for (int i = 0; i < 5; ++i) {
    const Node node = group.add("box", transform(), Model{box});
    all.add(*box, [&](Vec3 point) { return node.world().to_world(point); });
  }
  InstanceData copies;
  for (int i = 0; i < 3; ++i) {
    const Transform own = transform();
    copies.positions.emplace_back(own.position);
    copies.rotations.push_back(own.rotation);
    copies.scales.push_back(own.scale);
    all.add(*box, [&](Vec3 point) {
      return group.world().to_world(own.position + DVec3(own.rotation * (own.scale * point)));
    });
  }
  group.set(Instances(Model{box}, copies));

  MeshData bent = *box;
  const std::vector joints{group.add("low", transform()), group.add("high", transform())};
  for (const Vec3& point : bent.positions) bent.joints.emplace_back()[0] = point.y > 0 ? 1 : 0;
  bent.joint_weights.assign(bent.positions.size(), {1, 0, 0, 0});
  group.add("skin", Model{mesh(bent)}, Skin{joints, {Mat4(1), Mat4(1)}});
  all.add(bent, [&](Vec3 point) { return joints[point.y > 0 ? 1 : 0].world().to_world(point); });
  return all;
}

TEST(ShapeCasts, AgreeWithBruteForceOnRandomScenes) {
  std::array<int, 2> hits_and_misses{};
  for (unsigned seed = 0; seed < 12; ++seed) {
    test::Dice dice(seed);
    Scene scene;
    const DVec3 origin = seed % 3 == 0 ? DVec3(6.4e6, -2e5, 1e6) : DVec3(0);
    const BruteForce all = scatter_solids(scene, dice, origin);
    for (int i = 0; i < 30; ++i) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", cast " << i);
      const DVec3 start = origin + DVec3(dice.point(6));
      const Capsule shape{start, start + DVec3(dice.point(i % 2)), dice.between(0.05F, 0.8F)};
      const DVec3 way = origin + DVec3(dice.point(3)) - start;
      const RayOptions options{.max_distance = dice.between(2, 12)};
      if (all.gap(shape) < 1e-3) continue;
      const auto expected = all.march(shape, glm::normalize(way), options.max_distance);
      const auto hit = i % 2 == 0 ? sphere_cast(scene, {start, shape.radius}, way, options)
                                  : capsule_cast(scene, shape, way, options);
      ASSERT_EQ(hit.has_value(), expected.has_value());
      ++hits_and_misses.at(hit ? 0 : 1);
      if (!hit) continue;
      EXPECT_NEAR(hit->distance, *expected, 2e-4);
      EXPECT_LT(all.gap({hit->position, hit->position}), 1e-5) << "it is on a surface";
      const DVec3 on_axis =
          hit->position + DVec3(hit->normal) * shape.radius - glm::normalize(way) * hit->distance;
      EXPECT_NEAR(glm::distance(on_axis, shape.start) + glm::distance(on_axis, shape.end),
                  glm::distance(shape.start, shape.end), 1e-5);
    }
  }
  EXPECT_GT(hits_and_misses[0], 100);
  EXPECT_GT(hits_and_misses[1], 50);
}

TEST(ShapeCasts, TakeTheFiltersOfRaysAndRefuseNonsense) {
  Scene scene;
  const Node floor = scene.add("floor", Model{plane(4)});
  const Sphere above{{1, 2, 0}, 0.5};
  const RayHit hit = sphere_cast(scene, above, {0, -3, 0}).value();
  EXPECT_EQ(hit.node, floor);
  EXPECT_DOUBLE_EQ(hit.distance, 1.5);
  EXPECT_EQ(hit.normal, Vec3(0, 1, 0));
  EXPECT_FALSE(sphere_cast(scene, above, {0, -1, 0}, {.max_distance = 1.4}));
  EXPECT_FALSE(sphere_cast(scene, above, {0, -1, 0}, {[](Node) { return false; }}));
  EXPECT_TRUE(sphere_cast(scene, above, {0, -1, 0}, {.back_faces = false}));
  EXPECT_TRUE(sphere_cast(scene, {{0, -2, 0}, 0.5}, {0, 1, 0}));
  EXPECT_FALSE(sphere_cast(scene, {{0, -2, 0}, 0.5}, {0, 1, 0}, {.back_faces = false}));
  floor.edit<Model>([](Model& model) { model.visible = false; });
  EXPECT_FALSE(sphere_cast(scene, above, {0, -1, 0}));
  EXPECT_TRUE(sphere_cast(scene, above, {0, -1, 0}, {.include_invisible = true}));

  EXPECT_TRUE(test::throws_error([&] { sphere_cast(scene, above, {0, 0, 0}); }, {"direction"}));
  EXPECT_TRUE(test::throws_error([&] { sphere_cast(scene, {}, {0, 1, 0}); }, {"radius"}));
  EXPECT_TRUE(test::throws_error(
      [&] {
        capsule_cast(scene, {{}, {NAN, 0, 0}, 1}, {0, 1, 0});
      },
      {"place"}));
}

TEST(ShapeCasts, AnOverlapStopsOnlyAMoveFurtherIn) {
  Scene scene;
  for (int i = -3; i <= 3; ++i) scene.add("tile", Transform{{i, -0.5, 0}}, Model{cube()});
  for (const double height : {0.3, 0.29, 0.0, -0.1}) {
    SCOPED_TRACE(height);
    const Capsule body{{0.45, height, 0.1}, {0.45, height + 1, 0.1}, 0.3};
    const RayHit hit = capsule_cast(scene, body, {0.2, -1, 0}).value();
    EXPECT_NEAR(hit.distance, 0, 1e-12);
    if (height < 0) continue;
    EXPECT_NEAR(hit.normal.y, 1, 1e-6);
    EXPECT_FALSE(capsule_cast(scene, body, {0, 1, 0}));
    EXPECT_FALSE(capsule_cast(scene, body, {1, 0, 0})) << "a seam";
    EXPECT_FALSE(capsule_cast(scene, body, {-1, 0, 0.1})) << "a seam";
  }
}

TEST(ShapeCasts, ACharacterSlidesAlongAWallAndClimbsStairsWithoutAllocating) {
  Scene scene;
  const Node level = scene.add("level", Transform{{6.4e6, 0, 0}, rotation_y(degrees(33))});
  const Model box{cube()};
  level.add("floor", Transform{.position = {0, -0.5, 0}, .scale = {40, 1, 40}}, box);
  for (int i = 0; i < 12; ++i) {
    level.add("wall", Transform{.position = {1.5, 2, i}, .scale = {1, 8, 1}}, box);
    if (i < 5)
      level.add("step",
                Transform{.position = {0, 0.2 * i + 0.1, 9 + 0.4 * i}, .scale = {4, 0.2, 12}}, box);
  }
  DVec3 feet = level.world().position;
  const auto slide = [&](DVec3 move, int tries) {
    for (int i = 0; i < tries && glm::length(move) > 1e-6; ++i) {
      const double length = glm::length(move);
      const Capsule body{feet + DVec3(0, 0.3, 0), feet + DVec3(0, 1.5, 0), 0.3};
      const auto hit = capsule_cast(scene, body, move, {.max_distance = length});
      const double share = hit ? hit->distance / length : 1;
      feet += move * share;
      move *= 1 - share;
      if (hit) move -= DVec3(hit->normal) * glm::dot(move, DVec3(hit->normal));
    }
  };
  const glm::dmat3 axes = level.world().axes;
  const auto walk = [&] {
    for (int frame = 0; frame < 100; ++frame) {
      slide({0, 0.25, 0}, 1);
      slide(axes * DVec3(0.03, 0, 0.05), 4);
      slide({0, -0.5, 0}, 1);
    }
  };
  walk();
  EXPECT_EQ(test::allocations_in(walk), 0);
  const DVec3 end = (feet - level.world().position) * axes;
  EXPECT_NEAR(end.x, 0.7, 1e-4);
  EXPECT_NEAR(end.y, 1, 1e-4);
  EXPECT_NEAR(end.z, 10, 0.05);
}

}  // namespace
}  // namespace gnomon
