// From edges to coverage; rasterizer.hpp has the method. A part of kernels.cpp.
// NOLINTBEGIN(misc-definitions-in-headers)

/// Each lane takes the part of the edge within one column of pixels, and all go down the rows
/// together.
HWY_INLINE void add_edge(const CellGrid& grid, const Edge& edge) {
  // A level part is given this much height, so that it needs no case of its own.
  constexpr float least_height = 1.0F / 512;
  const float left = std::min(edge.from.x, edge.to.x);
  const float right = std::max(edge.from.x, edge.to.x);
  const float top = std::min(edge.from.y, edge.to.y);
  const float bottom = std::max(edge.from.y, edge.to.y);
  const float slope = (edge.to.y - edge.from.y) / (edge.to.x - edge.from.x);
  const Floats sign = all(std::copysign(1.0F, edge.to.x - edge.from.x));

  for (int x = static_cast<int>(left) / lanes * lanes; static_cast<float>(x) < right; x += lanes) {
    const Floats columns = hn::Iota(as_floats, 0) + all(static_cast<float>(x));
    const Floats x0 = clamped(columns, left, right);
    const Floats x1 = clamped(columns + all(1), left, right);
    const Floats y0 = hn::MulAdd(x0 - all(edge.from.x), all(slope), all(edge.from.y));
    const Floats y1 = hn::MulAdd(x1 - all(edge.from.x), all(slope), all(edge.from.y));

    // The rows are found without waiting for the vectors.
    const float entry = edge.from.y + (std::max(static_cast<float>(x), left) - edge.from.x) * slope;
    const float exit =
        edge.from.y + (std::min(static_cast<float>(x + lanes), right) - edge.from.x) * slope;
    const float highest = std::max(std::min(entry, exit), top);
    const float lowest = std::max(std::min(std::max(entry, exit), bottom), highest);
    const int first_row = static_cast<int>(highest);
    const int last_row = static_cast<int>(lowest + 2 * least_height);

    const Floats origin = all(static_cast<float>(first_row));
    Floats upper = clamped(hn::Min(y0, y1), highest, lowest) - origin;
    Floats lower =
        hn::Max(clamped(hn::Max(y0, y1), highest, lowest) - origin, upper + all(least_height));
    const Floats width_per_row = (x1 - x0) * sign / (lower - upper);

    const std::size_t first_tile = static_cast<std::size_t>(x / tile_width) * grid.column_tiles;
    float* cell = grid.cells + first_tile * tile_area + first_row * tile_width + x % tile_width;
    Floats carried = all(0);  // What the row above left for this one.
    for (int row = first_row; row <= last_row; ++row, cell += tile_width) {
      const Floats enters = clamped(upper, 0, 1);
      const Floats leaves = clamped(lower, 0, 1);
      const Floats width = (leaves - enters) * width_per_row;
      const Floats above = width * (enters + leaves) * all(0.5F);
      hn::Store(hn::Load(as_floats, cell) + carried + (width - above), as_floats, cell);
      grid.touched[first_tile + static_cast<unsigned>(row) / tile_height] = 1;
      carried = above;
      upper -= all(1);
      lower -= all(1);
    }
    hn::Store(hn::Load(as_floats, cell) + carried, as_floats, cell);
    grid.touched[first_tile + static_cast<unsigned>(last_row + 1) / tile_height] = 1;
  }
}

void add_edges(CellGrid grid, std::span<const Edge> edges) {
  for (const Edge edge : edges) add_edge(grid, edge);
}

template <FillRule Rule>
HWY_INLINE Covered accumulate_by(Tile<float>& cells, float* winding, AlphaTile& coverage) {
  Pixels any = all_pixels(0);
  Pixels every = all_pixels(255);
  for (int x = 0; x < tile_width; x += lanes) {
    Floats sum = hn::Load(as_floats, winding + x);
    for (int y = 0; y < tile_height; ++y) {
      const int i = y * tile_width + x;
      sum += hn::Load(as_floats, cells.values + i);
      hn::Store(all(0), as_floats, cells.values + i);
      const Floats area = Rule == FillRule::non_zero
                              ? hn::Abs(sum)
                              : hn::Abs(sum - all(2) * hn::Round(sum * all(0.5F)));
      const Pixels alpha = to_whole(hn::Min(area, all(1)) * all(255));
      any = any | alpha;
      every = every & alpha;
      store_at(coverage, i, alpha);
    }
    hn::Store(sum, as_floats, winding + x);
  }
  if (hn::AllTrue(as_pixels, any == all_pixels(0))) return Covered::none;
  return hn::AllTrue(as_pixels, every == all_pixels(255)) ? Covered::all : Covered::some;
}

Covered accumulate(Tile<float>& cells, float* winding, FillRule rule, AlphaTile& coverage) {
  return rule == FillRule::non_zero ? accumulate_by<FillRule::non_zero>(cells, winding, coverage)
                                    : accumulate_by<FillRule::even_odd>(cells, winding, coverage);
}

// NOLINTEND(misc-definitions-in-headers)
