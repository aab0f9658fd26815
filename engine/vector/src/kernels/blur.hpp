// The Gaussian blur, whose filters blur.cpp derives, and the resampling around it. A part of
// kernels.cpp. NOLINTBEGIN(misc-definitions-in-headers)

/// One channel of neighbouring columns.
struct ChannelColumns {
  const Plane& plane;
  int x;
  int shift;

  HWY_INLINE Floats at(int y) const {
    if (y < 0 || y >= plane.size.height) return all(0);
    const Pixels row = hn::LoadU(as_pixels, plane.row(y) + x);
    return to_floats(hn::ShiftRightSame(row, shift) & all_pixels(0xFF));
  }
};

/// The running state of one pole.
struct Oscillator {
  Floats real;
  Floats imaginary;

  HWY_INLINE void feed(Floats input, Vec2 decay) {
    const Floats before = real;
    real = hn::NegMulAdd(imaginary, all(decay.y), hn::MulAdd(before, all(decay.x), input));
    imaginary = hn::MulAdd(imaginary, all(decay.x), before * all(decay.y));
  }
  HWY_INLINE Floats added_to(Floats sum, Vec2 gain) const {
    return hn::NegMulAdd(imaginary, all(gain.y), hn::MulAdd(real, all(gain.x), sum));
  }
};

/// Writes the rows from `first` up to `end` to `out`, one every `tile_width` values.
HWY_INLINE void blur_columns(const ChannelColumns& input, int first, int end,
                             const BlurFilter& filter, float* HWY_RESTRICT out) {
  const Floats trickle = all(1e-6F);  // Keeps the states from decaying to slow denormal numbers.
  const BlurFilter::Pole a = filter.poles[0];
  const BlurFilter::Pole b = filter.poles[1];
  const Oscillator at_rest{all(0), all(0)};
  Oscillator wave_a = at_rest;
  Oscillator wave_b = at_rest;
  for (int y = std::min(first, 0); y < end; ++y) {
    const Floats value = input.at(y - 1) + trickle;
    wave_a.feed(value, a.decay);
    wave_b.feed(value, b.decay);
    if (y < first) continue;
    const Floats sum = wave_b.added_to(wave_a.added_to(all(0), a.forward_gain), b.forward_gain);
    hn::StoreU(sum, as_floats, out + (y - first) * tile_width);
  }
  wave_a = wave_b = at_rest;
  for (int y = std::max(end, input.plane.size.height) - 1; y >= first; --y) {
    const Floats value = input.at(y) + trickle;
    wave_a.feed(value, a.decay);
    wave_b.feed(value, b.decay);
    if (y >= end) continue;
    float* const sum = out + (y - first) * tile_width;
    const Floats partial = wave_a.added_to(hn::LoadU(as_floats, sum), a.backward_gain);
    hn::StoreU(wave_b.added_to(partial, b.backward_gain), as_floats, sum);
  }
}

/// A pixel's four channels with 16 bits each: red and blue, and green and alpha.
struct WidePixels {
  Pixels even, odd;

  HWY_INLINE static WidePixels of(Pixels v) {
    const Pixels pair = all_pixels(0x00FF00FF);
    return {v & pair, hn::ShiftRight<8>(v) & pair};
  }
  /// Divides by 256.
  HWY_INLINE Pixels narrowed() const {
    const Pixels pair = all_pixels(0x00FF00FF);
    return (hn::ShiftRight<8>(even) & pair) | hn::AndNot(pair, odd);
  }
  HWY_INLINE WidePixels operator+(const WidePixels& v) const {
    return {even + v.even, odd + v.odd};
  }
  HWY_INLINE WidePixels operator-(const WidePixels& v) const {
    return {even - v.even, odd - v.odd};
  }
  HWY_INLINE WidePixels operator*(Pixels factor) const { return {even * factor, odd * factor}; }
  /// The same for channels whose products fit, and faster.
  HWY_INLINE WidePixels times(std::uint16_t factor) const {
#if HWY_TARGET == HWY_SCALAR
    return *this * all_pixels(factor);
#else
    constexpr hn::Repartition<std::uint16_t, PixelTag> as_halves;
    const auto factors = hn::Set(as_halves, factor);
    return {hn::BitCast(as_pixels, hn::BitCast(as_halves, even) * factors),
            hn::BitCast(as_pixels, hn::BitCast(as_halves, odd) * factors)};
#endif
  }
};

HWY_INLINE WidePixels wide_half() { return {all_pixels(0x00800080), all_pixels(0x00800080)}; }

/// A short filter is faster as a sum of its taps, for all channels at once.
HWY_INLINE void convolve_columns(const Plane& source, int x, int first_row, int rows,
                                 const BlurFilter& filter, Pixel kept_bits,
                                 Pixel* HWY_RESTRICT strip) {
  constexpr int across = std::min(tile_width / lanes, 2);
  for (int y = 0; y < rows; ++y) {
    const int top = first_row + y + filter.first_tap;
    const int end = std::min(filter.tap_count, source.size.height - top);
    for (int column = 0; column < tile_width; column += across * lanes) {
      WidePixels sums[across];
      for (WidePixels& sum : sums) sum = wide_half();
      for (int tap = std::max(-top, 0); tap < end; ++tap) {
        const Pixel* const row = source.row(top + tap) + x + column;
        for (int i = 0; i < across; ++i) {
          sums[i] = sums[i] +
                    WidePixels::of(hn::LoadU(as_pixels, row + i * lanes)).times(filter.taps[tap]);
        }
      }
      for (int i = 0; i < across; ++i) {
        hn::StoreU(sums[i].narrowed() & all_pixels(kept_bits), as_pixels,
                   strip + y * tile_width + column + i * lanes);
      }
    }
  }
}

/// Writes the four columns of a 4×4 block as rows.
HWY_INLINE void transpose_block(const Pixel* source, Pixel* target, std::ptrdiff_t target_stride) {
#if HWY_TARGET == HWY_SCALAR
  for (int y = 0; y < 4; ++y) {
    for (int x = 0; x < 4; ++x) target[x * target_stride + y] = source[y * tile_width + x];
  }
#else
  constexpr hn::Full128<Pixel> four;
  const auto row0 = hn::LoadU(four, source);
  const auto row1 = hn::LoadU(four, source + tile_width);
  const auto row2 = hn::LoadU(four, source + 2 * tile_width);
  const auto row3 = hn::LoadU(four, source + 3 * tile_width);
  const auto left_even = hn::InterleaveLower(four, row0, row2);
  const auto left_odd = hn::InterleaveLower(four, row1, row3);
  const auto right_even = hn::InterleaveUpper(four, row0, row2);
  const auto right_odd = hn::InterleaveUpper(four, row1, row3);
  hn::StoreU(hn::InterleaveLower(four, left_even, left_odd), four, target);
  hn::StoreU(hn::InterleaveUpper(four, left_even, left_odd), four, target + target_stride);
  hn::StoreU(hn::InterleaveLower(four, right_even, right_odd), four, target + 2 * target_stride);
  hn::StoreU(hn::InterleaveUpper(four, right_even, right_odd), four, target + 3 * target_stride);
#endif
}

void blur_and_transpose(const Plane& source, int x, int first_row, const BlurFilter& filter,
                        bool alpha_only, const Plane& target, float* sums, Pixel* strip) {
  const int rows = target.size.width;
  if (!filter.recursive)
    convolve_columns(source, x, first_row, rows, filter, alpha_only ? 0xFF000000 : ~0U, strip);
  for (int column = 0; filter.recursive && column < tile_width; column += lanes) {
    for (int shift = 24; shift >= (alpha_only ? 24 : 0); shift -= 8) {
      blur_columns({source, x + column, shift}, first_row, first_row + rows, filter, sums);
      for (int y = 0; y < rows; ++y) {
        Pixel* const pixels = strip + y * tile_width + column;
        const Pixels value = to_whole(clamped(hn::LoadU(as_floats, sums + y * tile_width), 0, 255));
        Pixels result = hn::ShiftLeft<24>(value);
        if (shift != 24) {  // Alpha came first; no colour may exceed it.
          const Pixels before = hn::LoadU(as_pixels, pixels);
          result = before | hn::ShiftLeftSame(hn::Min(value, alpha_of(before)), shift);
        }
        hn::StoreU(result, as_pixels, pixels);
      }
    }
  }
  for (int column = 0; column < tile_width; column += 4) {
    for (int y = 0; y < rows; y += 4) {
      transpose_block(strip + y * tile_width + column, target.row(x + column) + y, rows);
    }
  }
}

template <int factor>
HWY_INLINE void reduce_by(const Plane& source, const Plane& target) {
  constexpr int chunk = 256;
  constexpr Pixel pair = 0x00FF00FF;
  alignas(64) Pixel even[chunk];
  alignas(64) Pixel odd[chunk];
  for (int y = 0; y < source.size.height / factor; ++y) {
    for (int left = 0; left < source.size.width; left += chunk) {
      const int width = std::min(chunk, source.size.width - left);
      for (int x = 0; x < width; x += lanes) {
        WidePixels sum{all_pixels(0), all_pixels(0)};
        for (int i = 0; i < factor; ++i) {
          sum = sum + WidePixels::of(hn::LoadU(as_pixels, source.row(y * factor + i) + left + x));
        }
        hn::Store(sum.even, as_pixels, even + x);
        hn::Store(sum.odd, as_pixels, odd + x);
      }
      Pixel* const HWY_RESTRICT out = target.row(y) + left / factor;
      for (int x = 0; x < width / factor; ++x) {  // The compiler vectorizes this.
        Pixel sums[2] = {};
        for (int i = 0; i < factor; ++i) {
          sums[0] += even[x * factor + i];
          sums[1] += odd[x * factor + i];
        }
        constexpr Pixel scale = 256 / (factor * factor);
        out[x] = ((sums[0] * scale + 0x00800080) >> 8U & pair) |
                 ((sums[1] * scale + 0x00800080) & ~pair);
      }
    }
  }
}

void reduce(const Plane& source, int factor, const Plane& target) {
  std::fill_n(target.pixels, target.size.area(), 0);
  if (factor == 2) return reduce_by<2>(source, target);
  if (factor == 4) return reduce_by<4>(source, target);
  reduce_by<8>(source, target);
}

/// The weights are sixteenths along each axis.
template <int factor>
HWY_INLINE void enlarge_by(PixelTile& tile, const Pixel* source, std::ptrdiff_t stride) {
  constexpr int step = 16 / factor;
  constexpr int shift = factor == 2 ? 1 : factor == 4 ? 2 : 3;
  for (int x = 0; x < tile_width; x += lanes) {
    const Pixels place = hn::Iota(as_pixels, (x + factor / 2) % factor);
    const auto nearest = hn::IndicesFromVec(as_pixels, hn::ShiftRight<shift>(place));
    const Pixels weight =
        (place & all_pixels(factor - 1)) * all_pixels(step) + all_pixels(step / 2);
    const Pixel* row = source + (x + factor / 2) / factor;
    WidePixels upper = wide_half();
    for (int y = -factor - factor / 2; y < tile_height; y += factor, row += stride) {
      const WidePixels left =
          WidePixels::of(hn::TableLookupLanes(hn::LoadU(as_pixels, row), nearest));
      const WidePixels right =
          WidePixels::of(hn::TableLookupLanes(hn::LoadU(as_pixels, row + 1), nearest));
      const WidePixels lower = left.times(16) + (right - left) * weight;
      const WidePixels half_step = (lower - upper) * all_pixels(step / 2);
      WidePixels sum = upper.times(16) + half_step + wide_half();
      for (int i = y; i < y + factor; ++i, sum = sum + half_step + half_step) {
        if (i >= 0 && i < tile_height) store_at(tile, i * tile_width + x, sum.narrowed());
      }
      upper = lower;
    }
  }
}

void enlarge(PixelTile& tile, const Pixel* source, std::ptrdiff_t stride, int factor) {
  if (factor == 2) return enlarge_by<2>(tile, source, stride);
  if (factor == 4) return enlarge_by<4>(tile, source, stride);
  enlarge_by<8>(tile, source, stride);
}

// NOLINTEND(misc-definitions-in-headers)
