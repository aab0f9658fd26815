// One axis of the Gaussian blur; blur.cpp derives the filter. A part of kernels.cpp.
// NOLINTBEGIN(misc-definitions-in-headers)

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
  if (!filter.recursive) {
    for (int y = first; y < end; ++y) {
      const Floats sum = input.at(y - 2) * all(filter.taps[0]) +
                         input.at(y - 1) * all(filter.taps[1]) + input.at(y) * all(filter.taps[2]) +
                         input.at(y + 1) * all(filter.taps[3]);
      hn::StoreU(sum, as_floats, out + (y - first) * tile_width);
    }
    return;
  }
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
  for (int column = 0; column < tile_width; column += lanes) {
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

// NOLINTEND(misc-definitions-in-headers)
