#pragma once

#include <cstdint>
#include <map>

#include "gpu_arrays.hpp"

namespace gnomon {
struct LineStyle;
}

namespace gnomon::detail {

/// What a segment of Lines must know of the others: its neighbours for joins, and its distance
/// along their path for dashes.
class LineTables {
 public:
  /// Sets the style's uniforms and tables for the program in use.
  void bind(const ItemBatch& batch, const LineStyle& style, GpuArrays& arrays);
  /// Spares the batches' distances in the next sweep, also if no camera sees them.
  void keep(std::span<const ItemBatch> batches);
  /// Frees all other distances.
  void sweep();

 private:
  struct Distances {
    gpu::Buffer buffer;
    bool kept = false;
  };

  gpu::BufferView starts_{GL_RGB32F};
  gpu::BufferView ends_{GL_RGB32F};
  gpu::BufferView distances_{GL_RG32F};
  std::map<std::uint64_t, Distances> by_revision_;
};

}  // namespace gnomon::detail
