#pragma once

#include "assimp/reader.hpp"

namespace gnomon::io::assimp {

/// Adds one Mesh for each kind of face that `mesh` has. Its joints are `mesh`'s bones, and one more
/// for the vertices that no bone moves.
std::vector<std::uint32_t> import_mesh(const aiMesh& mesh, Format format, bool with_colors,
                                       Import& import);

}  // namespace gnomon::io::assimp
