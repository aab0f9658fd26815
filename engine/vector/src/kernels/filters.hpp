// The primitives of W3C's Filter Effects. A part of filter_kernels.cpp.
// NOLINTBEGIN(misc-definitions-in-headers)

HWY_INLINE Pixels load_from(const Pixel* pixels) { return hn::LoadU(as_pixels, pixels); }
HWY_INLINE bool is_clear(Pixels v) { return hn::AllTrue(as_pixels, v == all_pixels(0)); }
/// From 0 to 255, and 0 for what is not a number.
HWY_INLINE Floats level(Floats v) { return hn::IfThenElseZero(v > all(0), hn::Min(v, all(255))); }

/// From 0 to 255.
HWY_INLINE Colors straight_colors(Pixels v) {
  return colors_of(v) * (all(255) / hn::Max(to_floats(alpha_of(v)), all(1)));
}

HWY_INLINE Pixels packed_straight(const Colors& c, Floats alpha) {
  alpha = level(alpha);
  return packed(Colors{level(c.r), level(c.g), level(c.b)} * (alpha * all(1.0F / 255)), alpha);
}

HWY_INLINE Floats matrix_row(const float* row, const Colors& c, Floats alpha) {
  const Floats sum = hn::MulAdd(alpha, all(row[3]), all(row[4] * 255));
  return hn::MulAdd(c.r, all(row[0]),
                    hn::MulAdd(c.g, all(row[1]), hn::MulAdd(c.b, all(row[2]), sum)));
}

void transform_colors(std::span<Pixel> pixels, const ColorMatrix& matrix) {
  const ColorMatrix m = matrix;  // A copy cannot alias the pixels.
  for (std::size_t i = 0; i < pixels.size(); i += lanes) {
    const Pixels v = load_from(&pixels[i]);
    if (m[19] <= 0 && is_clear(v)) continue;
    const Colors c = straight_colors(v);
    const Floats a = to_floats(alpha_of(v));
    const Colors result{matrix_row(m.data(), c, a), matrix_row(&m[5], c, a),
                        matrix_row(&m[10], c, a)};
    hn::StoreU(packed_straight(result, matrix_row(&m[15], c, a)), as_pixels, &pixels[i]);
  }
}

HWY_INLINE Floats looked_up(const std::array<float, 256>& table, Floats value) {
  return hn::GatherIndex(as_floats, table.data(), hn::BitCast(as_ints, to_whole(value)));
}

void transfer(std::span<Pixel> pixels, const TransferTables& tables) {
  // Flat areas are common, and gathering is slow.
  Pixels last = hn::Not(load_from(pixels.data()));
  Pixels result = last;
  for (std::size_t i = 0; i < pixels.size(); i += lanes) {
    const Pixels v = load_from(&pixels[i]);
    if (!hn::AllTrue(as_pixels, v == last)) {
      const Colors c = straight_colors(v);
      result = packed_straight(
          {looked_up(tables[0], c.r), looked_up(tables[1], c.g), looked_up(tables[2], c.b)},
          looked_up(tables[3], to_floats(alpha_of(v))));
      last = v;
    }
    hn::StoreU(result, as_pixels, &pixels[i]);
  }
}

HWY_INLINE Pixels sum_of(Pixels a, Pixels b) {
  return packed(colors_of(a) + colors_of(b), to_floats(alpha_of(a) + alpha_of(b)));
}

void composite(std::span<Pixel> below, const Pixel* above, CompositeOperator op) {
  for (std::size_t i = 0; i < below.size(); i += lanes) {
    const Pixels a = load_from(above + i);
    const Pixels b = load_from(&below[i]);
    Pixels result = b;
    switch (op) {
      case CompositeOperator::over: result = over(a, b); break;
      case CompositeOperator::in: result = scaled(a, alpha_of(b)); break;
      case CompositeOperator::out: result = scaled(a, alpha_of(hn::Not(b))); break;
      case CompositeOperator::atop:
        result = sum_of(scaled(a, alpha_of(b)), scaled(b, alpha_of(hn::Not(a))));
        break;
      case CompositeOperator::exclusive:
        result = sum_of(scaled(a, alpha_of(hn::Not(b))), scaled(b, alpha_of(hn::Not(a))));
        break;
      case CompositeOperator::lighter: result = sum_of(a, b); break;
    }
    hn::StoreU(result, as_pixels, &below[i]);
  }
}

HWY_INLINE Floats combined(Floats a, Floats b, const std::array<float, 4>& k) {
  return level(
      hn::MulAdd(a, hn::MulAdd(b, all(k[0]), all(k[1])), hn::MulAdd(b, all(k[2]), all(k[3]))));
}

void combine(std::span<Pixel> below, const Pixel* above, const std::array<float, 4>& k) {
  const std::array<float, 4> in_levels{k[0] / 255, k[1], k[2], k[3] * 255};
  for (std::size_t i = 0; i < below.size(); i += lanes) {
    const Pixels a = load_from(above + i);
    const Pixels b = load_from(&below[i]);
    if (in_levels[3] <= 0 && is_clear(a | b)) continue;
    const Colors c = colors_of(a);
    const Colors d = colors_of(b);
    const Colors result{combined(c.r, d.r, in_levels), combined(c.g, d.g, in_levels),
                        combined(c.b, d.b, in_levels)};
    const Floats alpha = combined(to_floats(alpha_of(a)), to_floats(alpha_of(b)), in_levels);
    hn::StoreU(packed(result, alpha), as_pixels, &below[i]);
  }
}

void keep_extremes(std::span<Pixel> pixels, const Pixel* other, bool larger) {
  constexpr hn::CappedTag<std::uint8_t, 4 * tile_width> as_channels;
  auto* const kept = reinterpret_cast<std::uint8_t*>(pixels.data());
  const auto* const others = reinterpret_cast<const std::uint8_t*>(other);
  for (std::size_t i = 0; i < pixels.size_bytes(); i += hn::MaxLanes(as_channels)) {
    const auto a = hn::LoadU(as_channels, kept + i);
    const auto b = hn::LoadU(as_channels, others + i);
    hn::StoreU(larger ? hn::Max(a, b) : hn::Min(a, b), as_channels, kept + i);
  }
}

void convolve_row(std::span<Pixel> row, const Pixel* source, std::ptrdiff_t stride,
                  const Convolution& convolution) {
  for (std::size_t i = 0; i < row.size(); i += lanes) {
    Colors sum{all(0), all(0), all(0)};
    Floats alpha = all(0);
    const float* weight = convolution.weights.data();
    for (int y = 0; y < convolution.order.height; ++y) {
      for (int x = 0; x < convolution.order.width; ++x, ++weight) {
        const Pixels v = load_from(source + y * stride + x + i);
        sum =
            sum + (convolution.preserves_alpha ? straight_colors(v) : colors_of(v)) * all(*weight);
        alpha = hn::MulAdd(to_floats(alpha_of(v)), all(*weight), alpha);
      }
    }
    const Floats bias = all(convolution.bias * 255);
    if (convolution.preserves_alpha) {
      const Pixels own =
          load_from(source + convolution.target_y * stride + convolution.target_x + i);
      hn::StoreU(packed_straight(sum + bias, to_floats(alpha_of(own))), as_pixels, &row[i]);
    } else {
      alpha = level(alpha + bias);
      sum = sum + alpha * all(convolution.bias);
      hn::StoreU(packed({level(sum.r), level(sum.g), level(sum.b)}, alpha), as_pixels, &row[i]);
    }
  }
}

struct Directions {
  Floats x, y, z;
};

HWY_INLINE Floats dot_product(const Directions& a, const Directions& b) {
  return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, a.z * b.z));
}
HWY_INLINE Directions normalized(const Directions& v) {
  const Floats scale = all(1) / hn::Sqrt(hn::Max(dot_product(v, v), all(1e-12F)));
  return {v.x * scale, v.y * scale, v.z * scale};
}
HWY_INLINE Directions all_directions(Vec3 v) { return {all(v.x), all(v.y), all(v.z)}; }

/// 0 where the base is not above 0.
HWY_INLINE Floats power(Floats base, float exponent) {
  const auto positive = base > all(1e-9F);
  if (exponent == 1) return hn::IfThenElseZero(positive, base);
  const Floats logarithm =
      hn::Log(as_floats, hn::IfThenElse(positive, hn::Min(base, all(1)), all(1)));
  return hn::IfThenElseZero(positive,
                            hn::Exp(as_floats, clamped(logarithm * all(exponent), -60, 60)));
}

/// Sobel's weights across three lines.
HWY_INLINE Floats smoothed(const float* middle, std::ptrdiff_t step) {
  return hn::MulAdd(hn::LoadU(as_floats, middle), all(2),
                    hn::LoadU(as_floats, middle - step) + hn::LoadU(as_floats, middle + step));
}

void light_row(std::span<Pixel> row, const float* heights, std::ptrdiff_t stride, Vec2 start,
               const Lighting& lighting) {
  const Floats steepness = all(lighting.surface_scale / 4);
  for (std::size_t i = 0; i < row.size(); i += lanes) {
    const float* const here = heights + i;
    const Directions normal =
        normalized({(smoothed(here - 1, stride) - smoothed(here + 1, stride)) * steepness,
                    (smoothed(here - stride, 1) - smoothed(here + stride, 1)) * steepness, all(1)});
    Directions to_light = all_directions(lighting.light);
    if (!lighting.distant) {
      to_light =
          normalized({to_light.x - hn::Iota(as_floats, 0) - all(start.x + static_cast<float>(i)),
                      to_light.y - all(start.y),
                      to_light.z - hn::LoadU(as_floats, here) * all(lighting.surface_scale)});
    }
    Floats strength = all(lighting.constant * 255);
    if (lighting.spot_axis != Vec3(0)) {
      const Floats cosine = dot_product(to_light, all_directions(-lighting.spot_axis));
      strength = hn::IfThenElseZero(cosine >= all(lighting.cone_cosine),
                                    strength * power(cosine, lighting.spot_exponent));
    }
    if (lighting.specular) {
      const Directions halfway = normalized({to_light.x, to_light.y, to_light.z + all(1)});
      strength *= power(dot_product(normal, halfway), lighting.specular_exponent);
    } else {
      strength *= dot_product(normal, to_light);
    }
    const Colors c{level(strength * all(lighting.color.x)), level(strength * all(lighting.color.y)),
                   level(strength * all(lighting.color.z))};
    const Floats alpha = lighting.specular ? hn::Max(c.r, hn::Max(c.g, c.b)) : all(255);
    hn::StoreU(packed(c, alpha), as_pixels, &row[i]);
  }
}

/// The lanes are a pixel's channels, which share the lattice's cell.
void noise_row(std::span<Pixel> row, const NoiseLattice& lattice, const NoiseCell* columns,
               std::span<const NoiseCell> octaves, bool fractal) {
  constexpr hn::CappedTag<float, 4> four;
  for (Pixel& pixel : row) {
    std::array<float, 4> channels{};
    for (std::size_t c = 0; c < 4; c += hn::MaxLanes(four)) {
      auto sum = hn::Zero(four);
      float amplitude = 1;
      for (std::size_t octave = 0; octave < octaves.size(); ++octave, amplitude /= 2) {
        const NoiseCell x = columns[octave];
        const NoiseCell y = octaves[octave];
        const float sx = x.share * x.share * (3 - 2 * x.share);
        const float sy = y.share * y.share * (3 - 2 * y.share);
        auto noise = hn::Zero(four);
        for (int corner = 0; corner < 4; ++corner) {
          const bool right = corner % 2 == 1;
          const bool lower = corner >= 2;
          const int line = lattice.order[right ? x.after : x.before] + (lower ? y.after : y.before);
          const float* const gradient = &lattice.gradients[lattice.order[line & 255]][c];
          const float weight = (right ? sx : 1 - sx) * (lower ? sy : 1 - sy) * amplitude;
          const float dx = weight * (right ? x.share - 1 : x.share);
          const float dy = weight * (lower ? y.share - 1 : y.share);
          noise = hn::MulAdd(hn::LoadU(four, gradient), hn::Set(four, dx),
                             hn::MulAdd(hn::LoadU(four, gradient + 4), hn::Set(four, dy), noise));
        }
        sum += fractal ? noise : hn::Abs(noise);
      }
      if (fractal) sum = hn::MulAdd(sum, hn::Set(four, 0.5F), hn::Set(four, 0.5F));
      hn::StoreU(hn::Min(hn::Max(sum, hn::Zero(four)), hn::Set(four, 1)), four, &channels[c]);
    }
    columns += octaves.size();
    const auto byte = [&](float share) {
      return (static_cast<Pixel>(share * channels[3] * 510) + 1) / 2;
    };
    pixel = byte(channels[0]) | byte(channels[1]) << 8U | byte(channels[2]) << 16U | byte(1) << 24U;
  }
}

HWY_INLINE Floats straight_channel(Pixels v, int channel) {
  if (channel == 3) return to_floats(alpha_of(v));
  const Colors c = straight_colors(v);
  if (channel == 0) return c.r;
  return channel == 1 ? c.g : c.b;
}

void displace_row(std::span<Pixel> row, int y, const Pixel* source, Size size, Vec2 scale,
                  int x_channel, int y_channel) {
  const Vec2 end(size.width, size.height);
  for (std::size_t i = 0; i < row.size(); i += lanes) {
    const Pixels map = load_from(&row[i]);
    const Floats across =
        hn::Floor(hn::MulAdd(straight_channel(map, x_channel) - all(127.5F), all(scale.x / 255),
                             hn::Iota(as_floats, 0.5F) + all(static_cast<float>(i))));
    const Floats down =
        hn::Floor(hn::MulAdd(straight_channel(map, y_channel) - all(127.5F), all(scale.y / 255),
                             all(static_cast<float>(y) + 0.5F)));
    const auto inside = hn::And(hn::And(across >= all(0), across < all(end.x)),
                                hn::And(down >= all(0), down < all(end.y)));
    const auto index =
        hn::ConvertTo(as_ints, hn::IfThenElseZero(inside, down)) * hn::Set(as_ints, size.width) +
        hn::ConvertTo(as_ints, hn::IfThenElseZero(inside, across));
    hn::StoreU(hn::IfThenElseZero(hn::RebindMask(as_pixels, inside),
                                  hn::GatherIndex(as_pixels, source, index)),
               as_pixels, &row[i]);
  }
}

// NOLINTEND(misc-definitions-in-headers)
