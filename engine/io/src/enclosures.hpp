#pragma once

#include "gnomon/io/internal/blueprint.hpp"

namespace gnomon::io {

/// Turns off the shadows of bulbs and sky domes: glowing or unlit meshes around a lamp, or over the
/// rest of the model. They picture a light, and would otherwise put it out.
void let_light_through_enclosures(detail::Blueprint& blueprint);

}  // namespace gnomon::io
