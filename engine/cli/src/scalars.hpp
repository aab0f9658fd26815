#pragma once

#include <string>
#include <vector>

#include "gnomon/scene/scene.hpp"

// Colouring a loaded file by its meshes' scalars.
namespace gnomon::cli {

/// Of all its meshes, each once.
std::vector<std::string> scalar_names(const Scene& scene);
/// Those that it is coloured by, or an empty name.
std::string shown_scalars(const Scene& scene);
/// Gives all meshes one range. An empty name brings their own colours back; an unknown one throws.
void show_scalars(const Scene& scene, const std::string& name);

}  // namespace gnomon::cli
