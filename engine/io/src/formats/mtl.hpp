#pragma once

#include "formats/classic_materials.hpp"

namespace gnomon::io {

using MaterialLibrary = std::map<std::string, ClassicMaterial, std::less<>>;

/// Adds the materials of an MTL file that the library lacks. A damaged line is a warning.
void read_mtl(std::string_view text, std::string_view file_name, MaterialLibrary& library,
              Import& import);

}  // namespace gnomon::io
