#pragma once

#include "art.hpp"

namespace dungeon {

/// Gives the node a skinned wizard who faces +Z, with the clips "idle", "walk", "run" and "cast".
void build_figure(gn::Node hero);

}  // namespace dungeon
