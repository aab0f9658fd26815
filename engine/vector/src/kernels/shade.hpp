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

HWY_INLINE Pixels filter_across(const Pixel* row, Pixels index, Pixels weight) {
  const auto offsets = hn::BitCast(as_ints, index);
  return mixed(hn::GatherIndex(as_pixels, row, offsets),
               hn::GatherIndex(as_pixels, row + 1, offsets), weight);
}

/// Without rotation, all rows of the tile read the same columns, and neighbours share source rows.
HWY_INLINE void shade_upright_bitmap(PixelTile& tile, Vec2 origin, const BitmapShader& bitmap) {
  const BitmapLevel& level = *bitmap.level;
  for (int x = 0; x < tile_width; x += lanes) {
    const Texels across =
        texels_at(mapped_centers(bitmap.texel_from_pixel, origin, x).x, level.size.width);
    Pixels upper = all_pixels(0);
    Pixels lower = upper;
    std::ptrdiff_t upper_row = -2;
    for (int i = x; i < tile_area; i += tile_width) {
      const Texels down =
          texels_at(mapped_centers(bitmap.texel_from_pixel, origin, i).y, level.size.height);
      if (const std::ptrdiff_t row = hn::GetLane(down.index); row != upper_row) {
        const Pixel* source = level.pixels.data() + row * level.stride();
        upper = row == upper_row + 1 ? lower : filter_across(source, across.index, across.weight);
        lower = filter_across(source + level.stride(), across.index, across.weight);
        upper_row = row;
      }
      store_at(tile, i, mixed(upper, lower, down.weight));
    }
  }
}

void shade_bitmap(PixelTile& tile, Vec2 origin, const BitmapShader& bitmap) {
  if (bitmap.texel_from_pixel.b == 0 && bitmap.texel_from_pixel.c == 0) {
    return shade_upright_bitmap(tile, origin, bitmap);
  }
  const BitmapLevel& level = *bitmap.level;
  const Pixel* const texels = level.pixels.data();
  for (int i = 0; i < tile_area; i += lanes) {
    const Points p = mapped_centers(bitmap.texel_from_pixel, origin, i);
    const Texels across = texels_at(p.x, level.size.width);
    const Texels down = texels_at(p.y, level.size.height);
    const Pixels index = down.index * all_pixels(level.stride()) + across.index;
    store_at(tile, i,
             mixed(filter_across(texels, index, across.weight),
                   filter_across(texels + level.stride(), index, across.weight), down.weight));
  }
}

// NOLINTEND(misc-definitions-in-headers)
