#pragma once

#include <map>
#include <optional>

#include "gnomon/gpu/vertex_array.hpp"
#include "gnomon/scene/internal/aabb.hpp"
#include "gnomon/scene/internal/static_bvh.hpp"
#include "gnomon/scene/scalar_colors.hpp"

#include "features.hpp"
#include "meshes/cloud_levels.hpp"
#include "meshes/mesh_pool.hpp"
#include "meshes/occluder_mesh.hpp"

namespace gnomon::detail {

/// Equal for meshes with equal contents.
std::uint64_t content_hash(const MeshData& mesh);

/// A mesh on the GPU.
class GpuMesh {
 public:
  /// One of MeshData::scalars, as floats.
  struct Scalars {
    gpu::Buffer buffer;
    ScalarRange range;  ///< Of the finite ones.
    double offset = 0;  ///< Taken off each, so that large doubles stay apart.
  };

  /// Without a pool it has buffers of its own, and `assign` may follow.
  GpuMesh(const MeshData& mesh, std::uint64_t hash, MeshPool* pool);

  /// Takes new contents, in the buffers that it has as long as they are large enough.
  void assign(const MeshData& mesh, std::uint64_t hash);

  std::uint64_t hash() const { return hash_; }
  std::size_t bytes() const;
  Features features() const { return features_; }
  const MeshBounds& bounds() const { return bounds_; }
  /// Built when first asked for, from a mesh with these contents.
  const StaticBvh& triangles(const MeshData& mesh) const {
    if (!triangles_) triangles_ = std::make_unique<StaticBvh>(mesh);
    return *triangles_;
  }
  /// Empty if it would hide little, or if it may change.
  const OccluderMesh& occluder() const { return occluder_; }
  std::size_t morph_target_count() const { return morph_target_count_; }
  /// The first texel of a morph target's offsets.
  std::uint32_t morph_texel(std::size_t target) const {
    return morph_stride_ * target * vertex_count_;
  }
  /// Texels for each target and vertex: 2, or 4 with colours or UVs.
  std::uint32_t morph_stride() const { return morph_stride_; }

  /// Levels of detail count from 0, the full mesh.
  int level_count() const { return static_cast<int>(levels_.size()); }
  std::size_t triangle_count(int level) const { return levels_[level].corner_count / 3; }
  int coarsest_level_within(float error) const;

  /// From a mesh with these contents, unless they are there already.
  void upload_scalars(const MeshData& mesh, std::size_t index);
  /// Makes those the scalars of the next draws.
  const Scalars& use_scalars(std::size_t index) const;

  /// Null unless it is a large point cloud.
  const CloudLevels* cloud_levels() const { return cloud_levels_ ? &*cloud_levels_ : nullptr; }
  /// Pooled meshes with the same buffers can be drawn in one call.
  bool is_pooled() const { return pooled_.has_value(); }
  const MeshBuffers& buffers() const { return pooled_ ? pooled_->buffers() : *own_; }
  /// Binds what else it needs, and returns its vertex array. `places` are those of the instances
  /// in the InstanceTable, from its item `first` on.
  const gpu::VertexArray& use(const gpu::Buffer& places, std::size_t first = 0) const;
  /// For `use`'s vertex array.
  gpu::Draw draw_of(std::size_t first_instance, std::size_t instances, int level = 0) const;
  /// A second vertex array, whose instances and items are the caller's to set.
  const gpu::VertexArray& vertices_for_set() const;

 private:
  struct Level {
    std::size_t first_corner;
    std::size_t corner_count;
    float error;
  };

  void upload(const MeshData& mesh, MeshPool* pool);
  std::span<const std::uint32_t> indices_of(const MeshData& mesh, std::vector<std::uint32_t>& made);
  void upload_morph_targets(const MeshData& mesh);

  std::uint64_t hash_ = 0;
  Features features_ = 0;
  MeshBounds bounds_;
  mutable std::unique_ptr<StaticBvh> triangles_;
  gpu::Primitive primitive_ = gpu::Primitive::triangles;
  std::optional<gpu::Scalar> index_type_;
  std::size_t vertex_count_ = 0;
  std::vector<Level> levels_;
  std::size_t morph_target_count_ = 0;
  std::uint32_t morph_stride_ = 2;
  std::optional<MeshPool::Part> pooled_;
  std::optional<MeshBuffers> own_;
  mutable std::optional<gpu::VertexArray> set_vertex_array_;  // Made when first needed.
  mutable std::uint64_t set_revision_ = 0;                    // Of the buffers that it reads.
  OccluderMesh occluder_;
  gpu::Buffer morph_offsets_;
  std::optional<gpu::BufferView> morph_view_;
  std::map<std::size_t, Scalars> scalars_;
  std::optional<CloudLevels> cloud_levels_;
};

}  // namespace gnomon::detail
