#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "gnomon/core/time.hpp"
#include "gnomon/scene/model.hpp"
#include "gnomon/scene/node.hpp"
#include "gnomon/scene/sprite.hpp"

namespace gnomon {

namespace detail {
inline constexpr int most_particles = 10'000'000;
}

/// Where around their node Particles are born.
enum class EmitterShape {
  sphere,  ///< Within `radius`.
  box,     ///< Within `box_size`.
  /// On a disc of `radius` across `direction`. They lean outwards, by `spread` at its rim.
  cone,
  mesh,  ///< Evenly over the triangles of `mesh`. They set off along its normals, within `spread`.
};

/// How Particles are born, move and look.
struct ParticleOptions {
  double rate = 0;  ///< Births a second.
  int burst = 0;    ///< Births at the start.
  Seconds lifetime{1};

  float radius = 0;             ///< Metres, of a sphere or a cone in which they are born.
  Vec3 direction{0, 1, 0};      ///< In the node's space.
  Angle spread = degrees(180);  ///< The most that they stray from it.
  float speed = 1;              ///< Metres a second.
  Vec3 acceleration{0, 0, 0};   ///< In the world. Gravity is {0, −9.8, 0}.
  float drag = 0;               ///< Per second: exp(−drag × age) of the first velocity is left.
  /// Each particle's lifetime, speed and size fall short by up to this share, from 0 to 1.
  float variation = 0.3F;

  /// Each is spread evenly over a life. Sizes are diameters in metres, or the scales of `model` or
  /// `sprite`.
  std::vector<float> sizes{0.1F, 0};
  std::vector<Color> colors{{1, 1, 1}};
  /// Without this or a sprite, particles are round, unlit dots. Models are lit and cast shadows.
  std::optional<Model> model;
  Angle spin;  ///< In a second: of a model about an axis of its own, and of a sprite either way.

  int limit = 100'000;  ///< While this many are alive, none is born.
  std::uint64_t seed = 0;
  bool removes_node = false;  ///< Once none is alive, and `rate` is 0.

  std::optional<Sprite> sprite;  ///< Instead of a model. With a `spin`, each starts at any roll.
  /// Sprites lie along their motion, and are longer by the way that they go in this time.
  Seconds stretch{0};
  EmitterShape shape = EmitterShape::sphere;
  Vec3 box_size{1, 1, 1};  ///< In the node's space, as is `mesh`.
  Mesh mesh;

  void validate() const;
};

/// A component that emits particles from its node. They live in the world, so a moving node leaves
/// a trail. Their paths depend on the seed and the time, and not on the frame rate. It shows them
/// through the node's Points, or with a model its Instances, which it sets in each update. Sprites
/// need neither.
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
  void emit(Seconds birth, DVec3 origin, const WorldTransform& emitter, Quat turn);
  /// Its position and its velocity.
  std::pair<DVec3, Vec3> motion_of(const Particle& particle) const;
  void show(Node node) const;

  ParticleOptions options_;
  std::vector<Particle> particles_;
  Seconds time_{0};
  std::uint64_t births_ = 0;  // So far. Each one's number seeds its dice.
  double owed_ = 0;           // The share of the wait for the next birth that has passed.
  std::int64_t bursting_ = 0;
  std::optional<DVec3> last_origin_;
  std::vector<float> area_sums_;  // Of the mesh's triangles, up to and with each.
  std::uint64_t mesh_revision_ = 0;
};

}  // namespace gnomon
