#pragma once

#include "gnomon/gpu/buffer.hpp"
#include "gnomon/gpu/pipeline.hpp"

namespace gnomon::gpu {

enum class Scalar { f32, u16, u32, unorm8 };

/// Where one input of the vertex stage lies in the buffer at `binding`.
struct Attribute {
  int location = 0;
  int binding = 0;
  int components = 4;
  Scalar type = Scalar::f32;
  std::size_t offset = 0;
};

enum class Primitive { triangles, triangle_strip, lines, points };

struct Draw {
  Primitive primitive = Primitive::triangles;
  std::size_t first = 0;  ///< Vertex, or index.
  std::size_t count = 0;
  std::size_t first_instance = 0;
  std::size_t instances = 1;
  std::optional<Scalar> index_type;
  int base_vertex = 0;  ///< Added to the indices.
};

/// One of the draws of a multi-draw, as OpenGL reads it from a buffer.
struct IndirectDraw {
  std::uint32_t count = 0;
  std::uint32_t instances = 0;
  std::uint32_t first = 0;
  std::int32_t base_vertex = 0;
  std::uint32_t first_instance = 0;
};

/// Indices that follow each other.
struct IndexRun {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

class VertexArray : public Object {
 public:
  VertexArray();

  void enable(const Attribute& attribute) const;
  /// The location then reads `set_constant`'s value.
  void disable(int location) const;
  /// A `stride` of 0 gives all the same element.
  void set_buffer(int binding, const Buffer& buffer, std::size_t offset, std::size_t stride) const;
  void set_per_instance(int binding, bool per_instance) const;
  void set_indices(const Buffer& buffer) const;

  /// With the program in use and the state that is set.
  void draw(const Draw& draw) const;
  /// Likewise for triangles with 16-bit indices, in one call. `buffer` holds `draws` from its item
  /// `first` on.
  void draw_indirect(std::span<const IndirectDraw> draws, const Buffer& buffer,
                     std::size_t first) const;
  /// Likewise, with 32-bit indices, for the first instance and in one call.
  void draw_points(std::span<const IndexRun> runs) const;
};

void set_constant(int location, Vec4 value);

/// Runs the program in use once for each pixel of the viewport, with common/screen.vert.glsl.
void draw_screen(const PipelineState& state = {});

}  // namespace gnomon::gpu
