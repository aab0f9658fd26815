#pragma once

#include "gltf/buffers.hpp"

namespace gnomon::io::gltf {

/// Imports the chosen scene. Returns the part that each of the file's nodes became, or no_index.
std::vector<std::uint32_t> import_nodes(Buffers& buffers, Import& import);

}  // namespace gnomon::io::gltf
