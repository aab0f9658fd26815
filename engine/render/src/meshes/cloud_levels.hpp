#pragma once

#include <array>
#include <functional>
#include <vector>

#include "gnomon/gpu/vertex_array.hpp"
#include "gnomon/scene/internal/aabb.hpp"

namespace gnomon::detail {

struct CameraView;

/// The levels of detail of a large point cloud. Level n has one point in each occupied cell of a
/// grid with 2ⁿ cells a side, so it keeps wires and stray points. Each chunk of the cloud lists its
/// points from coarse to fine, and any level is a run from its start.
class CloudLevels {
 public:
  /// How the cloud is seen.
  struct Sight {
    const CameraView& view;
    Mat3 axes;
    Vec3 offset;    ///< With `axes`, from the mesh to scene space.
    float spacing;  ///< Pixels between points that are enough. With 0 only the budget thins them.
    std::function<bool(const Aabb&)> shows;
  };

  static bool suit(const MeshData& mesh);
  /// Fills `order` with the indices that the runs refer to.
  CloudLevels(const MeshData& mesh, const Aabb& bounds, std::vector<std::uint32_t>& order);

  /// The points to draw, within the view's budget.
  std::vector<gpu::IndexRun> choose(const Sight& sight) const;

 private:
  static constexpr int grid_levels = 16;
  static constexpr int level_count = grid_levels + 2;  // The root, and last all other points.

  struct Chunk {
    Aabb box;
    std::uint32_t first = 0;
    std::array<std::uint32_t, level_count> counts{};  // Of each level with those before it.

    std::uint32_t count_at(float level) const;
  };
  struct Builder;

  float side_;  // Of the grid, in the mesh's units.
  std::vector<Chunk> chunks_;
};

}  // namespace gnomon::detail
