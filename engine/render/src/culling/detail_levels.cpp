// The choice of each drawable's level of detail.

#include "camera_view.hpp"
#include "scene/drawables.hpp"

namespace gnomon::detail {

void Drawables::choose_levels(const CameraView& view) {
  const float metres =
      view.detail_tolerance * 2 * view.half_extent.y / static_cast<float>(view.size.height);
  for (const std::uint32_t node : with_levels_) {
    Drawable& item = items_[node];
    if (item.box.empty()) continue;

    // By distance and not by depth, so that turning the camera changes no shadow.
    const float distance = item.box.distance_to(view.eye);
    const GpuMesh& mesh = gpu_mesh_of(node);
    const Mat3& axes = graph_->world(node).axes;
    // A skin is scaled by its joints, and not by its node.
    const float scale =
        item.deforms
            ? glm::length(item.box.half_size()) / glm::length(mesh.bounds().at_rest().half_size())
            : std::max({glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])});
    const int level = mesh.coarsest_level_within(metres * view.spread_at(distance) / scale);
    if (level == item.level) continue;
    item.level = level;
    mark_dirty(item);  // Its shadow has the same level, or it would shade itself.
  }
}

}  // namespace gnomon::detail
