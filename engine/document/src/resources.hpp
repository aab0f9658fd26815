#pragma once

#include "load_context.hpp"

namespace gnomon::document {

/// Loads the tables of models, shaders, textures, materials, meshes and clips, and defines their
/// ids. Returns the models.
std::vector<ModelFile> load_resources(Json file, LoadContext& context);

}  // namespace gnomon::document
