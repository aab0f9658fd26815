#pragma once

#include <span>

#include "gnomon/vector/internal/filter_image.hpp"

#include "tiles/tile.hpp"

namespace gnomon::detail {

/// The lattice of Perlin's noise, as the Filter Effects specification makes it.
struct NoiseLattice {
  std::array<int, 256> order{};
  /// At each point: the x of the four channels' gradients, then their y.
  std::array<std::array<float, 8>, 256> gradients{};
};

/// Where one octave of noise is for one column or row of pixels.
struct NoiseCell {
  int before = 0;  ///< The lattice lines on each side.
  int after = 0;
  float share = 0;
};

/// The loops of `FilterImage`, compiled by Highway for each instruction set. A count of pixels is
/// a multiple of 16.
struct FilterKernels {
  void (*transform_colors)(std::span<Pixel> pixels, const ColorMatrix& matrix);
  void (*transfer)(std::span<Pixel> pixels, const TransferTables& tables);
  void (*composite)(std::span<Pixel> below, const Pixel* above, CompositeOperator op);
  void (*combine)(std::span<Pixel> below, const Pixel* above, const std::array<float, 4>& k);
  /// Keeps each channel's larger or smaller value. `other` may lie further on in `pixels`.
  void (*keep_extremes)(std::span<Pixel> pixels, const Pixel* other, bool larger);
  /// `source` is the first pixel under the kernel for the row's first.
  void (*convolve_row)(std::span<Pixel> row, const Pixel* source, std::ptrdiff_t stride,
                       const Convolution& convolution);
  /// `heights` is the alpha of the row's first pixel, which is at `start`, and has a border.
  void (*light_row)(std::span<Pixel> row, const float* heights, std::ptrdiff_t stride, Vec2 start,
                    const Lighting& lighting);
  /// `columns` has the octaves of each pixel in turn, and `octaves` those of the row.
  void (*noise_row)(std::span<Pixel> row, const NoiseLattice& lattice, const NoiseCell* columns,
                    std::span<const NoiseCell> octaves, bool fractal);
  /// Replaces a row of the map with the pixels of `source` that it points to.
  void (*displace_row)(std::span<Pixel> row, int y, const Pixel* source, Size size, Vec2 scale,
                       int x_channel, int y_channel);
};

/// For the best instruction set that the processor has.
FilterKernels best_filter_kernels();

}  // namespace gnomon::detail
