#include "gnomon/io/levels_of_detail.hpp"

#include <numeric>

#include <meshoptimizer.h>

#include "gnomon/scene/internal/mesh_corners.hpp"

#include "geometry/mesh_repair.hpp"

namespace gnomon {

void add_levels_of_detail(MeshData& mesh) {
  constexpr std::size_t fewest_corners =
      3 * std::size_t{32};  // A smaller mesh has nothing to gain.
  // As shares of the mesh's extent.
  constexpr std::array<float, max_detail_levels> error_limits{0.002F, 0.005F, 0.01F, 0.025F,
                                                              0.06F,  0.15F,  0.4F};
  mesh.levels.clear();
  mesh.validate();
  const std::size_t corners = detail::corner_count(mesh);
  if (mesh.topology != Topology::triangles || corners < fewest_corners) return;
  if (mesh.indices.empty()) {
    mesh.indices.resize(corners);
    std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
  }
  io::weld(mesh);

  const float* positions = &mesh.positions[0].x;
  const std::size_t vertices = mesh.positions.size();
  const float extent = meshopt_simplifyScale(positions, vertices, sizeof(Vec3));
  if (!std::isfinite(extent)) return;
  // Each level is made from the one before, so their errors add up. It aims at a third of the
  // triangles, but where seams are in the way that would ruin the shape, so the error is held too.
  DetailLevel last{mesh.indices};
  for (const float most_error : error_limits) {
    const std::size_t count = last.indices.size();
    if (count < fewest_corners) return;
    std::vector<std::uint32_t> indices(count);
    float error = 0;
    indices.resize(meshopt_simplify(indices.data(), last.indices.data(), count, positions, vertices,
                                    sizeof(Vec3), count / 9 * 3, most_error,
                                    meshopt_SimplifyLockBorder, &error));
    if (indices.empty() || indices.size() > count * 3 / 4) continue;
    meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), vertices);
    last = {std::move(indices), last.error + error * extent};
    mesh.levels.push_back(last);
  }
}

}  // namespace gnomon
