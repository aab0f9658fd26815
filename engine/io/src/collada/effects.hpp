#pragma once

#include "collada/document.hpp"
#include "formats/classic_materials.hpp"

namespace gnomon::io::collada {

/// The common profile of a `<material>`. Textures whose coordinates are named `second_uvs` take the
/// second set.
ClassicMaterial read_material(Xml material, std::string_view second_uvs, const Document& document);

}  // namespace gnomon::io::collada
