#pragma once

#include "gnomon/scene/material.hpp"
#include "gnomon/scene/mesh.hpp"

namespace gnomon {

/// The component that draws a mesh at its node. Equal meshes are instanced without being asked.
struct Model {
  Mesh mesh;
  Material material;  ///< Empty: MaterialData's defaults.
  bool visible = true;
  bool casts_shadows = true;
  bool receives_shadows = true;
};

}  // namespace gnomon
