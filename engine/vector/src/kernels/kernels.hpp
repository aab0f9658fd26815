#pragma once

#include <span>

#include "gnomon/vector/internal/canvas.hpp"

#include "recording/shader.hpp"

namespace gnomon::detail {

enum class Covered : std::uint8_t { none, some, all };

/// Where signed area is gathered: columns of tiles, with (0, 0) at the top left corner. Each column
/// has a tile more than is drawn, for what edges at the very bottom put below themselves.
struct CellGrid {
  float* cells = nullptr;
  std::uint8_t* touched = nullptr;  ///< For each tile.
  int column_tiles = 0;
};

/// Within a `CellGrid`, and not upright.
struct Edge {
  Vec2 from;
  Vec2 to;
};

/// Pixels in rows, with sides that are multiples of 16.
struct Plane {
  Pixel* pixels = nullptr;
  Size size;

  Pixel* row(int y) const { return pixels + static_cast<std::ptrdiff_t>(y) * size.width; }
};

/// A Gaussian along one axis, with a shift of less than a pixel.
struct BlurFilter {
  /// A damped oscillation. Two of them, run forwards and backwards, add up to the Gaussian.
  struct Pole {
    Vec2 decay;  ///< These are complex numbers.
    Vec2 forward_gain;
    Vec2 backward_gain;
  };

  bool recursive = false;
  std::array<Pole, 2> poles{};
  /// If not recursive: weights in 256ths, for the inputs from `first_tap` after the output on.
  std::array<std::uint16_t, 24> taps{};
  int first_tap = 0;
  int tap_count = 0;
};

/// The loops over pixels, compiled by Highway for each instruction set.
struct Kernels {
  void (*add_edges)(CellGrid grid, std::span<const Edge> edges);
  /// Adds `cells` down the tile to `winding`, which has one value a column, and zeroes them.
  Covered (*accumulate)(Tile<float>& cells, float* winding, FillRule rule, AlphaTile& coverage);

  void (*fill)(PixelTile& tile, Pixel color);
  void (*load)(PixelTile& tile, const Pixel* source, std::ptrdiff_t stride);
  void (*store)(const PixelTile& tile, void* target, std::ptrdiff_t stride);
  /// Source-over. A null `coverage` covers all.
  void (*paint_color)(PixelTile& tile, Pixel color, const AlphaTile* coverage);
  void (*paint_tile)(PixelTile& tile, const PixelTile& source, const AlphaTile* coverage);
  void (*fade)(PixelTile& tile, std::uint8_t opacity);
  void (*apply_coverage)(PixelTile& tile, const AlphaTile& coverage);
  void (*to_coverage)(const PixelTile& mask, MaskMode mode, AlphaTile& coverage);
  /// Replaces each pixel with `color` at the pixel's alpha.
  void (*cast_shadow)(const Plane& shadow, Pixel color);

  /// `origin` is the tile's top left corner, in pixels.
  void (*shade_gradient)(PixelTile& tile, Vec2 origin, const GradientShader& gradient,
                         std::span<const RampSegment> ramp);
  void (*shade_bitmap)(PixelTile& tile, Vec2 origin, const BitmapShader& bitmap);

  void (*blend)(PixelTile& tile, const PixelTile& source, BlendMode mode);
  void (*recolor)(PixelTile& tile, const Recolor& colors);

  /// Blurs the 16 columns of `source` from `x` on, which is transparent above and below, and writes
  /// their rows from `first_row` on as the 16 rows of `target` from `x` on. `sums` and `strip`
  /// are scratch, with 16 values for each column of `target`.
  void (*blur_and_transpose)(const Plane& source, int x, int first_row, const BlurFilter& filter,
                             bool alpha_only, const Plane& target, float* sums, Pixel* strip);
  /// Fills `target` with the means of squares of 2, 4 or 8 pixels a side, and zeros beyond them.
  void (*reduce)(const Plane& source, int factor, const Plane& target);
  /// The reverse, bilinear. `source` is the pixel above and left of those that the tile covers.
  /// A row's worth of pixels past them must be readable.
  void (*enlarge)(PixelTile& tile, const Pixel* source, std::ptrdiff_t stride, int factor);
};

/// For the best instruction set that the processor has.
Kernels best_kernels();

}  // namespace gnomon::detail
