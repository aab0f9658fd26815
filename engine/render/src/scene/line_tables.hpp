#pragma once

#include <cstdint>
#include <map>

#include "resources/gpu_arrays.hpp"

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

  gpu::BufferView starts_{gpu::Format::rgb32f};
  gpu::BufferView ends_{gpu::Format::rgb32f};
  gpu::BufferView distances_{gpu::Format::rg32f};
  std::map<std::uint64_t, Distances> by_revision_;
};

}  // namespace gnomon::detail
