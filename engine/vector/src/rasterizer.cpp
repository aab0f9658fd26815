#include "rasterizer.hpp"

#include <cstring>

namespace gnomon::detail {
namespace {

/// A larger shape is done in several upright slabs, which bounds the cells' memory to 4 MiB.
constexpr int max_slab_tiles = 8192;

/// The cells of one slab, with (0, 0) at its top left corner. Each column of tiles has one more at
/// its foot, for what edges at the very bottom put below themselves.
struct CellGrid {
  float* cells;
  std::uint8_t* touched;
  unsigned column_stride;  ///< In cells.
  float width;
  float height;

  void add(unsigned cell, float area) const {
    cells[cell] += area;
    touched[cell / tile_area] = 1;
  }

  /// The part of an edge within one column of pixels: `span` wide, from `top` down to `bottom`.
  /// `span_per_row` is `span` over that height.
  void add_column(int x, float span, float top, float bottom, float span_per_row) const {
    const int row = static_cast<int>(top);
    const float top_offset = top - static_cast<float>(row);
    const float bottom_offset = bottom - static_cast<float>(row);
    unsigned cell = static_cast<unsigned>(x) / tile_width * column_stride +
                    static_cast<unsigned>(x) % tile_width + row * tile_width;
    if (bottom_offset <= 1) {
      const float above = span * (top_offset + bottom_offset) / 2;
      add(cell, span - above);
      add(cell + tile_width, above);
      return;
    }
    const float first_span = (1 - top_offset) * span_per_row;
    const float first_below = first_span * (1 - top_offset) / 2;
    add(cell, first_below);
    float carried = first_span - first_below;
    float remaining = span - first_span;
    float rest = bottom_offset - 1;
    for (cell += tile_width; rest > 1; cell += tile_width) {
      add(cell, carried + span_per_row / 2);
      carried = span_per_row / 2;
      remaining -= span_per_row;
      rest -= 1;
    }
    const float last_above = remaining * rest / 2;
    add(cell, carried + remaining - last_above);
    add(cell + tile_width, last_above);
  }

  /// Both ends must be within the slab.
  void add_edge(Vec2 from, Vec2 to) const {
    const float run = to.x - from.x;
    if (std::abs(run) < 1e-9F) return;
    const float sign = std::copysign(1.0F, run);
    const Vec2 left = run > 0 ? from : to;
    const Vec2 right = run > 0 ? to : from;
    const float top = std::min(from.y, to.y);
    const float bottom = std::max(from.y, to.y);
    const float slope = (to.y - from.y) / run;
    const float span_per_row = run / std::max(bottom - top, 1e-9F);

    Vec2 at = left;
    for (int column = static_cast<int>(left.x); at.x < right.x; ++column) {
      const float x = std::min(static_cast<float>(column + 1), right.x);
      const float y = std::min(std::max(left.y + (x - left.x) * slope, top), bottom);
      add_column(column, (x - at.x) * sign, std::min(at.y, y), std::max(at.y, y), span_per_row);
      at = {x, y};
    }
  }

  bool holds(Vec2 p) const { return p.x >= 0 && p.x <= width && p.y >= 0 && p.y <= height; }

  /// What lies beside or below the slab covers nothing in it; what lies above acts from its top.
  void add_clipped_edge(Vec2 from, Vec2 to) const {
    if (holds(from) && holds(to)) return add_edge(from, to);
    const float from_x = std::clamp(from.x, 0.0F, width);
    const float to_x = std::clamp(to.x, 0.0F, width);
    if (from_x == to_x || (from.y >= height && to.y >= height)) return;

    // In doubles, since an end may be very far away.
    const double slope = (double{to.y} - from.y) / (double{to.x} - from.x);
    const auto point_at = [&](float x) {
      const double y = from.y + (double{x} - from.x) * slope;
      return Vec2(x, std::clamp<double>(y, 0, height));
    };
    const auto crossing = [&](float y) {
      const double x = from.x + (double{y} - from.y) / slope;
      return Vec2(std::clamp<double>(x, std::min(from_x, to_x), std::max(from_x, to_x)), y);
    };
    const Vec2 start = point_at(from_x);
    const Vec2 end = point_at(to_x);
    if (start.y == end.y) return add_edge(start, end);
    const Vec2 entry = start.y == 0 || start.y == height ? crossing(start.y) : start;
    const Vec2 exit = end.y == 0 || end.y == height ? crossing(end.y) : end;
    add_edge(start, entry);
    add_edge(entry, exit);
    add_edge(exit, end);
  }
};

}  // namespace

Coverage Rasterizer::rasterize(const Polygons& polygons, FillRule rule, TileRect clip,
                               const Kernels& kernels) {
  runs_.clear();
  tiles_.clear();
  const Rect bounds = bounds_of(polygons.points, {});
  const TileRect area = tiles_under(bounds) & clip;
  if (area.empty()) return {};

  const int column_tiles = area.rows() + 1;
  const int slab_columns = std::clamp(max_slab_tiles / column_tiles, 1, area.columns());
  if (const std::size_t needed = slab_columns * column_tiles; cells_.size() < needed) {
    cells_.resize(needed);
    touched_.resize(needed);
  }
  for (int left = area.left; left < area.right; left += slab_columns) {
    const TileRect slab{left, area.top, std::min(left + slab_columns, area.right), area.bottom};
    const Rect box = slab.pixels();
    const Vec2 origin = box.min();
    const CellGrid grid{reinterpret_cast<float*>(cells_.data()), touched_.data(),
                        static_cast<unsigned>(column_tiles * tile_area), box.width, box.height};
    polygons.for_each_edge(
        [&](Vec2 from, Vec2 to) { grid.add_clipped_edge(from - origin, to - origin); });
    sweep(slab, rule, kernels);
  }
  return {runs_, tiles_};
}

void Rasterizer::sweep(TileRect slab, FillRule rule, const Kernels& kernels) {
  const int rows = slab.rows();
  AlphaTile alpha;
  for (int column = 0; column < slab.columns(); ++column) {
    Tile<float>* const cells = &cells_[column * (rows + 1)];
    std::uint8_t* const touched = &touched_[column * (rows + 1)];
    const auto next_touched = [&](int row) {
      const void* found = std::memchr(touched + row, 1, rows - row);
      return found != nullptr ? static_cast<int>(static_cast<const std::uint8_t*>(found) - touched)
                              : rows;
    };
    alignas(64) float winding[tile_width] = {};
    for (int row = next_touched(0); row < rows;) {
      // Nothing changes from one touched tile to the next, so one tile stands for all between.
      const int end = touched[row] != 0 ? row + 1 : next_touched(row);
      touched[row] = 0;
      const Covered covered = kernels.accumulate(cells[row], winding, rule, alpha);
      if (covered != Covered::none) {
        runs_.push_back(
            {static_cast<std::int16_t>(slab.left + column),
             static_cast<std::int16_t>(slab.top + row), static_cast<std::int16_t>(slab.top + end),
             covered == Covered::all ? TileRun::solid : static_cast<std::uint32_t>(tiles_.size())});
        if (covered == Covered::some) tiles_.push_back(alpha);
      }
      row = end;
    }
    if (touched[rows] != 0) {
      std::fill_n(cells[rows].values, 2 * tile_width, 0.0F);
      touched[rows] = 0;
    }
  }
}

}  // namespace gnomon::detail
