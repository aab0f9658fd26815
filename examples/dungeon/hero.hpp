#pragma once

#include "art.hpp"

namespace dungeon {

/// What the player asks for in one frame.
struct Wish {
  float ahead = 0;  ///< −1 to 1, where 1 is a run.
  float left = 0;   ///< Likewise, of the turn.
  bool attack = false;
};

/// The component of the player's node, which is at the hero's feet.
struct Hero {
  static constexpr double radius = 0.35;
  static constexpr double height = 1.8;

  double speed = 0;  ///< Metres a second, as is the next.
  double fall = 0;
};

void describe(gn::Fields& field, Hero& hero);

/// Moves the hero over stairs and along walls, and animates that.
void steer(const gn::Scene& scene, gn::Node hero, const Wish& wish, gn::Seconds delta);

}  // namespace dungeon
