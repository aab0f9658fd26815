#pragma once

#include "gltf/buffers.hpp"

namespace gnomon::io::gltf {

/// Imports every animation as a clip, with the tracks of those nodes that became parts.
void import_animations(Buffers& buffers, std::span<const std::uint32_t> part_of_node,
                       Import& import);

}  // namespace gnomon::io::gltf
