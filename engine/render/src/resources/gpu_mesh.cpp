#include "resources/gpu_mesh.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "hash.hpp"
#include "scene/instance.hpp"
#include "slots.hpp"
#include "work_counts.hpp"

namespace gnomon::detail {
namespace {

struct VertexData {
  int location;
  std::span<const std::byte> bytes;
  int components;
  gpu::Scalar type = gpu::Scalar::f32;
};

std::array<VertexData, 10> vertex_arrays(const MeshData& mesh) {
  using gpu::bytes_of;
  return {{{in_position, bytes_of(mesh.positions), 3},
           {in_normal, bytes_of(mesh.normals), 3},
           {in_uv, bytes_of(mesh.uvs), 2},
           {in_second_uv, bytes_of(mesh.second_uvs), 2},
           {in_tangent, bytes_of(mesh.tangents), 4},
           {in_color, bytes_of(mesh.colors), 4},
           {in_joints, bytes_of(mesh.joints), 4, gpu::Scalar::u16},
           {in_joint_weights, bytes_of(mesh.joint_weights), 4},
           {in_more_joints, bytes_of(mesh.more_joints), 4, gpu::Scalar::u16},
           {in_more_joint_weights, bytes_of(mesh.more_joint_weights), 4}}};
}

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

/// Gives up the contents. A buffer that has been outgrown once gets room to grow further.
void prepare_to_refill(gpu::Buffer& buffer, std::size_t size) {
  if (buffer.bytes() > 0 && size <= buffer.bytes()) return buffer.discard();
  buffer = gpu::Buffer(buffer ? size + size / 2 : size, "mesh");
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
  for (const VertexData& array : vertex_arrays(mesh)) add(array.bytes);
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

GpuMesh::GpuMesh(const MeshData& mesh, std::uint64_t hash, bool changes) : changes_(changes) {
  assign(mesh, hash);
}

void GpuMesh::assign(const MeshData& mesh, std::uint64_t hash) {
  for (const VertexStream& stream : streams_) vertex_array_.disable(stream.attribute.location);
  if (!scalars_.empty()) {
    vertex_array_.disable(in_scalar);
    vertex_array_.set_buffer(in_scalar, {}, 0, 0);
    scalars_.clear();
  }
  cloud_levels_.reset();
  features_ = features_of(mesh);
  bounds_ = MeshBounds(mesh);
  triangles_.reset();
  primitive_ = primitive_of(mesh.topology);
  index_type_.reset();
  vertex_count_ = mesh.positions.size();
  levels_ = {{0, mesh.indices.empty() ? vertex_count_ : mesh.indices.size(), 0}};
  morph_target_count_ = mesh.morph_targets.size();
  upload_vertices(mesh);
  if (CloudLevels::suit(mesh)) {
    upload_cloud_levels(mesh);
  } else if (!mesh.indices.empty()) {
    upload_indices(mesh);
  }
  if (!mesh.morph_targets.empty()) upload_morph_targets(mesh);
  declare_attributes(vertex_array_);
  set_vertex_array_.reset();
  ++work_counts().resources_uploaded;
  hash_ = hash;
}

// One array after another, so that a shadow pass reads positions alone.
void GpuMesh::upload_vertices(const MeshData& mesh) {
  const auto arrays = vertex_arrays(mesh);
  std::size_t size = 0;
  for (const VertexData& array : arrays) size += array.bytes.size();
  prepare_to_refill(vertices_, size);
  streams_.clear();

  std::size_t offset = 0;
  for (const auto& [location, bytes, components, type] : arrays) {
    if (bytes.empty()) continue;
    vertices_.write(offset, bytes);
    streams_.push_back(
        {{location, location, components, type}, offset, bytes.size() / vertex_count_});
    offset += bytes.size();
  }
}

// One level of detail after another.
void GpuMesh::upload_indices(const MeshData& mesh) {
  std::vector<std::uint32_t> joined;
  for (const DetailLevel& level : mesh.levels) {
    if (joined.empty()) joined = mesh.indices;
    levels_.push_back({joined.size(), level.indices.size(), level.error});
    joined.insert(joined.end(), level.indices.begin(), level.indices.end());
  }
  const std::vector<std::uint32_t>& all = joined.empty() ? mesh.indices : joined;
  // Narrowing takes a copy, which is not worth making for a mesh that changes.
  if (vertex_count_ <= 0xFFFF && !changes_) {
    index_type_ = gpu::Scalar::u16;
    const std::vector<std::uint16_t> narrow(all.begin(), all.end());
    refill(indices_, gpu::bytes_of(narrow));
  } else {
    index_type_ = gpu::Scalar::u32;
    refill(indices_, gpu::bytes_of(all));
  }
}

void GpuMesh::upload_cloud_levels(const MeshData& mesh) {
  std::vector<std::uint32_t> order;
  cloud_levels_.emplace(mesh, bounds_.at_rest(), order);
  index_type_ = gpu::Scalar::u32;
  refill(indices_, gpu::bytes_of(order));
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
  vertex_array_.set_buffer(in_scalar, scalars.buffer, 0, sizeof(float));
  vertex_array_.enable({in_scalar, in_scalar, 1});
  return scalars;
}

std::size_t GpuMesh::bytes() const {
  std::size_t sum = vertices_.bytes() + indices_.bytes() + morph_offsets_.bytes();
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

void GpuMesh::declare_attributes(const gpu::VertexArray& array) const {
  for (const auto& [attribute, offset, stride] : streams_) {
    // In a set's vertex array, the later locations are those of its items.
    if (&array != &vertex_array_ && attribute.location >= in_first_item) continue;
    array.set_buffer(attribute.binding, vertices_, offset, stride);
    array.enable(attribute);
  }
  array.set_indices(indices_);
  Instance::declare(array);
}

int GpuMesh::coarsest_level_within(float error) const {
  int level = level_count() - 1;
  while (level > 0 && !(levels_[level].error < error)) --level;
  return level;
}

void GpuMesh::draw(const gpu::Buffer& instances, std::uint32_t first, std::uint32_t count,
                   int level) const {
  vertex_array_.set_buffer(Instance::binding, instances, 0, sizeof(Instance));
  if (morph_view_) morph_view_->bind(unit_morph_offsets);
  vertex_array_.draw(draw_of(first, count, level));
}

void GpuMesh::draw_cloud(const gpu::Buffer& instances, std::uint32_t instance,
                         std::span<const gpu::IndexRun> runs) const {
  vertex_array_.set_buffer(Instance::binding, instances, instance * sizeof(Instance),
                           sizeof(Instance));
  vertex_array_.draw_points(runs);
}

const gpu::VertexArray& GpuMesh::vertices_for_set() const {
  if (!set_vertex_array_) declare_attributes(set_vertex_array_.emplace());
  return *set_vertex_array_;
}

gpu::Draw GpuMesh::draw_of(std::size_t first_instance, std::size_t instances, int level) const {
  return {primitive_,
          levels_[level].first_corner,
          levels_[level].corner_count,
          first_instance,
          instances,
          index_type_};
}

}  // namespace gnomon::detail
