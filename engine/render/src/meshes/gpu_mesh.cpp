#include "meshes/gpu_mesh.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "gnomon/scene/internal/mesh_corners.hpp"

#include "drawing/instance.hpp"
#include "hash.hpp"
#include "slots.hpp"
#include "work_counts.hpp"

namespace gnomon::detail {
namespace {

Features features_of(const MeshData& mesh) {
  const bool has_normals = !mesh.normals.empty();
  return when(mesh.topology == Topology::triangles, feature::triangles) |
         when(has_normals, feature::vertex_normals) |
         when(has_normals && !mesh.tangents.empty(), feature::vertex_tangents) |
         when(!mesh.colors.empty(), feature::vertex_colors) |
         when(!mesh.joints.empty(), feature::skinned) |
         when(!mesh.more_joints.empty(), feature::eight_joints) |
         when(!mesh.morph_targets.empty(), feature::morphed);
}

gpu::Primitive primitive_of(Topology topology) {
  if (topology == Topology::triangles) return gpu::Primitive::triangles;
  return topology == Topology::lines ? gpu::Primitive::lines : gpu::Primitive::points;
}

void refill(gpu::Buffer& buffer, std::span<const std::byte> contents) {
  prepare_to_refill(buffer, contents.size());
  buffer.write(0, contents);
}

}  // namespace

std::uint64_t content_hash(const MeshData& mesh) {
  auto hash = static_cast<std::uint64_t>(mesh.topology);
  const auto add = [&](std::span<const std::byte> bytes) {
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    hash = mix_hash(hash, std::hash<std::string_view>()(text));
  };
  for (const VertexData& array : vertex_data_of(mesh)) add(array.bytes);
  add(gpu::bytes_of(mesh.indices));
  for (const DetailLevel& level : mesh.levels) {
    add(gpu::bytes_of(level.indices));
    add(std::as_bytes(std::span(&level.error, 1)));
  }
  for (const VertexScalars& scalars : mesh.scalars) {
    hash = mix_hash(mix_hash(hash, scalars.values.index()), std::hash<std::string>()(scalars.name));
    std::visit([&](const auto& values) { add(gpu::bytes_of(values)); }, scalars.values);
  }
  for (const MorphTarget& target : mesh.morph_targets) {
    add(gpu::bytes_of(target.positions));
    add(gpu::bytes_of(target.normals));
    add(gpu::bytes_of(target.uvs));
    add(gpu::bytes_of(target.colors));
  }
  return hash;
}

GpuMesh::GpuMesh(const MeshData& mesh, std::uint64_t hash, MeshPool* pool) : hash_(hash) {
  upload(mesh, pool);
  if (pool != nullptr) occluder_ = OccluderMesh(mesh);
}

void GpuMesh::assign(const MeshData& mesh, std::uint64_t hash) {
  if (!scalars_.empty()) {
    buffers().vertex_array().disable(in_scalar);
    buffers().vertex_array().set_buffer(in_scalar, {}, 0, 0);
    scalars_.clear();
  }
  cloud_levels_.reset();
  triangles_.reset();
  set_vertex_array_.reset();
  upload(mesh, nullptr);
  hash_ = hash;
}

void GpuMesh::upload(const MeshData& mesh, MeshPool* pool) {
  features_ = features_of(mesh);
  bounds_ = MeshBounds(mesh);
  primitive_ = primitive_of(mesh.topology);
  vertex_count_ = mesh.positions.size();
  morph_target_count_ = mesh.morph_targets.size();

  std::vector<std::uint32_t> made;
  const std::span<const std::uint32_t> indices = indices_of(mesh, made);
  // Narrowing takes a copy, which is not worth making for a mesh that changes.
  const bool narrows = pool != nullptr && vertex_count_ <= 0xFFFF && !cloud_levels_;
  std::vector<std::uint16_t> narrow;
  if (narrows) narrow.assign(indices.begin(), indices.end());
  index_type_ = narrows ? gpu::Scalar::u16 : gpu::Scalar::u32;

  if (pool != nullptr && MeshPool::suits(mesh)) {
    if (narrow.empty()) {
      narrow.resize(vertex_count_);
      std::iota(narrow.begin(), narrow.end(), 0);
    }
    pooled_.emplace(*pool, mesh, narrow);
  } else {
    if (indices.empty()) index_type_.reset();
    const auto index_bytes = narrows ? gpu::bytes_of(narrow) : std::as_bytes(indices);
    if (!own_) own_.emplace();
    own_->reset(layout_of(mesh), vertex_count_, index_bytes.size());
    own_->write(mesh, 0, index_bytes, 0);
  }
  if (!mesh.morph_targets.empty()) upload_morph_targets(mesh);
  ++work_counts().resources_uploaded;
}

// One level of detail after another. They are the mesh's own, or else lie in `made`.
std::span<const std::uint32_t> GpuMesh::indices_of(const MeshData& mesh,
                                                   std::vector<std::uint32_t>& made) {
  levels_ = {{0, corner_count(mesh), 0}};
  if (CloudLevels::suit(mesh)) {
    cloud_levels_.emplace(mesh, bounds_.at_rest(), made);
    return made;
  }
  if (mesh.indices.empty() || mesh.levels.empty()) return mesh.indices;
  made = mesh.indices;
  for (const DetailLevel& level : mesh.levels) {
    levels_.push_back({made.size(), level.indices.size(), level.error});
    made.insert(made.end(), level.indices.begin(), level.indices.end());
  }
  return made;
}

void GpuMesh::upload_scalars(const MeshData& mesh, std::size_t index) {
  if (scalars_.contains(index)) return;
  Scalars scalars{.range = {HUGE_VAL, -HUGE_VAL}};
  std::vector<float> floats;
  floats.reserve(vertex_count_);
  const auto convert = [&]<class Value>(const std::vector<Value>& values) {
    ScalarRange& range = scalars.range;
    for (const double value : values) {
      if (std::isfinite(value)) range = {std::min(range.min, value), std::max(range.max, value)};
    }
    if (range.min > range.max) range = {};
    // Only values that lie far from 0 and close together gain by it.
    if (std::is_same_v<Value, double> && range.max - range.min < std::abs(range.min))
      scalars.offset = range.min;
    for (const double value : values)
      floats.push_back(static_cast<float>(std::clamp(value - scalars.offset, -3e38, 3e38)));
  };
  std::visit(convert, mesh.scalars[index].values);
  refill(scalars.buffer, gpu::bytes_of(floats));
  scalars_.emplace(index, std::move(scalars));
}

const GpuMesh::Scalars& GpuMesh::use_scalars(std::size_t index) const {
  const Scalars& scalars = scalars_.at(index);
  buffers().vertex_array().set_buffer(in_scalar, scalars.buffer, 0, sizeof(float));
  buffers().vertex_array().enable({in_scalar, in_scalar, 1});
  return scalars;
}

std::size_t GpuMesh::bytes() const {
  std::size_t sum = (pooled_ ? pooled_->bytes() : buffers().bytes()) + morph_offsets_.bytes();
  for (const auto& [index, scalars] : scalars_) sum += scalars.buffer.bytes();
  return sum;
}

void GpuMesh::upload_morph_targets(const MeshData& mesh) {
  const auto is_wide = [](const MorphTarget& t) { return !t.uvs.empty() || !t.colors.empty(); };
  morph_stride_ = std::ranges::any_of(mesh.morph_targets, is_wide) ? 4 : 2;
  std::vector<Vec3> offsets(morph_texel(morph_target_count_), Vec3(0));
  for (std::size_t target = 0; target < morph_target_count_; ++target) {
    const MorphTarget& from = mesh.morph_targets[target];
    const auto at = [&](std::size_t i) {
      return &offsets[morph_texel(target) + morph_stride_ * i];
    };
    for (std::size_t i = 0; i < from.positions.size(); ++i) at(i)[0] = from.positions[i];
    for (std::size_t i = 0; i < from.normals.size(); ++i) at(i)[1] = from.normals[i];
    for (std::size_t i = 0; i < from.uvs.size(); ++i) at(i)[2] = Vec3(from.uvs[i], 0);
    for (std::size_t i = 0; i < from.colors.size(); ++i) {
      at(i)[2].z = from.colors[i].w;
      at(i)[3] = from.colors[i];
    }
  }
  refill(morph_offsets_, gpu::bytes_of(offsets));
  if (!morph_view_) morph_view_.emplace(gpu::Format::rgb32f);
  morph_view_->attach(morph_offsets_);
}

int GpuMesh::coarsest_level_within(float error) const {
  int level = level_count() - 1;
  while (level > 0 && !(levels_[level].error < error)) --level;
  return level;
}

const gpu::VertexArray& GpuMesh::use(const gpu::Buffer& places, std::size_t first) const {
  const gpu::VertexArray& vertices = buffers().vertex_array();
  vertices.set_buffer(in_instance, places, first * sizeof(std::uint32_t), sizeof(std::uint32_t));
  if (morph_view_) morph_view_->bind(unit_morph_offsets);
  return vertices;
}

const gpu::VertexArray& GpuMesh::vertices_for_set() const {
  if (!set_vertex_array_ || set_revision_ != buffers().revision()) {
    set_revision_ = buffers().revision();
    // The later locations are those of the set's items.
    buffers().declare(set_vertex_array_.emplace(), in_first_item);
    declare_instance(*set_vertex_array_);
  }
  return *set_vertex_array_;
}

gpu::Draw GpuMesh::draw_of(std::size_t first_instance, std::size_t instances, int level) const {
  return {primitive_,
          (pooled_ ? pooled_->first_index() : 0) + levels_[level].first_corner,
          levels_[level].corner_count,
          first_instance,
          instances,
          index_type_,
          pooled_ ? static_cast<int>(pooled_->first_vertex()) : 0};
}

}  // namespace gnomon::detail
