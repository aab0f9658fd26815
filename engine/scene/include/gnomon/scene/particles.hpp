#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "gnomon/core/time.hpp"
#include "gnomon/scene/model.hpp"
#include "gnomon/scene/node.hpp"

namespace gnomon {

namespace detail {
inline constexpr int most_particles = 10'000'000;
}

/// How Particles are born, move and look.
struct ParticleOptions {
  double rate = 0;  ///< Births a second.
  int burst = 0;    ///< Births at the start.
  Seconds lifetime{1};

  float radius = 0;             ///< Metres of the ball around the node in which they are born.
  Vec3 direction{0, 1, 0};      ///< In the node's space.
  Angle spread = degrees(180);  ///< The most that they stray from it.
  float speed = 1;              ///< Metres a second.
  Vec3 acceleration{0, 0, 0};   ///< In the world. Gravity is {0, −9.8, 0}.
  float drag = 0;               ///< Per second: exp(−drag × age) of the first velocity is left.
  /// Each particle's lifetime, speed and size fall short by up to this share, from 0 to 1.
  float variation = 0.3F;

  /// Each is spread evenly over a life. Sizes are diameters in metres, or the scales of `model`.
  std::vector<float> sizes{0.1F, 0};
  std::vector<Color> colors{{1, 1, 1}};
  /// Without one, particles are round, unlit dots. With one, they are lit and cast shadows.
  std::optional<Model> model;
  Angle spin;  ///< Of a model, in a second, about an axis of its own.

  int limit = 100'000;  ///< While this many are alive, none is born.
  std::uint64_t seed = 0;
  bool removes_node = false;  ///< Once none is alive, and `rate` is 0.

  void validate() const;
};

/// A component that emits particles from its node. They live in the world, so a moving node leaves
/// a trail. Their paths depend on the seed and the time, and not on the frame rate. It shows them
/// through the node's Points, or with a model its Instances, which it sets in each update.
///
///     scene.add("sparks", Transform{place}, Particles({.burst = 40, .removes_node = true}));
class Particles {
 public:
  explicit Particles(ParticleOptions options = {});

  const ParticleOptions& options() const { return options_; }
  /// Those that are alive keep their birth, and take on the new forces and looks.
  void set_options(ParticleOptions options);
  void set_rate(double births_a_second);
  /// Gives birth to this many more at the start of the next update.
  void burst(int count);

  std::size_t alive() const { return particles_.size(); }

  /// @private For Scene::update.
  void advance(Node node, Seconds delta);

 private:
  struct Particle {
    DVec3 origin;
    Vec3 velocity;
    Vec3 axis;
    float size;
    Seconds birth;
    Seconds lifetime;
  };

  void emit_over(Seconds delta, const WorldTransform& emitter);
  void emit(Seconds birth, DVec3 origin, Quat turn);
  DVec3 position_of(const Particle& particle) const;
  void show(Node node) const;

  ParticleOptions options_;
  std::vector<Particle> particles_;
  Seconds time_{0};
  std::uint64_t births_ = 0;  // So far. Each one's number seeds its dice.
  double owed_ = 0;           // The share of the wait for the next birth that has passed.
  std::int64_t bursting_ = 0;
  std::optional<DVec3> last_origin_;
};

}  // namespace gnomon
