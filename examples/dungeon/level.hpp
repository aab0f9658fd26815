#pragma once

#include "art.hpp"

namespace dungeon {

// All that the game remembers is in components, so a scene file is a whole save.

/// Its Model stops the hero, the camera and the crates.
struct Solid {
  bool scorches = true;
};
struct Crate {
  float mass = 12;  ///< Kilograms.
};
struct Brazier {
  bool lit = false;
};
/// Makes its node's Light waver.
struct Flicker {
  float candela = 1;
  double phase = 0;

  void advance(gn::Node node, gn::Seconds delta);
};

void describe(gn::Fields& field, Solid& solid);
void describe(gn::Fields& field, Crate& crate);
void describe(gn::Fields& field, Brazier& brazier);
void describe(gn::Fields& field, Flicker& flicker);

inline constexpr float crate_side = 0.8F;

/// A field, and at −Z a keep whose door is at the top of a flight of stairs.
void build_level(gn::Scene& scene, const Art& art);
/// Adds flames, smoke and light.
void kindle(gn::Node place, const Art& art, float size, float candela);

}  // namespace dungeon
