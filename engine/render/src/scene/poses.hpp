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
  void clear();
  /// Appends the pose that `node`'s Skin and Morph give the mesh, and sets its `first_texel`.
  void add(Node node, const GpuMesh& mesh, Pose& pose);
  /// Completes the table and each Pose, on the worker pool, and uploads the table.
  void finish();
  std::span<const Vec4> texels() const { return texels_; }
  void bind() const;

 private:
  /// What `add` has read from the scene.
  struct Added {
    const GpuMesh* mesh;
    Pose* pose;
    Mat3 axes;
    std::span<const float> weights;
    std::size_t first_joint;
    std::size_t first_joint_texel;
  };

  void complete(const Added& added);

  std::vector<Added> added_;
  std::vector<Vec4> texels_;
  std::vector<Mat4> joints_;
  gpu::StreamTable table_{gpu::Format::rgba32ui, "poses"};
};

}  // namespace gnomon::detail
