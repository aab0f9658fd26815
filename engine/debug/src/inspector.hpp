#pragma once

#include "editor.hpp"

namespace gnomon::debug {

/// The rows for a light's shadow, which the inspector and the shadows tab both show.
void light_shadow_rows(Light& light, const DeviceInfo& device);
/// The shadow resolutions worth offering on this device.
std::vector<int> shadow_resolutions(const DeviceInfo& device);

/// The selected node's components.
class Inspector {
 public:
  void show(Editor& editor);

 private:
  void transform_rows(Transform& transform);

  // Many sets of angles give one rotation, so those being dragged are kept while it is theirs.
  Vec3 angles_{0, 0, 0};
  Quat angles_rotation_{1, 0, 0, 0};
};

}  // namespace gnomon::debug
