#pragma once

#include <array>
#include <variant>
#include <vector>

#include "gnomon/vector/internal/paint.hpp"

#include "tiles/tile.hpp"

// What gives a shape's pixels their colours, in the form that the kernels read.
namespace gnomon::detail {

/// A gradient from one stop to the next: straight red, green, blue and alpha from 0 to 255.
struct RampSegment {
  float start = 0;
  float inverse_length = 0;
  std::array<float, 4> color{};
  std::array<float, 4> change{};
};

struct GradientShader {
  /// A linear gradient's parameter is x. A radial one's is 0 at the origin, its focus, and 1 on the
  /// unit circle about `center`.
  Affine gradient_from_pixel;
  bool radial = false;
  Vec2 center{0};
  bool conical = false;  ///< The focus has a radius, or is not inside the unit circle.
  float focus_radius = 0;
  Spread spread = Spread::pad;
  std::uint32_t first_segment = 0;
  std::uint32_t segment_count = 0;
};

/// Premultiplied pixels. One more column and row are stored, so that filtering can always read
/// one further: the last again, or the first if the bitmap repeats.
struct BitmapLevel {
  Size size;
  std::vector<Pixel> pixels;

  int stride() const { return size.width + 1; }
};

struct BitmapLevels {
  std::uint64_t id = 0;
  bool opaque = false;
  bool repeats = false;
  std::vector<BitmapLevel> levels;  ///< Each half the size of the one before.
};

struct BitmapShader {
  const BitmapLevel* level = nullptr;
  Affine texel_from_pixel;
  bool repeats = false;
  bool smooth = true;
};

/// The first alternative is one premultiplied colour.
using Shader = std::variant<Pixel, GradientShader, BitmapShader>;

}  // namespace gnomon::detail
