#pragma once

#include <array>

#include "gnomon/gpu/vertex_array.hpp"
#include "gnomon/scene/mesh.hpp"

namespace gnomon::detail {

/// One of a mesh's arrays that have an element for each vertex.
struct VertexData {
  gpu::Attribute attribute;
  std::span<const std::byte> bytes;  ///< Empty if the mesh lacks it.
};
std::array<VertexData, 10> vertex_data_of(const MeshData& mesh);

/// Which of those a mesh has, as a bit for each.
using VertexLayout = std::uint32_t;
VertexLayout layout_of(const MeshData& mesh);
std::size_t vertex_bytes(VertexLayout layout);

/// Gives up the contents. A buffer that has been outgrown once gets room to grow further.
void prepare_to_refill(gpu::Buffer& buffer, std::size_t size);

/// The vertices and indices of one mesh, or of many with one layout. One attribute's array lies
/// after another, so that a shadow pass reads positions alone.
class MeshBuffers {
 public:
  MeshBuffers();

  VertexLayout layout() const { return layout_; }
  std::size_t bytes() const { return vertices_.bytes() + indices_.bytes(); }
  const gpu::VertexArray& vertex_array() const { return vertex_array_; }
  /// Changes when the arrays move.
  std::uint64_t revision() const { return revision_; }

  /// Makes room for exactly so many vertices, and gives up the contents.
  void reset(VertexLayout layout, std::size_t vertices, std::size_t index_bytes);
  /// Makes room for at least so many, and keeps the contents.
  void grow(std::size_t vertices, std::size_t index_bytes);
  void write(const MeshData& mesh, std::size_t first_vertex, std::span<const std::byte> indices,
             std::size_t index_offset);
  /// Points the locations below `end_location` at the vertices.
  void declare(const gpu::VertexArray& array, int end_location) const;

 private:
  void note_move();

  VertexLayout layout_ = 0;
  std::size_t vertex_capacity_ = 0;
  std::uint64_t revision_ = 0;
  gpu::Buffer vertices_;
  gpu::Buffer indices_;
  gpu::VertexArray vertex_array_;
};

}  // namespace gnomon::detail
