#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace gnomon::detail {

/// Cells of a shadow map. Both ends are included.
struct CellRect {
  int left = 0;
  int bottom = 0;
  int right = -1;
  int top = -1;

  bool empty() const { return left > right || bottom > top; }
};

/// A set of the 64×64 cells that every shadow map is divided into. Maps are kept and redrawn cell
/// by cell, so a moving object costs what it covers and not the whole map.
class CellMask {
 public:
  static constexpr int side = 64;
  static constexpr CellRect whole{0, 0, side - 1, side - 1};

  CellMask() = default;
  explicit CellMask(const CellRect& rect) { add(rect); }

  std::uint64_t row(int y) const { return rows_[y]; }
  bool empty() const {
    return std::ranges::all_of(rows_, [](std::uint64_t row) { return row == 0; });
  }

  bool touches(const CellRect& rect) const {
    if (rect.empty()) return false;
    const std::uint64_t columns = columns_of(rect);
    for (int y = rect.bottom; y <= rect.top; ++y) {
      if ((rows_[y] & columns) != 0) return true;
    }
    return false;
  }

  void add(const CellRect& rect) {
    if (rect.empty()) return;
    for (int y = rect.bottom; y <= rect.top; ++y) rows_[y] |= columns_of(rect);
  }
  void remove(const CellRect& rect) {
    if (rect.empty()) return;
    for (int y = rect.bottom; y <= rect.top; ++y) rows_[y] &= ~columns_of(rect);
  }
  void add(const CellMask& other) {
    for (int y = 0; y < side; ++y) rows_[y] |= other.rows_[y];
  }
  void remove(const CellMask& other) {
    for (int y = 0; y < side; ++y) rows_[y] &= ~other.rows_[y];
  }

  CellRect bounds() const {
    CellRect rect{.bottom = side};
    std::uint64_t columns = 0;
    for (int y = 0; y < side; ++y) {
      if (rows_[y] == 0) continue;
      columns |= rows_[y];
      rect.bottom = std::min(rect.bottom, y);
      rect.top = y;
    }
    rect.left = std::countr_zero(columns);
    rect.right = side - 1 - std::countl_zero(columns);
    return rect;
  }

 private:
  static std::uint64_t columns_of(const CellRect& rect) {
    return (~std::uint64_t{0} << rect.left) & (~std::uint64_t{0} >> (side - 1 - rect.right));
  }

  std::array<std::uint64_t, side> rows_{};
};

}  // namespace gnomon::detail
