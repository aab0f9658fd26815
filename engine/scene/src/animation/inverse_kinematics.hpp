#pragma once

#include "gnomon/scene/detail/rig.hpp"

// Each bends the pose that the rig has just applied, whose rotations for these bones it holds.
namespace gnomon::detail {

void solve(const LookAt& look, Node top, Rig& rig);
void solve(const Reach& reach, Rig& rig);

}  // namespace gnomon::detail
