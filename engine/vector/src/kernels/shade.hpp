// Gradients and bitmaps. A part of kernels.cpp.
// NOLINTBEGIN(misc-definitions-in-headers)

struct Points {
  Floats x, y;
};

/// Where `map` takes the centres of the tile's pixels from the `i`th on.
HWY_INLINE Points mapped_centers(const Affine& map, Vec2 origin, int i) {
  const int row = i / tile_width;
  const Floats x = hn::Iota(as_floats, 0.5F) + all(origin.x + static_cast<float>(i % tile_width));
  const float y = origin.y + static_cast<float>(row) + 0.5F;
  return {hn::MulAdd(x, all(map.a), all(map.c * y + map.tx)),
          hn::MulAdd(x, all(map.b), all(map.d * y + map.ty))};
}

/// The largest t for which `p` is on the circle about t `center` whose radius goes from the focus's
/// at 0 to 1 at 1. `inside` becomes 0 where there is none, and 1 elsewhere.
HWY_INLINE Floats cone_parameter(const Points& p, const GradientShader& gradient, Floats& inside) {
  const Vec2 center = gradient.center;
  const float first = gradient.focus_radius;
  const float growth = 1 - first;
  float a = center.x * center.x + center.y * center.y - growth * growth;
  if (std::abs(a) < 1e-4F) a = 1e-4F;
  const Floats b = p.x * all(center.x) + p.y * all(center.y) + all(first * growth);
  const Floats discriminant = b * b - all(a) * (p.x * p.x + p.y * p.y - all(first * first));
  const Floats half_span = hn::Sqrt(hn::Max(discriminant, all(0))) * all(1 / std::abs(a));
  const Floats larger = b * all(1 / a) + half_span;
  const Floats t =
      hn::IfThenElse(larger * all(growth) >= all(-first), larger, larger - half_span - half_span);
  inside =
      hn::IfThenElseZero(hn::And(discriminant >= all(0), t * all(growth) >= all(-first)), all(1));
  return t;
}

HWY_INLINE Floats spread_out(Floats t, Spread spread) {
  if (spread == Spread::repeat) t -= hn::Floor(t);
  if (spread == Spread::reflect) t = hn::Abs(t - all(2) * hn::Round(t * all(0.5F)));
  return clamped(t, -1e-5F, 1);  // Before a sharp stop at 0, the first colour shows.
}

/// Most tiles of a gradient lie between two stops, where no colour can leave its range.
HWY_INLINE void shade_between_stops(PixelTile& tile, const Tile<float>& parameters,
                                    RampSegment segment) {
  for (int i = 0; i < tile_area; i += lanes) {
    const Floats t = hn::Load(as_floats, parameters.values + i);
    const Floats weight = clamped((t - all(segment.start)) * all(segment.inverse_length), 0, 1);
    const auto channel = [&](int c, float scale) {
      return hn::MulAdd(weight, all(segment.change[c] * scale), all(segment.color[c] * scale));
    };
    const Floats alpha = channel(3, 1);
    // Just under 1 / 255, so that rounding never takes a colour above its alpha.
    const auto color = [&](int c) { return to_whole(channel(c, 0.99999F / 255) * alpha); };
    store_at(tile, i,
             color(0) | hn::ShiftLeft<8>(color(1)) | hn::ShiftLeft<16>(color(2)) |
                 hn::ShiftLeft<24>(to_whole(alpha)));
  }
}

/// Evaluates the stops themselves, not a table of them: few lie in any one tile, there is nothing
/// to gather, and sharp stops stay sharp at any size.
void shade_gradient(PixelTile& tile, Vec2 origin, const GradientShader& gradient,
                    std::span<const RampSegment> ramp) {
  Tile<float> parameters;
  Tile<float> in_cone;
  Floats least = all(1);
  Floats most = all(0);
  const Vec2 center = gradient.center;
  const float squeeze = 1 - center.x * center.x - center.y * center.y;
  for (int i = 0; i < tile_area; i += lanes) {
    const Points p = mapped_centers(gradient.gradient_from_pixel, origin, i);
    Floats t = p.x;
    if (gradient.conical) {
      Floats inside = t;
      t = cone_parameter(p, gradient, inside);
      hn::Store(inside, as_floats, in_cone.values + i);
    } else if (gradient.radial) {  // Solves |p - t center| = t.
      const Floats along = hn::MulAdd(p.x, all(center.x), p.y * all(center.y));
      const Floats squared = hn::MulAdd(p.x, p.x, p.y * p.y);
      t = (hn::Sqrt(hn::MulAdd(along, along, squared * all(squeeze))) - along) * all(1 / squeeze);
    }
    t = spread_out(t, gradient.spread);
    least = hn::Min(least, t);
    most = hn::Max(most, t);
    hn::Store(t, as_floats, parameters.values + i);
  }

  const float low = hn::GetLane(hn::MinOfLanes(as_floats, least));
  const float high = hn::GetLane(hn::MaxOfLanes(as_floats, most));
  std::size_t first = 0;
  while (first + 1 < ramp.size() && ramp[first + 1].start < low) ++first;
  std::size_t end = first + 1;
  while (end < ramp.size() && ramp[end].start <= high) ++end;

  if (end == first + 1 && !gradient.conical)
    return shade_between_stops(tile, parameters, ramp[first]);
  const auto& base = ramp[first].color;
  for (int i = 0; i < tile_area; i += lanes) {
    const Floats t = hn::Load(as_floats, parameters.values + i);
    Colors color{all(base[0]), all(base[1]), all(base[2])};
    Floats alpha = all(base[3]);
    for (const RampSegment& segment : ramp.subspan(first, end - first)) {
      const Floats share = clamped((t - all(segment.start)) * all(segment.inverse_length), 0, 1);
      color = {hn::MulAdd(share, all(segment.change[0]), color.r),
               hn::MulAdd(share, all(segment.change[1]), color.g),
               hn::MulAdd(share, all(segment.change[2]), color.b)};
      alpha = hn::MulAdd(share, all(segment.change[3]), alpha);
    }
    if (gradient.conical) alpha *= hn::Load(as_floats, in_cone.values + i);
    store_at(tile, i, packed(color * (alpha * all(1.0F / 255)), alpha));
  }
}

/// `weight` runs from 0, all `a`, to 256, all `b`.
HWY_INLINE Pixels mixed(Pixels a, Pixels b, Pixels weight) {
  const Pixels pair = all_pixels(0x00FF00FF);
  const Pixels half = all_pixels(0x00800080);
  const Pixels rest = all_pixels(256) - weight;
  const Pixels even = (a & pair) * rest + (b & pair) * weight + half;
  const Pixels odd =
      (hn::ShiftRight<8>(a) & pair) * rest + (hn::ShiftRight<8>(b) & pair) * weight + half;
  return (hn::ShiftRight<8>(even) & pair) | hn::AndNot(pair, odd);
}

/// The texel before each coordinate, and the weight of the one after.
struct Texels {
  Pixels index, weight;
};

HWY_INLINE Texels texels_at(Floats coordinate, int size, const BitmapShader& bitmap) {
  const auto side = static_cast<float>(size);
  Floats kept = bitmap.smooth ? coordinate - all(0.5F) : hn::Floor(coordinate);
  if (bitmap.repeats) kept -= hn::Floor(kept / all(side)) * all(side);
  kept = clamped(kept, 0, bitmap.repeats ? side - 1.0F / 256 : side - 1);
  const Pixels fixed = hn::BitCast(as_pixels, hn::NearestInt(kept * all(256)));
  // The second limit holds even for a coordinate that is not a number.
  return {hn::Min(hn::ShiftRight<8>(fixed), all_pixels(size - 1)), fixed & all_pixels(255)};
}

HWY_INLINE Pixels mixed_pairs(const Pixel* pairs, Pixels weight) {
  Pixels left = weight;
  Pixels right = weight;
  hn::LoadInterleaved2(as_pixels, pairs, left, right);
  return mixed(left, right, weight);
}

/// Copies the tile, if it is one of whole texels that are all in the bitmap.
HWY_INLINE bool copy_texels(PixelTile& tile, Vec2 origin, const BitmapShader& bitmap) {
  const Affine& map = bitmap.texel_from_pixel;
  if (map.a != 1 || map.b != 0 || map.c != 0 || map.d != 1) return false;
  const BitmapLevel& level = *bitmap.level;
  const Vec2 corner = map.apply(origin);
  if (!(corner.x >= 0 && corner.x + tile_width <= static_cast<float>(level.size.width) &&
        corner.y >= 0 && corner.y + tile_height <= static_cast<float>(level.size.height))) {
    return false;
  }
  const auto x = static_cast<std::ptrdiff_t>(corner.x);
  const auto y = static_cast<std::ptrdiff_t>(corner.y);
  if (Vec2(x, y) != corner) return false;
  load(tile, level.pixels.data() + y * level.stride() + x, level.stride());
  return true;
}

/// Bilinear. Plain loads of two texels at a time are several times as fast as gathering them.
void shade_bitmap(PixelTile& tile, Vec2 origin, const BitmapShader& bitmap) {
  if (copy_texels(tile, origin, bitmap)) return;
  const BitmapLevel& level = *bitmap.level;
  const int stride = level.stride();
  PixelTile across_weights;
  PixelTile down_weights;
  for (int i = 0; i < tile_area; i += lanes) {
    const Points p = mapped_centers(bitmap.texel_from_pixel, origin, i);
    const Texels across = texels_at(p.x, level.size.width, bitmap);
    const Texels down = texels_at(p.y, level.size.height, bitmap);
    store_at(tile, i, down.index * all_pixels(stride) + across.index);
    store_at(across_weights, i, across.weight);
    store_at(down_weights, i, down.weight);
  }
  alignas(64) Pixel upper[2 * tile_area];
  alignas(64) Pixel lower[2 * tile_area];
  const Pixel* const texels = level.pixels.data();
  for (int i = 0; i < tile_area; ++i) {
    const Pixel* const corner = texels + tile.values[i];
    std::memcpy(upper + 2 * i, corner, 2 * sizeof(Pixel));
    std::memcpy(lower + 2 * i, corner + stride, 2 * sizeof(Pixel));
  }
  for (int i = 0; i < tile_area; i += lanes) {
    const Pixels across = load_at(across_weights, i);
    store_at(tile, i,
             mixed(mixed_pairs(upper + 2 * i, across), mixed_pairs(lower + 2 * i, across),
                   load_at(down_weights, i)));
  }
}

// NOLINTEND(misc-definitions-in-headers)
