#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "gnomon/core/geometry2d.hpp"
#include "gnomon/core/size.hpp"

namespace gnomon::detail {

// Everything is drawn in tiles on one grid. A row of a tile fills the widest SIMD register, and a
// tile's layers stay in the first-level cache.
inline constexpr int tile_width = 16;
inline constexpr int tile_height = 8;
inline constexpr int tile_area = tile_width * tile_height;

template <class Value>
struct alignas(64) Tile {
  Value values[tile_area];
};

/// A premultiplied `Rgba8` as a little-endian word: red in the lowest byte, alpha in the highest.
using Pixel = std::uint32_t;
using PixelTile = Tile<Pixel>;
using AlphaTile = Tile<std::uint8_t>;

/// A rectangle of tiles. The right and bottom edges are outside.
struct TileRect {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  int columns() const { return right - left; }
  int rows() const { return bottom - top; }
  bool empty() const { return right <= left || bottom <= top; }
  std::size_t count() const { return Size{columns(), rows()}.area(); }
  Size pixel_size() const { return {columns() * tile_width, rows() * tile_height}; }
  Rect pixels() const {
    return Rect::from_corners({left * tile_width, top * tile_height},
                              {right * tile_width, bottom * tile_height});
  }
  std::uint64_t packed() const {
    const auto part = [](int value) { return std::uint64_t{static_cast<std::uint16_t>(value)}; };
    return part(left) | part(top) << 16U | part(right) << 32U | part(bottom) << 48U;
  }

  friend TileRect operator&(const TileRect& a, const TileRect& b) {
    return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right),
            std::min(a.bottom, b.bottom)};
  }
};

/// The tiles that `rect` touches, as far as their numbers fit in 16 bits.
inline TileRect tiles_under(const Rect& rect) {
  if (rect.empty()) return {};
  constexpr float farthest = 32000;
  const auto below = [&](float tiles) {
    const float kept = tiles > -farthest ? std::min(tiles, farthest) : -farthest;
    const int whole = static_cast<int>(kept);
    return whole - static_cast<int>(kept < static_cast<float>(whole));
  };
  return {below(rect.x / tile_width), below(rect.y / tile_height),
          -below(-rect.right() / tile_width), -below(-rect.bottom() / tile_height)};
}

}  // namespace gnomon::detail
