#pragma once

#include <vector>

#include "gnomon/core/math.hpp"
#include "gnomon/scene/node.hpp"

namespace gnomon {

/// Makes the Model on the same node follow joints. The joints alone place it, as in glTF.
struct Skin {
  std::vector<Node> joints;           ///< Nodes of the same scene.
  std::vector<Mat4> joint_from_mesh;  ///< The inverse bind matrices, one a joint.

  void validate() const;
};

/// Blends the morph targets of the Model on the same node. Missing weights are 0.
struct Morph {
  std::vector<float> weights;

  void validate() const;
};

}  // namespace gnomon
