#pragma once

#include "collada/document.hpp"
#include "geometry/polygons.hpp"

namespace gnomon::io::collada {

/// A `<geometry>` with its controllers, as meshes.
struct Shape {
  struct Piece {
    std::string_view material;  ///< A symbol that each instance binds.
    std::string_view second_uv_set;
    Polygons polygons;
    std::map<bool, std::uint32_t> meshes;  ///< Those made so far, with or without colours.
  };

  std::string_view name;
  std::shared_ptr<Vertices> vertices = std::make_shared<Vertices>();
  std::vector<Piece> pieces;
  DVec3 origin{0};
  /// A vertex without joints has the one after these, which is the mesh's own node.
  std::vector<std::string_view> joints;
  std::vector<glm::dmat4> inverse_binds;
  std::optional<glm::dmat4> bind_shape;  ///< Set if it has a skin.
  std::vector<float> morph_weights;
  std::string_view morph_weights_id;
};

/// `skin` and `morph` may be null.
Shape read_shape(Xml geometry, Xml skin, Xml morph, Document& document);

}  // namespace gnomon::io::collada
