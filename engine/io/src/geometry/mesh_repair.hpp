#pragma once

#include "import.hpp"

namespace gnomon::io {

/// Mends what exporters commonly get wrong and what has one obvious cure: normals and weights that
/// are not of unit size, attributes that are not finite, and a last face that lacks corners.
void repair(MeshData& mesh, Import& import);

/// Merges the equal vertices of triangles with indices, and drops the unused ones.
void weld(MeshData& mesh);

/// Gives a vertex one more joint, in place of the weakest of its eight if that is weaker.
void add_influence(MeshData& mesh, std::size_t vertex, std::uint16_t joint, float weight,
                   Import& import);

}  // namespace gnomon::io
