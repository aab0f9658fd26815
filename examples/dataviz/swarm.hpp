#pragma once

#include <span>
#include <vector>

namespace dataviz {

/// A disc at a height on a swarm's axis.
struct Bee {
  float height = 0;
  float diameter = 0;
  float offset = 0;  ///< Sideways from the axis.
};

/// Moves each disc sideways, from the largest on, to the nearest place at which it overlaps none.
/// It takes a time that grows with the square of their number.
void swarm_exactly(std::span<Bee> bees);

/// For any number of discs of one diameter: rounds their heights to rows, and fills each from the
/// middle.
void swarm_in_rows(std::span<Bee> bees);

/// How far the discs reach from the axis.
float reach_of(std::span<const Bee> bees);

}  // namespace dataviz
