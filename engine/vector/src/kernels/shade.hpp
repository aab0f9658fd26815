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

/// Evaluates the stops themselves, not a table of them: few lie in any one tile, there is nothing
/// to gather, and sharp stops stay sharp at any size.
void shade_gradient(PixelTile& tile, Vec2 origin, const GradientShader& gradient,
                    std::span<const RampSegment> ramp) {
  Tile<float> parameters;
  Floats least = all(1);
  Floats most = all(0);
  const Vec2 center = gradient.center;
  const float squeeze = 1 - center.x * center.x - center.y * center.y;
  for (int i = 0; i < tile_area; i += lanes) {
    const Points p = mapped_centers(gradient.gradient_from_pixel, origin, i);
    Floats t = p.x;
    if (gradient.radial) {  // Solves |p - t center| = t.
      const Floats along = hn::MulAdd(p.x, all(center.x), p.y * all(center.y));
      const Floats squared = hn::MulAdd(p.x, p.x, p.y * p.y);
      t = (hn::Sqrt(hn::MulAdd(along, along, squared * all(squeeze))) - along) * all(1 / squeeze);
    }
    t = clamped(t, 0, 1);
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

HWY_INLINE Texels texels_at(Floats coordinate, int size) {
  const Floats kept = clamped(coordinate - all(0.5F), 0, static_cast<float>(size - 1));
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

/// Bilinear. Plain loads of two texels at a time are several times as fast as gathering them.
void shade_bitmap(PixelTile& tile, Vec2 origin, const BitmapShader& bitmap) {
  const BitmapLevel& level = *bitmap.level;
  const int stride = level.stride();
  PixelTile across_weights;
  PixelTile down_weights;
  for (int i = 0; i < tile_area; i += lanes) {
    const Points p = mapped_centers(bitmap.texel_from_pixel, origin, i);
    const Texels across = texels_at(p.x, level.size.width);
    const Texels down = texels_at(p.y, level.size.height);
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
