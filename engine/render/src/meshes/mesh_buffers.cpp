#include "meshes/mesh_buffers.hpp"

#include <bit>

#include "drawing/instance.hpp"
#include "slots.hpp"

namespace gnomon::detail {
namespace {

/// Calls `visit(index, attribute, stride, bytes of a vertex before it)` for a layout's arrays.
template <class Visit>
void for_each_attribute(VertexLayout layout, const Visit& visit) {
  static const auto arrays = vertex_data_of({});
  std::size_t before = 0;
  for (; layout != 0; layout &= layout - 1) {
    const int index = std::countr_zero(layout);
    const gpu::Attribute& attribute = arrays.at(index).attribute;
    const std::size_t stride =
        attribute.components * std::size_t{attribute.type == gpu::Scalar::u16 ? 2U : 4U};
    visit(index, attribute, stride, before);
    before += stride;
  }
}

}  // namespace

std::array<VertexData, 10> vertex_data_of(const MeshData& mesh) {
  const auto data = [](int location, const auto& array, int components,
                       gpu::Scalar type = gpu::Scalar::f32) {
    return VertexData{{location, location, components, type}, gpu::bytes_of(array)};
  };
  return {data(in_position, mesh.positions, 3),
          data(in_normal, mesh.normals, 3),
          data(in_uv, mesh.uvs, 2),
          data(in_second_uv, mesh.second_uvs, 2),
          data(in_tangent, mesh.tangents, 4),
          data(in_color, mesh.colors, 4),
          data(in_joints, mesh.joints, 4, gpu::Scalar::u16),
          data(in_joint_weights, mesh.joint_weights, 4),
          data(in_more_joints, mesh.more_joints, 4, gpu::Scalar::u16),
          data(in_more_joint_weights, mesh.more_joint_weights, 4)};
}

VertexLayout layout_of(const MeshData& mesh) {
  const auto arrays = vertex_data_of(mesh);
  VertexLayout layout = 0;
  for (std::size_t i = 0; i < arrays.size(); ++i)
    layout |= arrays.at(i).bytes.empty() ? 0 : 1U << i;
  return layout;
}

std::size_t vertex_bytes(VertexLayout layout) {
  std::size_t sum = 0;
  for_each_attribute(
      layout, [&](int, const gpu::Attribute&, std::size_t stride, std::size_t) { sum += stride; });
  return sum;
}

void prepare_to_refill(gpu::Buffer& buffer, std::size_t size) {
  if (buffer.bytes() > 0 && size <= buffer.bytes()) return buffer.discard();
  if (size > 0) buffer = gpu::Buffer(buffer ? size + size / 2 : size, "mesh");
}

MeshBuffers::MeshBuffers() { declare_instance(vertex_array_); }

void MeshBuffers::reset(VertexLayout layout, std::size_t vertices, std::size_t index_bytes) {
  prepare_to_refill(vertices_, vertices * vertex_bytes(layout));
  prepare_to_refill(indices_, index_bytes);
  for_each_attribute(layout_, [&](int, const gpu::Attribute& attribute, std::size_t, std::size_t) {
    vertex_array_.disable(attribute.location);
  });
  layout_ = layout;
  vertex_capacity_ = vertices;
  note_move();
}

void MeshBuffers::grow(std::size_t vertices, std::size_t index_bytes) {
  if (vertices > vertex_capacity_) {
    const std::size_t capacity = std::bit_ceil(vertices);
    gpu::Buffer larger(capacity * vertex_bytes(layout_), "meshes");
    for_each_attribute(layout_,
                       [&](int, const gpu::Attribute&, std::size_t stride, std::size_t before) {
                         larger.copy(before * capacity, vertices_, before * vertex_capacity_,
                                     stride * vertex_capacity_);
                       });
    vertices_ = std::move(larger);
    vertex_capacity_ = capacity;
    note_move();
  }
  if (index_bytes > indices_.bytes()) {
    gpu::Buffer larger(std::bit_ceil(index_bytes), "meshes");
    larger.copy(0, indices_, 0, indices_.bytes());
    indices_ = std::move(larger);
    note_move();
  }
}

void MeshBuffers::note_move() {
  ++revision_;
  declare(vertex_array_, in_scalar);
}

void MeshBuffers::write(const MeshData& mesh, std::size_t first_vertex,
                        std::span<const std::byte> indices, std::size_t index_offset) {
  const auto arrays = vertex_data_of(mesh);
  for_each_attribute(
      layout_, [&](int index, const gpu::Attribute&, std::size_t stride, std::size_t before) {
        vertices_.write(before * vertex_capacity_ + stride * first_vertex, arrays.at(index).bytes);
      });
  indices_.write(index_offset, indices);
}

void MeshBuffers::declare(const gpu::VertexArray& array, int end_location) const {
  for_each_attribute(
      layout_, [&](int, const gpu::Attribute& attribute, std::size_t stride, std::size_t before) {
        if (attribute.location >= end_location) return;
        array.set_buffer(attribute.binding, vertices_, before * vertex_capacity_, stride);
        array.enable(attribute);
      });
  array.set_indices(indices_);
}

}  // namespace gnomon::detail
