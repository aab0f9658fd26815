#pragma once

#include <array>

#include "resources/gpu_arrays.hpp"

namespace gnomon::detail {

/// The attributes of Polygons, as tables in which each vertex looks up its polygon.
class PolygonTables {
 public:
  /// For the program in use. An attribute without an array becomes a constant of `vertices`.
  void bind(const gpu::VertexArray& vertices, const ItemBatch& batch, GpuArrays& arrays) const;

 private:
  std::array<gpu::BufferView, ItemBatch::max_attributes> views_{
      gpu::BufferView(gpu::Format::r32f), gpu::BufferView(gpu::Format::r32f),
      gpu::BufferView(gpu::Format::rgba32f), gpu::BufferView(gpu::Format::rg32f),
      gpu::BufferView(gpu::Format::rg32f)};
};

}  // namespace gnomon::detail
