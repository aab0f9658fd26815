#pragma once

#include <gnomon/gnomon.hpp>

namespace gn = gnomon;

namespace umbra {

using namespace gn::literals;

/// Marks the models that the player cannot walk through.
struct Obstacle {};

/// A mesh without normals is shaded flat.
inline gn::Mesh faceted(gn::Mesh mesh) {
  mesh.edit([](gn::MeshData& data) { data.normals.clear(); });
  return mesh;
}

inline gn::Material matte(gn::Color color) {
  return gn::material({.color = color, .roughness = 0.85F});
}

/// Shines, and lets the light in it out.
inline gn::Model glowing(gn::Mesh mesh, gn::Color color, float nits) {
  return {std::move(mesh),
          gn::material({.color = color, .emissive = color, .emissive_strength = nits}),
          /*visible=*/true, /*casts_shadows=*/false};
}

}  // namespace umbra
