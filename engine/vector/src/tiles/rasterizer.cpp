#include "rasterizer.hpp"

#include <cstring>
#include <utility>

namespace gnomon::detail {
namespace {

/// A larger shape is done in several upright slabs, which bounds the cells' memory to 4 MiB.
constexpr int max_slab_tiles = 8192;

/// Cuts edges to a slab, whose top left corner is (0, 0), and hands them on in batches.
struct EdgeClipper {
  const Kernels& kernels;
  CellGrid grid;
  float width;
  float height;
  std::span<Edge> batch;
  std::size_t count = 0;

  void flush() { kernels.add_edges(grid, batch.first(std::exchange(count, 0))); }

  void add_edge(Vec2 from, Vec2 to) {
    batch[count] = {from, to};
    count += std::abs(to.x - from.x) > 1e-9F ? 1 : 0;  // An upright edge has no area below it.
    if (count == batch.size()) flush();
  }

  bool holds(Vec2 p) const { return p.x >= 0 && p.x <= width && p.y >= 0 && p.y <= height; }

  /// What lies beside or below the slab covers nothing in it; what lies above acts from its top.
  void add_clipped_edge(Vec2 from, Vec2 to) {
    if (holds(from) && holds(to)) return add_edge(from, to);
    add_crossing_edge(from, to);
  }

  void add_crossing_edge(Vec2 from, Vec2 to) {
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
  const Rect bounds = bounds_of(polygons.points);
  const TileRect area = tiles_under(bounds) & clip;
  if (area.empty()) return {};

  const int column_tiles = area.rows() + 1;
  const int slab_columns = std::clamp(max_slab_tiles / column_tiles, 1, area.columns());
  if (const std::size_t needed = slab_columns * column_tiles; cells_.size() < needed) {
    allocate_cells(std::max<std::size_t>(needed, max_slab_tiles));
  }
  for (int left = area.left; left < area.right; left += slab_columns) {
    const TileRect slab{left, area.top, std::min(left + slab_columns, area.right), area.bottom};
    const Rect box = slab.pixels();
    const Vec2 origin = box.min();
    std::array<Edge, 64> batch;
    EdgeClipper clipper{kernels,
                        {reinterpret_cast<float*>(cells_.data()), touched_.data(), column_tiles},
                        box.width,
                        box.height,
                        batch};
    polygons.for_each_edge(
        [&](Vec2 from, Vec2 to) { clipper.add_clipped_edge(from - origin, to - origin); });
    clipper.flush();
    sweep(slab, rule, kernels);
  }
  return {runs_, tiles_};
}

/// `calloc` leaves pages untouched until an edge reaches them. Filling them all with zeros took
/// longer than the first frame of most animations.
void Rasterizer::allocate_cells(std::size_t count) {
  constexpr std::size_t tile_bytes = sizeof(Tile<float>);
  void* memory = std::calloc(count + 1, tile_bytes);
  if (memory == nullptr) throw std::bad_alloc();
  cell_memory_.reset(memory);
  std::size_t space = (count + 1) * tile_bytes;
  std::align(alignof(Tile<float>), count * tile_bytes, memory, space);
  touched_.resize(count);
  cells_ = {static_cast<Tile<float>*>(memory), count};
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
      std::fill_n(cells[rows].values, tile_area, 0.0F);
      touched[rows] = 0;
    }
  }
}

}  // namespace gnomon::detail
