#pragma once

#include <assimp/Importer.hpp>

#include "fbx/objects.hpp"
#include "geometry/polygons.hpp"

namespace gnomon::io::fbx {

/// One shape of a blend shape's channel, which may have several for its in-betweens.
struct ShapeKey {
  const Object* channel = nullptr;
  /// The channel's percentages at which the shape before, this one and the next are at full weight.
  /// Without one before or after, the weight goes on in a line.
  double before = 0;
  double full = 100;
  std::optional<double> after;

  double weight_at(double percent) const;
};

/// A Geometry object with its deformers.
struct Geometry {
  /// The faces of one material slot.
  struct Piece {
    std::size_t slot = 0;
    Vertices vertices;
    Polygons polygons;
  };

  std::vector<Piece> pieces;
  DVec3 origin{0};  ///< Has been taken from the positions.
  std::vector<std::string_view> uv_sets;
  /// A vertex without bones has the joint after these, which is the mesh's own node.
  std::vector<const Object*> bones;
  std::vector<Mat4> joint_from_mesh;
  std::vector<ShapeKey> shapes;  ///< One for each morph target.
};

/// Checks the object's records, and has Assimp build its meshes.
Geometry read_geometry(const Object& object, Assimp::Importer& importer, Import& import);

}  // namespace gnomon::io::fbx
