#pragma once

#include <vector>

#include "gnomon/gpu/buffer.hpp"
#include "gnomon/scene/internal/aabb.hpp"

#include "meshes/gpu_mesh.hpp"

namespace gnomon::detail {

/// A skinned or morphed mesh as it stands this frame.
struct Pose {
  std::uint32_t first_texel = 0;
  Aabb box;  ///< Along the world's axes, around the node's position.
  bool mirrored = false;
  bool changed = false;  ///< Since the frame before.
  std::uint64_t hash = 0;
};

/// The table of joint matrices and morph weights that surface.vert.glsl reads.
class PoseTable {
 public:
  void clear() { texels_.clear(); }
  /// Appends the pose that `node`'s Skin and Morph give the mesh, and describes it in `pose`.
  void add(Node node, const GpuMesh& mesh, Pose& pose);
  std::span<const Vec4> texels() const { return texels_; }
  void upload();
  void bind() const;

 private:
  std::vector<Vec4> texels_;
  std::vector<Mat4> joints_;  // Scratch.
  gpu::StreamTable table_{gpu::Format::rgba32ui, "poses"};
};

}  // namespace gnomon::detail
