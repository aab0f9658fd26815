#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "gnomon/core/color.hpp"
#include "gnomon/core/math.hpp"
#include "gnomon/scene/resource.hpp"

namespace gnomon {

/// Lines and points are one pixel wide, cast no shadow, and are lit only if they have normals.
enum class Topology { triangles, lines, points };

/// Offsets that a Morph component adds to a mesh. Each array is empty or has one item a vertex.
struct MorphTarget {
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
  std::vector<Vec2> uvs;
  std::vector<Vec4> colors;  ///< Linear red, green, blue and alpha.
};

/// A number for each vertex, such as a scan's intensity. ScalarColors draws it.
struct VertexScalars {
  std::string name;
  /// In the narrowest type that holds them, since a scan has millions.
  std::variant<std::vector<double>, std::vector<float>, std::vector<std::uint8_t>,
               std::vector<std::int8_t>, std::vector<std::uint16_t>, std::vector<std::int16_t>>
      values;

  std::size_t size() const;
  double at(std::size_t vertex) const;  ///< Throws if there is no such vertex.
};

/// A coarser version of a mesh, made of the same vertices.
struct DetailLevel {
  std::vector<std::uint32_t> indices;
  float error = 0;  ///< How far it strays from the full mesh, in the mesh's own units.
};

inline constexpr std::size_t max_detail_levels = 7;

/// Each vertex array is empty or as long as `positions`. Front faces wind counter-clockwise.
struct MeshData {
  std::vector<Vec3> positions;
  std::vector<std::uint32_t> indices;  ///< Empty: the vertices in order.
  std::vector<Vec3> normals;           ///< Empty: flat shading.
  std::vector<Vec2> uvs;               ///< (0, 0) is a texture's top left.
  std::vector<Vec2> second_uvs;
  std::vector<Vec4> tangents;  ///< w is the handedness, ±1. Empty: derived from the UVs.
  std::vector<Color> colors;   ///< Multiply the material's colour.
  std::vector<std::array<std::uint16_t, 4>> joints;  ///< Indices into Skin::joints.
  std::vector<Vec4> joint_weights;
  std::vector<MorphTarget> morph_targets;
  Topology topology = Topology::triangles;
  /// For triangles with indices, by rising error. A Model is drawn with the last level whose error
  /// is too small to see. add_levels_of_detail makes them.
  std::vector<DetailLevel> levels;
  /// The fifth to eighth joint of each vertex.
  std::vector<std::array<std::uint16_t, 4>> more_joints;
  std::vector<Vec4> more_joint_weights;
  std::vector<VertexScalars> scalars;

  void validate() const;
};

using Mesh = Resource<MeshData>;

/// Throws if the data is not valid.
Mesh mesh(MeshData data);

}  // namespace gnomon
