#pragma once

#include "gltf/nodes.hpp"

namespace gnomon::io::gltf {

void import_animations(Buffers& buffers, const Placement& placement, Import& import);

}  // namespace gnomon::io::gltf
