#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "gnomon/core/blend_mode.hpp"
#include "gnomon/core/geometry2d.hpp"
#include "gnomon/core/pixels.hpp"

// The pixel operations of W3C's Filter Effects. Lengths are pixels.
namespace gnomon::detail {

/// A rectangle of whole pixels. The right and bottom edges are outside.
struct PixelRect {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  bool empty() const { return right <= left || bottom <= top; }
};

/// Four rows of five, on straight colours from 0 to 1.
using ColorMatrix = std::array<float, 20>;
/// What each level of straight red, green, blue and alpha becomes, from 0 to 255.
using TransferTables = std::array<std::array<float, 256>, 4>;

/// Porter and Duff's, and the sum.
enum class CompositeOperator : std::uint8_t { over, in, out, atop, exclusive, lighter };

struct Convolution {
  enum class Edge : std::uint8_t { duplicate, wrap, none };

  Size order;
  std::vector<float> weights;  ///< In rows, as they lie over the image, and already divided.
  int target_x = 0;
  int target_y = 0;
  float bias = 0;
  Edge edge = Edge::duplicate;
  bool preserves_alpha = false;
};

/// Lights a surface whose height is the image's alpha.
struct Lighting {
  bool distant = true;
  Vec3 light{1, 0, 0};  ///< Its position or, if it is distant, the direction to it.
  Vec3 spot_axis{0};    ///< Zero unless it is a spot light.
  float spot_exponent = 1;
  float cone_cosine = -1;
  Vec3 color{1};
  float surface_scale = 1;
  float constant = 1;
  bool specular = false;
  float specular_exponent = 1;
};

struct Turbulence {
  Affine point_from_pixel;
  Vec2 frequency{0};
  int octaves = 1;
  float seed = 0;
  bool fractal = false;
  Rect stitched_tile;  ///< Unless it is empty, the noise repeats over it.
};

/// Premultiplied pixels with nothing around them. Images that meet in one call have one size. The
/// rectangles lie within the image.
class FilterImage {
 public:
  /// Transparent.
  explicit FilterImage(Size size);
  FilterImage(const FilterImage& other);
  FilterImage(FilterImage&&) noexcept;
  FilterImage& operator=(FilterImage&&) noexcept;
  ~FilterImage();

  PixelView view();

  void flood(Rgba8 color, float opacity);
  void clear_outside(const PixelRect& kept);
  void transform_colors(const ColorMatrix& matrix);
  void transfer(const TransferTables& tables);
  /// From sRGB to linear light, or back.
  void convert(bool to_linear);
  /// Gives every pixel this colour, and scales its alpha.
  void tint(Rgba8 color, float opacity);

  /// Each draws `above` onto this image.
  void composite(const FilterImage& above, CompositeOperator op);
  void blend(const FilterImage& above, BlendMode mode);
  /// k1 above this + k2 above + k3 this + k4.
  void combine(const FilterImage& above, const std::array<float, 4>& k);

  void shift(int dx, int dy);
  /// An image that is all black is blurred four times as fast with `alpha_only`.
  void blur(Vec2 sigma, bool alpha_only, int threads);
  /// The largest or smallest value within a radius. The cost grows with its logarithm.
  void morphology(int radius_x, int radius_y, bool dilate);
  void tile(const PixelRect& source);
  void convolve(const Convolution& convolution, const PixelRect& area);
  void light(const Lighting& lighting, const PixelRect& area);
  void fill_with_noise(const Turbulence& turbulence);
  /// Moves pixels by `scale` times two straight channels of `map`, less a half. Red is channel 0.
  void displace(const FilterImage& map, Vec2 scale, int x_channel, int y_channel);

 private:
  struct Pixels;
  std::unique_ptr<Pixels> pixels_;
};

}  // namespace gnomon::detail
