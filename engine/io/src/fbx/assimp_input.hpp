#pragma once

#include "fbx/geometry.hpp"

namespace gnomon::io::fbx {

/// Assimp trusts a file's counts, indices and connections, and aborts or reads out of bounds if
/// they lie. So it never sees the file. It gets this one, which holds one Geometry with every array
/// checked, and names each material, bone and shape by its number.
///
/// Fills in all of `geometry` but the pieces. Empty if there are no faces.
std::string checked_file_of(const Object& object, Geometry& geometry, Import& import);

}  // namespace gnomon::io::fbx
