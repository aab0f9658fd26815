#pragma once

#include <memory>

#include "art.hpp"

namespace dungeon {

/// Bullet's copy of a scene: its Solids stand still, its Crates tumble, and the hero pushes them.
class Physics {
 public:
  Physics(const gn::Scene& scene, gn::Node hero);
  Physics(const Physics&) = delete;
  Physics& operator=(const Physics&) = delete;
  ~Physics();

  /// Moves the crates' nodes.
  void update(gn::Seconds delta);
  /// Throws the crates near a point away from it.
  void blast(gn::DVec3 center);

 private:
  struct World;
  std::unique_ptr<World> world_;
};

}  // namespace dungeon
