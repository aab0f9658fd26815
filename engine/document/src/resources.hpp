#pragma once

#include <array>
#include <string_view>

#include "load_context.hpp"

namespace gnomon::document {

/// By Compression.
inline constexpr std::array<std::string_view, 4> compression_names{"none", "color", "data",
                                                                   "normals"};

/// An entry of "models".
struct ModelEntry {
  std::filesystem::path path;
  ModelOptions options;
};
ModelEntry read_model_entry(Json json, LoadContext& context);

/// Loads the tables of models, shaders, textures, materials, meshes and clips, and defines their
/// ids.
void load_resources(Json file, LoadContext& context);

}  // namespace gnomon::document
