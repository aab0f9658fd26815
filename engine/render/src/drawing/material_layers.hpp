#pragma once

#include "features.hpp"

// The renderer's side of glTF's material extensions. surface/layer_maps.glsl is the shaders'.
namespace gnomon::detail {

/// The layers that a material's factors turn on.
Features layers_of(const MaterialData& material);
/// Adds what its layers imply, and takes away the layers and maps that would not show.
Features settle_layers(Features features);
/// Sets their uniforms for the program in use. `length` is the mesh's longest side.
void bind_layers(const MaterialData& material, float length);

}  // namespace gnomon::detail
