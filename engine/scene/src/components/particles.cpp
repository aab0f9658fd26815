#include "gnomon/scene/particles.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>
#include <utility>

#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include "gnomon/core/internal/field_walker.hpp"
#include "gnomon/core/internal/require.hpp"
#include "gnomon/scene/internal/mesh_corners.hpp"
#include "gnomon/scene/internal/sprite_set.hpp"
#include "gnomon/scene/item_sets.hpp"

#include "components/split_mix.hpp"

namespace gnomon {
namespace {

using detail::most_particles;
using detail::split_mix;
using detail::triangle_count;
using detail::triangle_of;

/// Steele, Lea and Flood's SplitMix64, which gives the same numbers with any standard library.
class Dice {
 public:
  Dice(std::uint64_t seed, std::uint64_t stream) : state_(split_mix(split_mix(seed) + stream)) {}

  /// From 0 up to 1.
  float roll() { return static_cast<float>(split_mix(state_ += golden_gamma) >> 40U) * 0x1p-24F; }

  /// Evenly over the directions that are within `spread` of +Z.
  Vec3 direction(Angle spread = 180_deg) {
    const float z = std::lerp(1.0F, std::cos(spread.radians()), roll());
    const float around = 2 * std::numbers::pi_v<float> * roll();
    return {Vec2(std::cos(around), std::sin(around)) * std::sqrt(std::max(1 - z * z, 0.0F)), z};
  }

 private:
  static constexpr std::uint64_t golden_gamma = 0x9E3779B97F4A7C15;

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

/// A triangle's first corner, and the edges from that.
Mat3 corner_and_edges(const MeshData& mesh, std::size_t index) {
  const auto [a, b, c] = triangle_of(mesh, index);
  return {a, b - a, c - a};
}

/// Calls `fill(set)` on the node's set of this kind, which is made if need be. The other two go.
template <class Set, class Other, class Third, class Make, class Fill>
void show_through(Node node, const Make& make, const Fill& fill) {
  if (node.has<Other>()) node.erase<Other>();
  if (node.has<Third>()) node.erase<Third>();
  if (!node.has<Set>()) node.set(make());
  node.edit<Set>(fill);
}

}  // namespace

void ParticleOptions::validate() const {
  using namespace detail;
  validate_fields(described(*this), "the particles' ");
  require_positive("the length of the particles' direction", glm::length(direction));
  require_finite("the particles' acceleration", glm::length(acceleration));
  require_at_least("the number of the particles' sizes", sizes.size(), 1);
  require_at_least("the number of the particles' colors", colors.size(), 1);
  if (sprite && model) throw Error("particles show a model or a sprite, not both");
  if (shape == EmitterShape::mesh && (!mesh || triangle_count(*mesh) == 0))
    throw Error("particles whose shape is a mesh need a mesh with triangles");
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
  if (options_.shape == EmitterShape::mesh &&
      std::exchange(mesh_revision_, options_.mesh.revision()) != options_.mesh.revision()) {
    area_sums_.resize(triangle_count(*options_.mesh));
    double sum = 0;
    for (std::size_t i = 0; i < area_sums_.size(); ++i) {
      const Mat3 triangle = corner_and_edges(*options_.mesh, i);
      area_sums_[i] = static_cast<float>(sum += glm::length(glm::cross(triangle[1], triangle[2])));
    }
  }
  const auto has_room = [&] { return std::ssize(particles_) < options_.limit; };
  for (; bursting_ > 0 && has_room(); --bursting_) emit(start, emitter.position, emitter, turn);
  bursting_ = 0;

  const double due = options_.rate * delta.count();
  const double count = std::floor(owed_ + due + 1e-9);  // Whole counts must not hang on rounding.
  // After a long step, those that have died already need not be born.
  const double dead = std::floor(due - options_.rate * options_.lifetime.count());
  const std::uint64_t before = births_;
  auto born = static_cast<std::uint64_t>(std::max(dead, 0.0));
  for (births_ += born; static_cast<double>(born) < count && has_room(); ++born) {
    const double share = std::min((static_cast<double>(born + 1) - owed_) / due, 1.0);
    emit(start + delta * share, glm::mix(from, emitter.position, share), emitter, turn);
  }
  births_ = before + static_cast<std::uint64_t>(count);
  owed_ = std::max(owed_ + due - count, 0.0);
}

void Particles::emit(Seconds birth, DVec3 origin, const WorldTransform& emitter, Quat turn) {
  Dice dice(options_.seed, births_++);
  const auto varied = [&] { return 1 - options_.variation * dice.roll(); };
  const Seconds lifetime = options_.lifetime * varied();
  if (birth + lifetime <= time_) return;
  const float outwards = dice.roll();
  const float speed = options_.speed * varied();
  const Vec3 anywhere = dice.direction();
  Vec3 offset = anywhere * (options_.radius * std::cbrt(outwards));
  Vec3 heading = dice.direction(options_.spread);
  if (options_.shape == EmitterShape::box) {
    offset =
        emitter.axes * ((Vec3{dice.roll(), dice.roll(), dice.roll()} - 0.5F) * options_.box_size);
  } else if (options_.shape == EmitterShape::cone) {
    const float around = 2 * std::numbers::pi_v<float> * dice.roll();
    const Vec2 way(std::cos(around), std::sin(around));
    const float lean = options_.spread.radians() * std::sqrt(outwards);
    offset = turn * Vec3(way * (options_.radius * std::sqrt(outwards)), 0);
    heading = {way * std::sin(lean), std::cos(lean)};
  } else if (options_.shape == EmitterShape::mesh && !area_sums_.empty()) {
    const auto found = std::ranges::lower_bound(area_sums_, outwards * area_sums_.back());
    const Mat3 triangle =
        emitter.axes * corner_and_edges(*options_.mesh, found - area_sums_.begin());
    const Vec2 square{dice.roll(), dice.roll()};
    offset = triangle * Vec3(1, square.x + square.y > 1 ? 1.0F - square : square);
    const Vec3 front =
        glm::cross(triangle[1], triangle[2]) * glm::sign(glm::determinant(emitter.axes));
    if (std::isnormal(glm::dot(front, front))) turn = rotation_towards(front);
  }
  particles_.push_back({origin + DVec3(offset), turn * heading * speed, dice.direction(), varied(),
                        birth, lifetime});
}

/// The solution of v′ = acceleration − drag · v.
std::pair<DVec3, Vec3> Particles::motion_of(const Particle& particle) const {
  const double age = (time_ - particle.birth).count();
  const double drag = options_.drag;
  const bool dragged = drag * age > 1e-6;
  const double coasted = dragged ? -std::expm1(-drag * age) / drag : age;
  const double pushed = dragged ? (age - coasted) / drag : age * age / 2;
  const DVec3 velocity = particle.velocity;
  const DVec3 acceleration = options_.acceleration;
  return {particle.origin + velocity * coasted + acceleration * pushed,
          velocity * (1 - drag * coasted) + acceleration * coasted};
}

void Particles::show(Node node) const {
  const WorldTransform world = node.world();
  if (glm::determinant(world.axes) == 0) return;  // Nothing in this node's space can be seen.
  const glm::dmat3 node_from_world = glm::inverse(glm::dmat3(world.axes));
  const Quat unturn = glm::inverse(world.rotation());
  const float unscale = 1 / std::cbrt(std::abs(glm::determinant(world.axes)));

  // Each kind of set has a position, a size and a colour, and two of them one more attribute.
  const auto fill = [&](AnimatedSet& set) {
    std::array<float*, 4> arrays = set.begin_refill(particles_.size());
    const auto write = [&](std::size_t attribute, auto value) {
      std::memcpy(arrays.at(attribute), &value, sizeof value);
      arrays.at(attribute) += detail::numbers_in<decltype(value)>;
    };
    std::size_t count = 0;
    for (const Particle& particle : particles_) {
      const Seconds age = time_ - particle.birth;
      const float share = std::clamp<float>(age / particle.lifetime, 0, 1);
      const float size = over_life(options_.sizes, share) * particle.size;
      const auto [position, velocity] = motion_of(particle);
      const DVec3 place = node_from_world * (position - world.position);
      // In the space of a node that is scaled to almost nothing, floats may not reach so far.
      if (!(glm::length(place) + double{size} * unscale < detail::largest_finite)) continue;
      ++count;
      const Color color = over_life(options_.colors, share);
      write(0, Vec3(place));
      write(2, Vec4(color.r, color.g, color.b, 1) * color.a);
      const Angle spun = options_.spin * age.count();
      if (options_.model) {
        write(1, Vec3(size * unscale));
        write(3, unturn * rotation(spun, particle.axis));
      } else if (options_.sprite) {
        const Angle own = options_.spin == Angle() ? Angle() : 180_deg * particle.axis.z;
        const Angle roll = options_.sprite->roll + own + (particle.axis.x < 0 ? -spun : spun);
        write(1, Vec3(options_.sprite->size * size, roll.radians()));
        write(3, Vec4(velocity * static_cast<float>(options_.stretch.count()),
                      detail::frame_of(*options_.sprite, age, share)));
      } else {
        write(1, size);
      }
    }
    set.end_refill(count);
  };

  using detail::SpriteSet;
  if (options_.model) {
    show_through<Instances, Points, SpriteSet>(
        node, [] { return Instances(Model()); },
        [&](Instances& copies) {
          copies.model = *options_.model;
          fill(copies);
        });
  } else if (options_.sprite) {
    show_through<SpriteSet, Points, Instances>(
        node, [] { return SpriteSet(); }, fill);
  } else {
    show_through<Points, Instances, SpriteSet>(
        node, [] { return Points({}, SizeUnit::metres); }, fill);
  }
}

}  // namespace gnomon
