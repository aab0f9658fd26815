#pragma once

#include <gnomon/scene/mesh.hpp>

namespace examples {

/// A metre high, standing on the origin.
gnomon::Mesh vase();
/// A spinning top of radius 0.42 around the origin, with tangents that lead away from its axis.
gnomon::Mesh spinning_top();
/// A trefoil that fits a ball of a metre.
gnomon::Mesh knot();
/// A cloth that hangs over a ball of radius 0.4 on the origin, and down to y = -0.9.
gnomon::Mesh drape();

}  // namespace examples
