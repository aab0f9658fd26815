#include "gnomon/scene/particles.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include "gnomon/core/internal/field_walker.hpp"
#include "gnomon/core/internal/require.hpp"
#include "gnomon/scene/item_sets.hpp"

namespace gnomon {
namespace {

using detail::most_particles;

/// Steele, Lea and Flood's SplitMix64, which gives the same numbers with any standard library.
class Dice {
 public:
  Dice(std::uint64_t seed, std::uint64_t stream) : state_(mixed(mixed(seed) + stream)) {}

  /// From 0 up to 1.
  float roll() { return static_cast<float>(mixed(state_ += golden_gamma) >> 40U) * 0x1p-24F; }

  /// Evenly over the directions that are within `spread` of +Z.
  Vec3 direction(Angle spread = 180_deg) {
    const float z = std::lerp(1.0F, std::cos(spread.radians()), roll());
    const float around = 2 * std::numbers::pi_v<float> * roll();
    return {Vec2(std::cos(around), std::sin(around)) * std::sqrt(std::max(1 - z * z, 0.0F)), z};
  }

 private:
  static constexpr std::uint64_t golden_gamma = 0x9E3779B97F4A7C15;

  static std::uint64_t mixed(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31U);
  }

  std::uint64_t state_;
};

float between(float a, float b, float share) { return a + (b - a) * share; }

Color between(Color a, Color b, float share) {
  return {between(a.r, b.r, share), between(a.g, b.g, share), between(a.b, b.b, share),
          between(a.a, b.a, share)};
}

template <class T>
T over_life(const std::vector<T>& values, float share) {
  const float place = share * static_cast<float>(values.size() - 1);
  const auto before = static_cast<std::size_t>(place);
  return between(values[before], values[std::min(before + 1, values.size() - 1)], place - before);
}

void show_dots(Node node, const PointData& dots) {
  if (node.has<Instances>()) node.erase<Instances>();
  if (!node.has<Points>()) node.set(Points({}, SizeUnit::metres));
  node.edit<Points>([&](Points& points) { points.set(dots); });
}

void show_models(Node node, const Model& model, const InstanceData& copies) {
  if (node.has<Points>()) node.erase<Points>();
  if (!node.has<Instances>()) node.set(Instances(model));
  node.edit<Instances>([&](Instances& instances) {
    instances.model = model;
    instances.set(copies);
  });
}

}  // namespace

void ParticleOptions::validate() const {
  using namespace detail;
  validate_fields(described(*this), "the particles' ");
  require_positive("the length of the particles' direction", glm::length(direction));
  require_finite("the particles' acceleration", glm::length(acceleration));
  require_at_least("the number of the particles' sizes", sizes.size(), 1);
  require_at_least("the number of the particles' colors", colors.size(), 1);
}

Particles::Particles(ParticleOptions options) {
  set_options(std::move(options));
  bursting_ = options_.burst;
}

void Particles::set_options(ParticleOptions options) {
  options.validate();
  options_ = std::move(options);
}

void Particles::set_rate(double births_a_second) {
  detail::require_between("the particles' rate", births_a_second, 0, most_particles);
  options_.rate = births_a_second;
}

void Particles::burst(int count) {
  detail::require_between("the particles' burst", count, 0, most_particles);
  bursting_ += count;
}

void Particles::advance(Node node, Seconds delta) {
  const bool had_any = !particles_.empty();
  time_ += delta;
  std::erase_if(particles_, [&](const Particle& p) { return p.birth + p.lifetime <= time_; });
  emit_over(delta, node.world());
  if (options_.removes_node && particles_.empty() && options_.rate == 0) {
    node.remove();
  } else if (had_any || !particles_.empty()) {
    show(node);
  }
}

/// Each birth has its own moment within the step, and its own place on the emitter's way.
void Particles::emit_over(Seconds delta, const WorldTransform& emitter) {
  const Seconds start = time_ - delta;
  const DVec3 from = std::exchange(last_origin_, emitter.position).value_or(emitter.position);
  const Quat turn = emitter.rotation() * rotation_towards(options_.direction);
  const auto has_room = [&] { return std::ssize(particles_) < options_.limit; };
  for (; bursting_ > 0 && has_room(); --bursting_) emit(start, emitter.position, turn);
  bursting_ = 0;

  const double due = options_.rate * delta.count();
  const double count = std::floor(owed_ + due + 1e-9);  // Whole counts must not hang on rounding.
  // After a long step, those that have died already need not be born.
  const double dead = std::floor(due - options_.rate * options_.lifetime.count());
  const std::uint64_t before = births_;
  auto born = static_cast<std::uint64_t>(std::max(dead, 0.0));
  for (births_ += born; static_cast<double>(born) < count && has_room(); ++born) {
    const double share = std::min((static_cast<double>(born + 1) - owed_) / due, 1.0);
    emit(start + delta * share, glm::mix(from, emitter.position, share), turn);
  }
  births_ = before + static_cast<std::uint64_t>(count);
  owed_ = std::max(owed_ + due - count, 0.0);
}

void Particles::emit(Seconds birth, DVec3 origin, Quat turn) {
  Dice dice(options_.seed, births_++);
  const auto varied = [&] { return 1 - options_.variation * dice.roll(); };
  const Seconds lifetime = options_.lifetime * varied();
  if (birth + lifetime <= time_) return;
  const float off_center = options_.radius * std::cbrt(dice.roll());
  const float speed = options_.speed * varied();
  particles_.push_back({origin + DVec3(dice.direction() * off_center),
                        turn * dice.direction(options_.spread) * speed, dice.direction(), varied(),
                        birth, lifetime});
}

/// The solution of v′ = acceleration − drag · v.
DVec3 Particles::position_of(const Particle& particle) const {
  const double age = (time_ - particle.birth).count();
  const double drag = options_.drag;
  const bool dragged = drag * age > 1e-6;
  const double coasted = dragged ? -std::expm1(-drag * age) / drag : age;
  const double pushed = dragged ? (age - coasted) / drag : age * age / 2;
  return particle.origin + DVec3(particle.velocity) * coasted +
         DVec3(options_.acceleration) * pushed;
}

void Particles::show(Node node) const {
  const WorldTransform world = node.world();
  if (glm::determinant(world.axes) == 0) return;  // Nothing in this node's space can be seen.
  const glm::dmat3 node_from_world = glm::inverse(glm::dmat3(world.axes));
  const Quat unturn = glm::inverse(world.rotation());
  const float unscale = 1 / std::cbrt(std::abs(glm::determinant(world.axes)));

  PointData dots;
  InstanceData copies;
  const std::size_t count = particles_.size();
  dots.positions.reserve(count);
  dots.colors.reserve(count);
  dots.sizes.reserve(options_.model ? 0 : count);
  copies.scales.reserve(options_.model ? count : 0);
  copies.rotations.reserve(options_.model ? count : 0);
  for (const Particle& particle : particles_) {
    const Seconds age = time_ - particle.birth;
    const float share = std::clamp<float>(age / particle.lifetime, 0, 1);
    const float size = over_life(options_.sizes, share) * particle.size;
    const DVec3 place = node_from_world * (position_of(particle) - world.position);
    // In the space of a node that is scaled to almost nothing, floats may not reach so far.
    if (!(glm::length(place) + double{size} * unscale < detail::largest_finite)) continue;
    dots.positions.emplace_back(place);
    dots.colors.push_back(over_life(options_.colors, share));
    if (options_.model) {
      copies.scales.emplace_back(size * unscale);
      copies.rotations.push_back(unturn * rotation(options_.spin * age.count(), particle.axis));
    } else {
      dots.sizes.push_back(size);
    }
  }

  if (!options_.model) return show_dots(node, dots);
  copies.positions = std::move(dots.positions);
  copies.colors = std::move(dots.colors);
  show_models(node, *options_.model, copies);
}

}  // namespace gnomon
