#pragma once

#include <cstdint>

#include "gnomon/scene/node.hpp"

namespace gnomon {

/// The component that puts its node and all below it in some of 32 layers, one for each bit. A
/// camera draws and picks what is in any of its own `layers`. What it does not draw still shines
/// and casts shadows.
struct Layers {
  std::uint32_t mask = 1;

  friend bool operator==(const Layers&, const Layers&) = default;
};

/// The mask of the nearest Layers on or above the node, or else 1.
std::uint32_t layers_of(Node node);

}  // namespace gnomon
