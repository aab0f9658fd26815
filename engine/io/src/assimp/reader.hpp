#pragma once

#include <assimp/Importer.hpp>
#include <assimp/scene.h>

#include "import.hpp"

namespace gnomon::io::assimp {

enum class Format { fbx, obj, collada, stl, ply };

/// Has Assimp parse the model, through Sources, into triangles, lines and points. The result lives
/// as long as `importer`, and its indices are in range.
const aiScene& read_scene(Assimp::Importer& importer, Format format, Import& import);

inline std::string_view text_of(const aiString& text) { return {text.C_Str(), text.length}; }
inline Vec3 vector_of(const aiVector3D& vector) { return {vector.x, vector.y, vector.z}; }
inline Mat4 matrix_of(const aiMatrix4x4& m) {
  return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2,
          m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

/// Assimp's arrays come as a pointer, which may be null, and a count.
template <class Item>
std::span<const Item> items_of(const Item* first, unsigned count) {
  return {first, first == nullptr ? 0 : count};
}

}  // namespace gnomon::io::assimp
