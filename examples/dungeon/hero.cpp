#include "hero.hpp"

#include <algorithm>
#include <cmath>

#include "level.hpp"

namespace dungeon {
namespace {

constexpr double walk_speed = 1.5;
constexpr double run_speed = 4.5;
constexpr double highest_step = 0.3;

/// Moves the feet as far as the body can go, and returns what stopped it.
std::optional<gn::RayHit> sweep(const gn::Scene& scene, gn::DVec3& feet, gn::DVec3 way) {
  const double length = glm::length(way);
  if (length < 1e-6) return {};
  const gn::Capsule body{feet + gn::DVec3(0, Hero::radius, 0),
                         feet + gn::DVec3(0, Hero::height - Hero::radius, 0), Hero::radius};
  auto hit =
      gn::capsule_cast(scene, body, way, {.accept = &gn::Node::has<Solid>, .max_distance = length});
  feet += way * (hit ? hit->distance / length : 1);
  return hit;
}

/// Up by a step, along any walls, and down again. Returns whether that ends on the ground.
bool stride(const gn::Scene& scene, gn::DVec3& feet, gn::DVec3 way, double drop) {
  const double start = feet.y;
  sweep(scene, feet, {0, highest_step, 0});
  for (int slide = 0; slide < 3; ++slide) {
    const gn::DVec3 goal = feet + way;
    const auto wall = sweep(scene, feet, way);
    if (!wall) break;
    const gn::DVec3 normal = glm::normalize(gn::DVec3(wall->normal.x, 1e-9, wall->normal.z));
    way = goal - feet - normal * glm::dot(goal - feet, normal);
  }
  return sweep(scene, feet, {0, start - feet.y - drop, 0}).has_value();
}

}  // namespace

void describe(gn::Fields& field, Hero& hero) {
  field("speed", hero.speed, {.unit = "m/s"});
  field("fall", hero.fall, {.unit = "m/s"});
}

void steer(const gn::Scene& scene, gn::Node hero, const Wish& wish, gn::Seconds delta) {
  const double seconds = delta.count();
  Hero state = hero.get<Hero>();
  state.speed = std::lerp(wish.ahead * (wish.ahead > 0 ? run_speed : walk_speed), state.speed,
                          std::exp(-8 * seconds));
  state.fall += 9.8 * seconds;
  hero.rotate(gn::rotation_y(150_deg * (wish.left * seconds)));
  hero.edit<gn::Transform>([&](gn::Transform& place) {
    const gn::DVec3 way = gn::DVec3(place.rotation * gn::Vec3(0, 0, 1)) * (state.speed * seconds);
    if (stride(scene, place.position, way, state.fall * seconds + glm::length(way) / 2))
      state.fall = 0;
  });
  hero.set(state);

  const double speed = std::abs(state.speed);
  const auto moving = static_cast<float>(std::min(speed / walk_speed, 1.0));
  const auto pace =
      static_cast<float>(std::clamp((speed - walk_speed) / (run_speed - walk_speed), 0.0, 1.0));
  const gn::ClipOptions in_step{.loop = true, .speed = state.speed < 0 ? -1.0 : 1.0, .sync = true};
  hero.edit<gn::Animator>([&](gn::Animator& animator) {
    animator.blend("idle", 1 - moving, {.loop = true});
    animator.blend("walk", moving * (1 - pace), in_step);
    animator.blend("run", moving * pace, in_step);
    if (wish.attack) animator.play("cast", {.fade = 60ms, .layer = 1, .fade_out = 150ms});
  });
}

}  // namespace dungeon
