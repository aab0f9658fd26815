#pragma once

#include <memory>

#include "import.hpp"

// Geometry as the older formats hold it: polygons whose corners index each attribute by itself.
namespace gnomon::io {

/// What corners choose from, in the file's own space.
struct Vertices {
  struct Influence {
    std::uint16_t joint = 0;
    float weight = 0;
  };

  std::vector<DVec3> positions;
  std::vector<Vec3> normals;
  std::vector<Vec2> uvs;  ///< With V up.
  std::vector<Vec2> second_uvs;
  std::vector<Color> colors;

  /// These have an item for each position, or none. A target's normals go with `normals`.
  std::vector<std::vector<Influence>> influences;
  std::vector<MorphTarget> morph_targets;
  std::vector<VertexScalars> scalars;
  /// Whether an attribute that has no indices of its own goes by those of the positions.
  bool by_position = false;
};

/// Faces, polylines or points of one material.
struct Polygons {
  /// Marks a ring as a hole in the face before it.
  static constexpr std::uint32_t hole = 1U << 31U;

  Topology topology = Topology::triangles;
  std::vector<std::uint32_t> sizes;  ///< The corners of each ring or line.
  /// For each corner. The reader checks the range. All but `positions` may be short or hold
  /// no_index.
  std::vector<std::uint32_t> positions;
  std::vector<std::uint32_t> normals;
  std::vector<std::uint32_t> uvs;
  std::vector<std::uint32_t> second_uvs;
  std::vector<std::uint32_t> colors;

  /// Gives the last corner an index in one of the other arrays.
  void set_last(std::vector<std::uint32_t>& indices, std::uint32_t index) const {
    if (indices.size() + 1 != positions.size()) indices.resize(positions.size() - 1, no_index);
    indices.push_back(index);
  }
};

/// How polygons become a mesh.
struct MeshRecipe {
  std::string_view name;
  DVec3 origin{0};  ///< Is taken from each position.
  bool with_colors = true;
  bool weld = false;  ///< For a format that gives each corner a vertex of its own.
};

/// Plans the mesh, and returns its index.
std::uint32_t add_polygons(std::shared_ptr<const Vertices> vertices, Polygons polygons,
                           const MeshRecipe& recipe, Import& import);
/// The same for all vertices as points, in their order.
std::uint32_t add_points(std::shared_ptr<Vertices> vertices, const MeshRecipe& recipe,
                         Import& import);

/// A place among the positions if they lie so far out that floats would blur them, and else
/// `near`. `position` gives each of `count`.
DVec3 origin_among(std::size_t count, const std::function<DVec3(std::size_t)>& position,
                   DVec3 near = DVec3(0));
DVec3 origin_among(const std::vector<DVec3>& positions);

/// Adds the part named "root", which takes the file's space to metres with +Y up and puts `origin`
/// in its place. It is there in every case, so that paths do not depend on the units of an export.
std::uint32_t add_root(const glm::dmat3& metres_from_file, DVec3 origin, Import& import);
/// For a format that may not state its unit or up axis.
glm::dmat3 metres_from_options(UpAxis usual, const ModelOptions& options);

bool fits_floats(DVec3 position);
/// From sRGB numbers between 0 and `white`.
Color color_from_srgb(DVec3 channels, double white = 1);
/// Out of range, it gives an infinity, which the mesh's repair then handles.
float narrowed(double number);
Mat4 narrowed(const glm::dmat4& matrix);

}  // namespace gnomon::io
