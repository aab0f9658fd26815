#include "gpu_mesh.hpp"

#include <algorithm>
#include <bit>

#include "bindings.hpp"
#include "instance.hpp"
#include "weak_cache.hpp"

namespace gnomon::detail {
namespace {

constexpr GLuint instance_binding = 8;

struct VertexArray {
  std::span<const std::byte> bytes;
  GLint components;
  GLenum type = GL_FLOAT;
};

/// The locations between the first eight and the last two are those of an instance.
constexpr std::array<GLuint, 10> vertex_locations{0, 1, 2, 3, 4, 5, 6, 7, 13, 14};

/// In the order of `vertex_locations`, which are those of surface.vert.glsl.
std::array<VertexArray, vertex_locations.size()> vertex_arrays(const MeshData& mesh) {
  using gpu::bytes_of;
  return {{{bytes_of(mesh.positions), 3},
           {bytes_of(mesh.normals), 3},
           {bytes_of(mesh.uvs), 2},
           {bytes_of(mesh.second_uvs), 2},
           {bytes_of(mesh.tangents), 4},
           {bytes_of(mesh.colors), 4},
           {bytes_of(mesh.joints), 4, GL_UNSIGNED_SHORT},
           {bytes_of(mesh.joint_weights), 4},
           {bytes_of(mesh.more_joints), 4, GL_UNSIGNED_SHORT},
           {bytes_of(mesh.more_joint_weights), 4}}};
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

GLenum primitive_of(Topology topology) {
  if (topology == Topology::triangles) return GL_TRIANGLES;
  return topology == Topology::lines ? GL_LINES : GL_POINTS;
}

/// Gives up the contents. A buffer that has been outgrown once gets room to grow further.
void prepare_to_refill(gpu::Buffer& buffer, std::size_t size) {
  if (buffer.bytes() > 0 && size <= buffer.bytes()) return glInvalidateBufferData(buffer.id());
  buffer = gpu::Buffer(buffer ? size + size / 2 : size, GL_DYNAMIC_STORAGE_BIT);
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
  for (const VertexArray& array : vertex_arrays(mesh)) add(array.bytes);
  add(gpu::bytes_of(mesh.indices));
  for (const DetailLevel& level : mesh.levels) {
    add(gpu::bytes_of(level.indices));
    add(std::as_bytes(std::span(&level.error, 1)));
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
  features_ = features_of(mesh);
  bounds_ = MeshBounds(mesh);
  triangles_.reset();
  primitive_ = primitive_of(mesh.topology);
  index_type_ = GL_NONE;
  vertex_count_ = mesh.positions.size();
  levels_ = {{0, mesh.indices.empty() ? vertex_count_ : mesh.indices.size(), 0}};
  morph_target_count_ = mesh.morph_targets.size();
  upload_vertices(mesh);
  if (!mesh.indices.empty()) upload_indices(mesh);
  if (!mesh.morph_targets.empty()) upload_morph_targets(mesh);
  declare_attributes(vertex_array_.id());
  if (set_vertex_array_) declare_attributes(set_vertex_array_.id());
  hash_ = hash;
}

// One array after another, so that a shadow pass reads positions alone.
void GpuMesh::upload_vertices(const MeshData& mesh) {
  const auto arrays = vertex_arrays(mesh);
  std::size_t size = 0;
  for (const VertexArray& array : arrays) size += array.bytes.size();
  prepare_to_refill(vertices_, size);
  attributes_.clear();

  std::size_t offset = 0;
  for (std::size_t i = 0; i < arrays.size(); ++i) {
    const auto& [bytes, components, type] = arrays[i];
    if (bytes.empty()) continue;
    vertices_.write(offset, bytes);
    attributes_.push_back({vertex_locations[i], components, type, static_cast<GLintptr>(offset),
                           static_cast<GLsizei>(bytes.size() / vertex_count_)});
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
    index_type_ = GL_UNSIGNED_SHORT;
    const std::vector<std::uint16_t> narrow(all.begin(), all.end());
    refill(indices_, gpu::bytes_of(narrow));
  } else {
    index_type_ = GL_UNSIGNED_INT;
    refill(indices_, gpu::bytes_of(all));
  }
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
  if (!morph_view_) morph_view_.emplace(GL_RGB32F);
}

void GpuMesh::declare_attributes(GLuint id) const {
  const GLuint end = id == vertex_array_.id() ? 16 : 8;  // A set's later locations are its own.
  for (const GLuint location : vertex_locations) {
    if (location < end) glDisableVertexArrayAttrib(id, location);
  }
  for (const auto& [location, components, type, offset, stride] : attributes_) {
    if (location >= end) continue;
    glVertexArrayVertexBuffer(id, location, vertices_.id(), offset, stride);
    if (type == GL_FLOAT) {
      glVertexArrayAttribFormat(id, location, components, type, GL_FALSE, 0);
    } else {
      glVertexArrayAttribIFormat(id, location, components, type, 0);
    }
    glEnableVertexArrayAttrib(id, location);
  }
  glVertexArrayElementBuffer(id, indices_.id());

  for (GLuint row = 0; row < 3; ++row) {
    glVertexArrayAttribFormat(id, 8 + row, 4, GL_FLOAT, GL_FALSE, row * sizeof(Vec4));
  }
  glVertexArrayAttribIFormat(id, 11, 4, GL_UNSIGNED_INT, offsetof(Instance, factors));
  glVertexArrayAttribIFormat(id, 12, 1, GL_UNSIGNED_INT, offsetof(Instance, pose));
  for (GLuint location = 8; location <= 12; ++location) {
    glVertexArrayAttribBinding(id, location, instance_binding);
    glEnableVertexArrayAttrib(id, location);
  }
  glVertexArrayBindingDivisor(id, instance_binding, 1);
}

int GpuMesh::coarsest_level_within(float error) const {
  int level = level_count() - 1;
  while (level > 0 && !(levels_[level].error < error)) --level;
  return level;
}

void GpuMesh::draw(GLuint instances, std::uint32_t first, std::uint32_t count, int level) const {
  glVertexArrayVertexBuffer(vertex_array_.id(), instance_binding, instances, 0, sizeof(Instance));
  glBindVertexArray(vertex_array_.id());
  if (morph_view_) morph_view_->bind(unit::morph_offsets, morph_offsets_.id());
  draw_bound(first, count, level);
}

GLuint GpuMesh::bind_for_set(GLuint instances, std::uint32_t node) const {
  if (!set_vertex_array_) {
    set_vertex_array_ = gpu::make_vertex_array();
    declare_attributes(set_vertex_array_.id());
  }
  const GLuint id = set_vertex_array_.id();
  glVertexArrayVertexBuffer(id, instance_binding, instances,
                            static_cast<GLintptr>(node * sizeof(Instance)), 0);
  glBindVertexArray(id);
  return id;
}

void GpuMesh::draw_bound(std::uint32_t first, std::uint32_t count, int level) const {
  const auto [first_corner, corner_count, error] = levels_[level];
  const auto corners = static_cast<GLsizei>(corner_count);
  const auto copies = static_cast<GLsizei>(count);
  if (index_type_ == GL_NONE) {
    glDrawArraysInstancedBaseInstance(primitive_, 0, corners, copies, first);
  } else {
    const std::size_t offset = first_corner * (index_type_ == GL_UNSIGNED_SHORT ? 2 : 4);
    glDrawElementsInstancedBaseInstance(primitive_, corners, index_type_,
                                        std::bit_cast<const void*>(offset), copies, first);
  }
  ++gpu::counters().draw_calls;
  if (primitive_ == GL_TRIANGLES) gpu::counters().triangles += corner_count / 3 * count;
}

}  // namespace gnomon::detail
