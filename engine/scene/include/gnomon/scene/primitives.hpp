#pragma once

#include "gnomon/scene/mesh.hpp"

/// @file
/// Meshes with normals and UVs, centred on the origin, with Y as their axis. Sizes are in metres;
/// `segments` is the number of steps around the axis.

namespace gnomon {

Mesh cube(float side = 1);
/// A square in the XZ plane that faces +Y.
Mesh plane(float side = 1);
Mesh sphere(float radius = 0.5F, int segments = 32);
Mesh cylinder(float radius = 0.5F, float height = 1, int segments = 32);
/// The tip points along +Y.
Mesh cone(float radius = 0.5F, float height = 1, int segments = 32);
/// `radius` reaches the middle of the tube.
Mesh torus(float radius = 0.5F, float tube_radius = 0.2F, int segments = 32);

}  // namespace gnomon
