#pragma once

#include <cstdlib>
#include <memory>
#include <span>
#include <vector>

#include "geometry/flatten.hpp"
#include "kernels/kernels.hpp"

namespace gnomon::detail {

/// Tiles, one below the other, that a shape covers in the same way.
struct TileRun {
  static constexpr std::uint32_t solid = ~0U;

  std::int16_t column = 0;
  std::int16_t top = 0;
  std::int16_t bottom = 0;
  std::uint32_t alpha = solid;  ///< Which of the coverage's tiles each of them equals.
};

/// How much of each pixel a shape covers. Only its edges take memory.
struct Coverage {
  std::span<const TileRun> runs;
  std::span<const AlphaTile> tiles;
};

/// Computes exact area coverage. Each edge adds, to the cells that it crosses, the signed area that
/// it puts below itself; a running sum down each column is then the winding number, averaged over
/// the pixel. This is the accumulation buffer of Levien's font-rs, turned on its side so that the
/// sum is one vector addition for a row of a tile, and done only in tiles that an edge touched.
class Rasterizer {
 public:
  /// The result is valid until the next call.
  Coverage rasterize(const Polygons& polygons, FillRule rule, TileRect clip,
                     const Kernels& kernels);
  /// Makes each pixel of the last result all covered or not at all.
  void threshold() {
    for (AlphaTile& tile : tiles_) {
      for (std::uint8_t& alpha : tile.values) alpha = alpha < 128 ? 0 : 255;
    }
  }

 private:
  void allocate_cells(std::size_t count);
  void sweep(TileRect slab, FillRule rule, const Kernels& kernels);

  std::unique_ptr<void, decltype(&std::free)> cell_memory_{nullptr, std::free};
  std::span<Tile<float>> cells_;       ///< In columns of tiles. All zero between calls.
  std::vector<std::uint8_t> touched_;  ///< For each tile of `cells_`. Likewise.
  std::vector<TileRun> runs_;
  std::vector<AlphaTile> tiles_;
};

}  // namespace gnomon::detail
