#pragma once

#include <map>
#include <optional>

#include "gnomon/gpu/vertex_array.hpp"
#include "gnomon/scene/internal/aabb.hpp"
#include "gnomon/scene/scalar_colors.hpp"

#include "features.hpp"
#include "resources/cloud_levels.hpp"
#include "resources/triangle_bvh.hpp"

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

  /// `changes` says that `assign` is to come.
  GpuMesh(const MeshData& mesh, std::uint64_t hash, bool changes = false);

  /// Takes new contents, in the buffers that it has as long as they are large enough.
  void assign(const MeshData& mesh, std::uint64_t hash);

  std::uint64_t hash() const { return hash_; }
  std::size_t bytes() const;
  Features features() const { return features_; }
  const MeshBounds& bounds() const { return bounds_; }
  /// Built when first asked for, from a mesh with these contents.
  const TriangleBvh& triangles(const MeshData& mesh) const {
    if (!triangles_) triangles_ = std::make_unique<TriangleBvh>(mesh);
    return *triangles_;
  }
  std::size_t morph_target_count() const { return morph_target_count_; }
  /// The first texel of a morph target's offsets.
  std::uint32_t morph_texel(std::size_t target) const {
    return morph_stride_ * target * vertex_count_;
  }
  /// Texels for each target and vertex: 2, or 4 with colours or UVs.
  std::uint32_t morph_stride() const { return morph_stride_; }

  /// Levels of detail count from 0, the full mesh.
  int level_count() const { return static_cast<int>(levels_.size()); }
  int coarsest_level_within(float error) const;

  /// From a mesh with these contents, unless they are there already.
  void upload_scalars(const MeshData& mesh, std::size_t index);
  /// Makes those the scalars of the next draws.
  const Scalars& use_scalars(std::size_t index) const;

  /// Null unless it is a large point cloud.
  const CloudLevels* cloud_levels() const { return cloud_levels_ ? &*cloud_levels_ : nullptr; }
  /// Draws those runs of a cloud, for one item of a buffer of Instance.
  void draw_cloud(const gpu::Buffer& instances, std::uint32_t instance,
                  std::span<const gpu::IndexRun> runs) const;
  /// Draws `count` items of a buffer of Instance.
  void draw(const gpu::Buffer& instances, std::uint32_t first, std::uint32_t count,
            int level) const;
  /// A second vertex array, whose instances and items are the caller's to set.
  const gpu::VertexArray& vertices_for_set() const;
  gpu::Draw draw_of(std::size_t first_instance, std::size_t instances, int level = 0) const;

 private:
  struct VertexStream {
    gpu::Attribute attribute;
    std::size_t offset;
    std::size_t stride;
  };
  struct Level {
    std::size_t first_corner;
    std::size_t corner_count;
    float error;
  };

  void upload_vertices(const MeshData& mesh);
  void upload_indices(const MeshData& mesh);
  void upload_cloud_levels(const MeshData& mesh);
  void upload_morph_targets(const MeshData& mesh);
  void declare_attributes(const gpu::VertexArray& array) const;

  bool changes_;
  std::uint64_t hash_ = 0;
  Features features_ = 0;
  MeshBounds bounds_;
  mutable std::unique_ptr<TriangleBvh> triangles_;
  gpu::Primitive primitive_ = gpu::Primitive::triangles;
  std::optional<gpu::Scalar> index_type_;
  std::size_t vertex_count_ = 0;
  std::vector<Level> levels_;
  std::size_t morph_target_count_ = 0;
  std::uint32_t morph_stride_ = 2;
  gpu::VertexArray vertex_array_;
  mutable std::optional<gpu::VertexArray> set_vertex_array_;  // Made when first needed.
  std::vector<VertexStream> streams_;
  gpu::Buffer vertices_;
  gpu::Buffer indices_;
  gpu::Buffer morph_offsets_;
  std::optional<gpu::BufferView> morph_view_;
  std::map<std::size_t, Scalars> scalars_;
  std::optional<CloudLevels> cloud_levels_;
};

}  // namespace gnomon::detail
