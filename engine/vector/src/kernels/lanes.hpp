// Vectors of pixels and their arithmetic. Like its neighbours, this is a part of kernels.cpp, read
// once for each instruction set, so it has no include guard.
// NOLINTBEGIN(misc-definitions-in-headers)

namespace hn = hwy::HWY_NAMESPACE;

using PixelTag = hn::CappedTag<Pixel, tile_width>;
constexpr PixelTag as_pixels;
constexpr hn::Rebind<float, PixelTag> as_floats;
constexpr hn::Rebind<std::int32_t, PixelTag> as_ints;
constexpr hn::Rebind<std::uint8_t, PixelTag> as_bytes;
constexpr int lanes = static_cast<int>(hn::MaxLanes(as_pixels));

using Pixels = hn::Vec<PixelTag>;
using Floats = hn::Vec<decltype(as_floats)>;

HWY_INLINE Floats all(float value) { return hn::Set(as_floats, value); }
HWY_INLINE Pixels all_pixels(Pixel value) { return hn::Set(as_pixels, value); }
HWY_INLINE Floats clamped(Floats v, float low, float high) {
  return hn::Min(hn::Max(v, all(low)), all(high));
}
HWY_INLINE Floats to_floats(Pixels whole) {
  return hn::ConvertTo(as_floats, hn::BitCast(as_ints, whole));
}
/// Adding 2^23 leaves a number from 0 to 255, rounded, in the lowest byte.
HWY_INLINE Pixels to_whole(Floats v) {
  return hn::BitCast(as_pixels, v + all(8388608.0F)) & all_pixels(0xFF);
}

HWY_INLINE Pixels load_at(const PixelTile& tile, int i) {
  return hn::Load(as_pixels, tile.values + i);
}
HWY_INLINE Pixels load_at(const AlphaTile& tile, int i) {
  return hn::PromoteTo(as_pixels, hn::LoadU(as_bytes, tile.values + i));
}
HWY_INLINE void store_at(PixelTile& tile, int i, Pixels v) {
  hn::Store(v, as_pixels, tile.values + i);
}
HWY_INLINE void store_at(AlphaTile& tile, int i, Pixels v) {
  hn::StoreU(hn::U8FromU32(v), as_bytes, tile.values + i);
}

HWY_INLINE Pixels alpha_of(Pixels v) { return hn::ShiftRight<24>(v); }

#if HWY_TARGET == HWY_SCALAR
/// Each channel times `factor` / 255, rounded.
HWY_INLINE Pixels scaled(Pixels v, Pixels factor) {
  const Pixels pair = all_pixels(0x00FF00FF);
  const auto product = [&](Pixels channels) {
    const Pixels t = (channels & pair) * factor + all_pixels(0x00800080);
    return hn::ShiftRight<8>(t + (hn::ShiftRight<8>(t) & pair)) & pair;
  };
  return product(v) | hn::ShiftLeft<8>(product(hn::ShiftRight<8>(v)));
}
#else
/// Each channel times `factor` / 255, rounded.
HWY_INLINE Pixels scaled(Pixels v, Pixels factor) {
  constexpr hn::Repartition<std::uint16_t, PixelTag> as_halves;
  const auto factors = hn::BitCast(as_halves, factor | hn::ShiftLeft<16>(factor));
  const auto halves = hn::BitCast(as_halves, v);
  const auto rounding = hn::Set(as_halves, 128);
  const auto by_255 = hn::Set(as_halves, 257);
  const auto even = hn::MulHigh((halves & hn::Set(as_halves, 0xFF)) * factors + rounding, by_255);
  const auto odd = hn::MulHigh(hn::ShiftRight<8>(halves) * factors + rounding, by_255);
  return hn::BitCast(as_pixels, even | hn::ShiftLeft<8>(odd));
}
#endif

HWY_INLINE Pixels over(Pixels source, Pixels backdrop) {
  return source + scaled(backdrop, alpha_of(hn::Not(source)));
}

struct Colors {
  Floats r, g, b;
};

HWY_INLINE Colors operator*(const Colors& c, Floats f) { return {c.r * f, c.g * f, c.b * f}; }
HWY_INLINE Colors operator+(const Colors& c, Floats f) { return {c.r + f, c.g + f, c.b + f}; }
HWY_INLINE Colors operator+(const Colors& c, const Colors& d) {
  return {c.r + d.r, c.g + d.g, c.b + d.b};
}

/// From 0 to 255.
HWY_INLINE Colors colors_of(Pixels v) {
  const Pixels byte = all_pixels(0xFF);
  return {to_floats(v & byte), to_floats(hn::ShiftRight<8>(v) & byte),
          to_floats(hn::ShiftRight<16>(v) & byte)};
}

/// From premultiplied values, which are kept in range so that sums of pixels cannot overflow.
HWY_INLINE Pixels packed(const Colors& c, Floats alpha) {
  const Floats zero = all(0);
  const Floats a = clamped(alpha, 0, 255);
  return to_whole(hn::Min(hn::Max(c.r, zero), a)) |
         hn::ShiftLeft<8>(to_whole(hn::Min(hn::Max(c.g, zero), a))) |
         hn::ShiftLeft<16>(to_whole(hn::Min(hn::Max(c.b, zero), a))) |
         hn::ShiftLeft<24>(to_whole(a));
}

// NOLINTEND(misc-definitions-in-headers)
