#include "gnomon/vector/internal/filter_image.hpp"

#include <cstring>
#include <numeric>

#include "gnomon/vector/internal/cubic.hpp"

#include "blur.hpp"
#include "kernels/filter_kernels.hpp"
#include "recording/paint_shader.hpp"

namespace gnomon::detail {
namespace {

int in_blocks(int side) { return (side + 15) / 16 * 16; }
int wrapped(int index, int count) { return (index % count + count) % count; }

TransferTables tables_of(float (*curve)(float)) {
  TransferTables tables{};
  for (std::size_t i = 0; i < 256; ++i) {
    tables[3][i] = static_cast<float>(i);
    tables[0][i] = tables[1][i] = tables[2][i] = curve(tables[3][i] / 255) * 255;
  }
  return tables;
}

/// The specification fixes the generator, Park and Miller's, and the order in which it is used.
NoiseLattice make_lattice(float seed) {
  constexpr std::int64_t modulus = 2147483647;
  auto state = static_cast<std::int64_t>(std::fmax(std::fmin(seed, 2e9F), -2e9F));
  if (state <= 0) state = 1 - state;
  const auto next = [&] { return static_cast<int>(state = state * 16807 % modulus); };
  NoiseLattice lattice;
  for (std::size_t channel = 0; channel < 4; ++channel) {
    for (auto& gradient : lattice.gradients) {
      const int x = next() % 512 - 256;
      const Vec2 direction = unit(Vec2(x, next() % 512 - 256));
      gradient[channel] = direction.x;
      gradient[channel + 4] = direction.y;
    }
  }
  std::iota(lattice.order.begin(), lattice.order.end(), 0);
  for (int i = 255; i > 0; --i) std::swap(lattice.order[i], lattice.order[next() % 256]);
  return lattice;
}

/// The cells of `count` pixels along one axis, whose first is at `start`.
std::vector<NoiseCell> noise_cells(int count, double start, double step, int octaves,
                                   double frequency, double tile_start, double tile_size) {
  if (tile_size > 0 && frequency > 0) {  // The nearest that fits the tile a whole number of times.
    const double low = std::floor(tile_size * frequency) / tile_size;
    const double high = std::ceil(tile_size * frequency) / tile_size;
    frequency = frequency * frequency < low * high ? low : high;
  }
  const auto whole = [](double value) {
    return std::abs(value) < 1e12 ? static_cast<std::int64_t>(std::floor(value)) : 0;
  };
  const std::int64_t period = whole(tile_size * frequency + 0.5);
  const std::int64_t wrap = whole(tile_start * frequency) + period;
  std::vector<NoiseCell> cells;
  cells.reserve(static_cast<std::size_t>(count) * octaves);
  for (int i = 0; i < count; ++i) {
    for (std::int64_t times = 1; times < std::int64_t{1} << octaves; times *= 2) {
      double place = (start + step * i) * frequency * static_cast<double>(times);
      if (!(std::abs(place) < 1e12)) place = 0;
      const auto line = [&](std::int64_t index) {
        return static_cast<int>((index >= wrap * times ? index - period * times : index) & 255);
      };
      cells.push_back({line(whole(place)), line(whole(place) + 1),
                       static_cast<float>(place - std::floor(place))});
    }
  }
  return cells;
}

}  // namespace

/// The sides are rounded up to multiples of 16, so that the rows also make whole tiles.
struct FilterImage::Pixels {
  Size size;
  Size padded{in_blocks(size.width), in_blocks(size.height)};
  std::vector<PixelTile> tiles = std::vector<PixelTile>(padded.area() / tile_area);

  std::span<Pixel> all() { return {reinterpret_cast<Pixel*>(tiles.data()), padded.area()}; }
  std::span<Pixel> row(int y) {
    return all().subspan(static_cast<std::size_t>(y) * padded.width, padded.width);
  }
  Plane plane() { return {all().data(), padded}; }
};

FilterImage::FilterImage(Size size) : pixels_(std::make_unique<Pixels>(Pixels{size})) {}
FilterImage::FilterImage(const FilterImage& other)
    : pixels_(std::make_unique<Pixels>(*other.pixels_)) {}
FilterImage::FilterImage(FilterImage&&) noexcept = default;
FilterImage& FilterImage::operator=(FilterImage&&) noexcept = default;
FilterImage::~FilterImage() = default;

PixelView FilterImage::view() {
  return {reinterpret_cast<Rgba8*>(pixels_->tiles.data()), pixels_->size, pixels_->padded.width};
}

void FilterImage::flood(Rgba8 color, float opacity) {
  std::ranges::fill(pixels_->all(), premultiplied(color, opacity));
}

void FilterImage::clear_outside(const PixelRect& kept) {
  for (int y = 0; y < pixels_->padded.height; ++y) {
    const std::span<Pixel> row = pixels_->row(y);
    const bool crosses = y >= kept.top && y < kept.bottom && !kept.empty();
    std::ranges::fill(crosses ? row.first(kept.left) : row, 0);
    if (crosses) std::ranges::fill(row.subspan(kept.right), 0);
  }
}

void FilterImage::transform_colors(const ColorMatrix& matrix) {
  best_filter_kernels().transform_colors(pixels_->all(), matrix);
}

void FilterImage::transfer(const TransferTables& tables) {
  best_filter_kernels().transfer(pixels_->all(), tables);
}

void FilterImage::convert(bool to_linear) {
  static const TransferTables decoding = tables_of(linear_from_srgb);
  static const TransferTables encoding = tables_of(srgb_from_linear);
  transfer(to_linear ? decoding : encoding);
}

void FilterImage::tint(Rgba8 color, float opacity) {
  best_kernels().cast_shadow(pixels_->plane(), premultiplied(color, opacity));
}

void FilterImage::composite(const FilterImage& above, CompositeOperator op) {
  best_filter_kernels().composite(pixels_->all(), above.pixels_->all().data(), op);
}

void FilterImage::blend(const FilterImage& above, BlendMode mode) {
  if (mode == BlendMode::normal) return composite(above, CompositeOperator::over);
  const Kernels kernels = best_kernels();
  for (std::size_t i = 0; i < pixels_->tiles.size(); ++i) {
    kernels.blend(pixels_->tiles[i], above.pixels_->tiles[i], mode);
  }
}

void FilterImage::combine(const FilterImage& above, const std::array<float, 4>& k) {
  best_filter_kernels().combine(pixels_->all(), above.pixels_->all().data(), k);
}

void FilterImage::shift(int dx, int dy) {
  const auto [width, height] = pixels_->padded;
  if (std::abs(dx) >= width || std::abs(dy) >= height) return clear_outside({});
  const std::span<Pixel> pixels = pixels_->all();
  const std::ptrdiff_t distance = static_cast<std::ptrdiff_t>(dy) * width + dx;
  std::memmove(pixels.data() + std::max<std::ptrdiff_t>(distance, 0),
               pixels.data() - std::min<std::ptrdiff_t>(distance, 0),
               (pixels.size() - std::abs(distance)) * sizeof(Pixel));
  clear_outside(
      {std::max(dx, 0), std::max(dy, 0), width + std::min(dx, 0), height + std::min(dy, 0)});
}

void FilterImage::blur(Vec2 sigma, bool alpha_only, int threads) {
  const auto usable = [](float value) { return value > 0.05F ? std::min(value, max_sigma) : 0; };
  sigma = {usable(sigma.x), usable(sigma.y)};
  if (sigma == Vec2(0)) return;
  Blur().apply(pixels_->plane(), {0, 0}, sigma, alpha_only, pixels_->plane(), best_kernels(),
               threads);
}

void FilterImage::morphology(int radius_x, int radius_y, bool dilate) {
  const auto [width, height] = pixels_->padded;
  const FilterKernels kernels = best_filter_kernels();
  // Each pass doubles the window that starts at each pixel.
  const auto sweep = [&](std::span<Pixel> pixels, std::vector<Pixel>& line, std::size_t radius,
                         std::size_t step) {
    const std::size_t count = (pixels.size() + radius * step + 15) / 16 * 16;
    line.assign(count + (radius + 1) * step, 0);
    std::ranges::copy(pixels, &line[radius * step]);
    for (std::size_t window = 1; window <= 2 * radius;) {
      const std::size_t more = std::min(window, 2 * radius + 1 - window);
      kernels.keep_extremes(std::span(line).first(count), &line[more * step], dilate);
      window += more;
    }
    std::copy_n(line.begin(), pixels.size(), pixels.begin());
  };
  std::vector<Pixel> line;
  for (int y = 0; radius_x > 0 && y < height; ++y) {
    sweep(pixels_->row(y), line, std::min(radius_x, width), 1);
  }
  if (radius_y > 0) sweep(pixels_->all(), line, std::min(radius_y, height), width);
}

void FilterImage::tile(const PixelRect& source) {
  if (source.empty()) return clear_outside({});
  const int width = source.right - source.left;
  for (int y = source.top; y < source.bottom; ++y) {
    const std::span<Pixel> row = pixels_->row(y);
    for (int x = source.left - 1; x >= 0; --x) row[x] = row[x + width];
    for (std::size_t x = source.right; x < row.size(); ++x) row[x] = row[x - width];
  }
  for (int y = 0; y < pixels_->size.height; ++y) {
    const int original = source.top + wrapped(y - source.top, source.bottom - source.top);
    if (original != y) std::ranges::copy(pixels_->row(original), pixels_->row(y).begin());
  }
}

void FilterImage::convolve(const Convolution& convolution, const PixelRect& area) {
  if (area.empty()) return;
  const auto inside = [&](int index, int first, int end) {
    if (convolution.edge == Convolution::Edge::wrap) {
      return first + wrapped(index - first, end - first);
    }
    const int nearest = std::clamp(index, first, end - 1);
    return convolution.edge == Convolution::Edge::none && nearest != index ? -1 : nearest;
  };
  const Size size{pixels_->padded.width + convolution.order.width,
                  area.bottom - area.top + convolution.order.height};
  std::vector<Pixel> source(size.area());
  for (int y = 0; y < size.height; ++y) {
    const int row = inside(area.top + y - convolution.target_y, area.top, area.bottom);
    for (int x = 0; row >= 0 && x < size.width; ++x) {
      const int column = inside(x - convolution.target_x, area.left, area.right);
      if (column >= 0) source[y * size.width + x] = pixels_->row(row)[column];
    }
  }
  const FilterKernels kernels = best_filter_kernels();
  for (int y = area.top; y < area.bottom; ++y) {
    kernels.convolve_row(pixels_->row(y), &source[(y - area.top) * size.width], size.width,
                         convolution);
  }
}

void FilterImage::light(const Lighting& lighting, const PixelRect& area) {
  if (area.empty()) return;
  const int stride = pixels_->padded.width + 2;
  std::vector<float> heights(Size{stride, pixels_->padded.height + 2}.area());
  const auto row_at = [&](int y) { return &heights[(y + 1) * stride + 1]; };
  // The slope at an edge goes on beyond it, which gives the specification's one-sided differences.
  for (int y = area.top; y < area.bottom; ++y) {
    float* const row = row_at(y);
    const std::span<const Pixel> pixels = pixels_->row(y);
    for (int x = area.left; x < area.right; ++x)
      row[x] = static_cast<float>(pixels[x] >> 24U) / 255;
    row[area.left - 1] = 2 * row[area.left] - row[area.left + 1];
    row[area.right] = 2 * row[area.right - 1] - row[area.right - 2];
  }
  for (int x = area.left - 1; x <= area.right; ++x) {
    row_at(area.top - 1)[x] = 2 * row_at(area.top)[x] - row_at(area.top + 1)[x];
    row_at(area.bottom)[x] = 2 * row_at(area.bottom - 1)[x] - row_at(area.bottom - 2)[x];
  }
  const FilterKernels kernels = best_filter_kernels();
  for (int y = area.top; y < area.bottom; ++y) {
    kernels.light_row(pixels_->row(y), row_at(y), stride, Vec2(0, y), lighting);
  }
}

void FilterImage::fill_with_noise(const Turbulence& turbulence) {
  const NoiseLattice lattice = make_lattice(turbulence.seed);
  // Later octaves add less than one level.
  const int octaves = std::clamp(turbulence.octaves, 0, 9);
  const Affine& map = turbulence.point_from_pixel;
  const Rect& stitched = turbulence.stitched_tile;
  const std::vector<NoiseCell> columns =
      noise_cells(pixels_->padded.width, map.tx, map.a, octaves, turbulence.frequency.x, stitched.x,
                  stitched.width);
  const std::vector<NoiseCell> rows =
      noise_cells(pixels_->size.height, map.ty, map.d, octaves, turbulence.frequency.y, stitched.y,
                  stitched.height);
  const FilterKernels kernels = best_filter_kernels();
  for (int y = 0; y < pixels_->size.height; ++y) {
    kernels.noise_row(pixels_->row(y), lattice, columns.data(),
                      std::span(rows).subspan(static_cast<std::size_t>(y) * octaves, octaves),
                      turbulence.fractal);
  }
}

void FilterImage::displace(const FilterImage& map, Vec2 scale, int x_channel, int y_channel) {
  FilterImage result(map);
  const FilterKernels kernels = best_filter_kernels();
  for (int y = 0; y < pixels_->size.height; ++y) {
    kernels.displace_row(result.pixels_->row(y), y, pixels_->all().data(), pixels_->padded, scale,
                         x_channel, y_channel);
  }
  *this = std::move(result);
}

}  // namespace gnomon::detail
