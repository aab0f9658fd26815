#pragma once

#include <cstddef>

namespace gnomon::detail {

/// Running totals of the work that must follow what changed, and not the size of the scene.
struct WorkCounts {
  std::size_t primitives_prepared = 0;
  std::size_t batch_comparisons = 0;
  std::size_t models_read = 0;
  std::size_t boxes_metered = 0;
  std::size_t scenes_captured = 0;
  std::size_t resources_uploaded = 0;  ///< Meshes and textures.
};

/// For the calling thread.
inline WorkCounts& work_counts() {
  thread_local WorkCounts counts;
  return counts;
}

}  // namespace gnomon::detail
