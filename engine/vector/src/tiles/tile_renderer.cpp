#include "tile_renderer.hpp"

#include <cstring>

#include "gnomon/vector/internal/hash.hpp"

#include "geometry/stroker.hpp"
#include "memory.hpp"
#include "parallel.hpp"
#include "scratch.hpp"
#include "tile_painter.hpp"

namespace gnomon::detail {
namespace {

// Waking a thread takes tens of microseconds, so less work than this stays on the caller's.
constexpr std::size_t tiles_worth_threads = 4096;
constexpr std::size_t shape_extent_worth_threads = 1024;  // Columns and rows of tiles, summed.

/// No list has this key, so such a tile is always painted.
constexpr std::uint64_t unknown_tile = 1;

/// The blur works on whole 16×16 blocks.
TileRect in_whole_blocks(TileRect area) {
  return {area.left, area.top & ~1, area.right, (area.bottom + 1) & ~1};
}

/// Roughly how many pixels the edges cross within a picture of `size`, and at least one each.
std::size_t outline_length(const Polygons& polygons, Size size) {
  const Vec2 most{size.width, size.height};
  std::size_t length = polygons.points.size();
  polygons.for_each_edge([&](Vec2 from, Vec2 to) {
    length += static_cast<int>(std::min(most.x, std::abs(to.x - from.x)) +
                               std::min(most.y, std::abs(to.y - from.y)));
  });
  return length;
}

/// Each thread keeps one, for all canvases.
struct ShapeWorkshop {
  Polygons polygons;
  Stroker stroker;
  Rasterizer rasterizer;

  Coverage cover(const Shape& shape, TileRect clip, const Kernels& kernels, Budget& outlines,
                 Budget& dashes) {
    polygons.most_points = outlines.limit();
    if (shape.stroked) {
      stroker.outline(shape.path, shape.stroke, shape.transform, dashes, polygons);
    } else {
      flatten(shape.path, shape.transform, pixel_tolerance, polygons);
    }
    outlines.spend(outline_length(polygons, clip.pixel_size()));
    if (shape.antialias) return rasterizer.rasterize(polygons, shape.rule, clip, kernels);
    // An edge through pixels' centres must fall to one side of them.
    for (Vec2& point : polygons.points) point += 1.0F / 64;
    const Coverage coverage = rasterizer.rasterize(polygons, shape.rule, clip, kernels);
    rasterizer.threshold();
    return coverage;
  }
};

void store_tile(const PixelTile& tile, PixelView target, int x, int y, const Kernels& kernels) {
  const int width = std::min(tile_width, target.size.width - x);
  const int height = std::min(tile_height, target.size.height - y);
  if (width == tile_width && height == tile_height) {
    return kernels.store(tile, target.row(y) + x, target.stride);
  }
  for (int row = 0; row < height; ++row) {
    std::memcpy(static_cast<void*>(target.row(y + row) + x), tile.values + row * tile_width,
                width * sizeof(Pixel));
  }
}

}  // namespace

void TileRenderer::render(const DisplayList& list, PixelView target, const RasterOptions& options) {
  stats_ = {};
  if (list.size.empty()) return;
  kernels_ = best_kernels();
  threads_ = options.threads;
  outline_budget_.reset(limits_.outline_pixels, list.size.area());
  paint_budget_.reset(limits_.painted_pixels, 256 * list.size.area());
  surface_budget_.reset(limits_.surface_pixels, 64 * list.size.area());
  dash_budget_.reset(limits_.dashes);
  const TileRect area = tiles_under(list.viewport());
  TargetRecord& record = record_of(target, area.count(), options.target_is_unchanged);
  const std::uint64_t picture_key = list.key();
  if (record.picture_key == picture_key) return;

  coverage_.begin_picture(list.shape_count);
  grow(coverage_ids_, list.shape_count);
  grow(surfaces_, list.filters.size());
  shape_jobs_.clear();
  shape_jobs_.reserve(list.shapes.capacity());
  filter_jobs_.clear();
  filter_jobs_.reserve(list.filters.capacity());
  plan(list, 0, list.nodes.size(), area, area);
  coverage_.drop_unused();
  rasterize_shapes(list);

  const Picture picture{list, coverage_, coverage_ids_, surfaces_};
  for (const FilterJob& job : filter_jobs_) draw_filter(picture, job);
  binner_.bin(picture, 0, list.nodes.size(), area);
  paint(picture, area, target, record.tile_keys);
  record.picture_key = picture_key;
}

/// Coverage is cut to `clip`, not to `visible`, so that it outlasts the movements of a mask.
void TileRenderer::plan(const DisplayList& list, std::uint32_t begin, std::uint32_t end,
                        TileRect visible, TileRect clip) {
  for (std::uint32_t index = begin; index < end; index = list.nodes[index].end) {
    const Node& node = list.nodes[index];
    const TileRect tiles = tiles_under(node.bounds);
    if ((tiles & visible).empty()) continue;
    if (node.kind == Node::Kind::group) {
      const bool masks = list.groups[node.index].mask.has_value();
      plan(list, index + 1, node.end, masks ? tiles & visible : visible, clip);
    } else if (node.kind == Node::Kind::filter) {
      plan_filter(list, index, tiles & clip);
    } else {
      const std::uint64_t geometry = list.shapes[node.index].geometry_key;
      const auto found = coverage_.find(Hash().add(geometry).add((tiles & clip).packed()).value());
      coverage_ids_[node.index] = found.id;
      if (found.is_new) shape_jobs_.push_back({node.index, tiles & clip});
      ++(found.is_new ? stats_.shapes_rasterized : stats_.shapes_reused);
    }
  }
}

void TileRenderer::plan_filter(const DisplayList& list, std::uint32_t index, TileRect visible) {
  const Node& node = list.nodes[index];
  const Filter& filter = list.filters[node.index];
  const TileRect area = in_whole_blocks(visible);
  const Vec2 reach{blur_reach(filter.sigma.x), blur_reach(filter.sigma.y)};
  const Rect caster = area.pixels().translated(-filter.offset);
  Rect needed = intersection(Rect::from_corners(caster.min() - reach, caster.max() + reach),
                             filter.content_bounds);
  if (filter.keeps_content) {
    needed = united(needed, intersection(area.pixels(), filter.content_bounds));
  }
  const TileRect source = in_whole_blocks(tiles_under(needed));

  const Size larger{std::max(area.columns(), source.columns()),
                    std::max(area.rows(), source.rows())};
  surface_budget_.spend(larger.area() * tile_area);

  Surface& surface = surfaces_[node.index];
  const std::uint64_t key = Hash().add(node.key).add(area.packed()).value();
  if (surface.key == key) {
    ++stats_.surfaces_reused;
    return;
  }
  surface.key = 0;
  surface.area = area;
  plan(list, index + 1, node.end, source, source);
  filter_jobs_.push_back({index, source, key});
}

void TileRenderer::rasterize_shapes(const DisplayList& list) {
  std::size_t extent = 0;
  for (const ShapeJob& job : shape_jobs_) extent += job.clip.columns() + job.clip.rows();
  in_parallel(static_cast<int>(shape_jobs_.size()),
              extent >= shape_extent_worth_threads ? threads_ : 1, [&](int index) {
                Scratch<ShapeWorkshop> workshop;
                const ShapeJob& job = shape_jobs_[index];
                coverage_.store(coverage_ids_[job.shape],
                                workshop->cover(list.shapes[job.shape], job.clip, kernels_,
                                                outline_budget_, dash_budget_));
              });
}

void TileRenderer::draw_filter(const Picture& picture, const FilterJob& job) {
  const Node& node = picture.list.nodes[job.node];
  const Filter& filter = picture.list.filters[node.index];
  Surface& surface = surfaces_[node.index];
  const Size content_size = job.source.pixel_size();
  surface.reduction = blur_reduction(filter.sigma);
  surface.shows_content = filter.keeps_content && !job.source.empty();
  const Size size = blurred_size(surface.area.pixel_size(), surface.reduction);
  const std::size_t length = size.area() + tile_width;  // `enlarge` reads past the end.
  ++stats_.surfaces_drawn;
  if (surface.blurred.capacity() < length || surface.content.capacity() < content_size.area()) {
    ++stats_.surfaces_allocated;
  }
  grow(surface.blurred, length);
  const Plane result{surface.blurred.data(), size};
  if (job.source.empty()) {
    std::fill_n(result.pixels, size.area(), 0);
    surface.key = job.key;
    return;
  }

  if (surface.content_area.packed() != job.source.packed()) {
    grow(surface.content, content_size.area());
    surface.content_keys.assign(job.source.count(), unknown_tile);
    surface.content_area = job.source;
  }
  const Plane content{surface.content.data(), content_size};
  binner_.bin(picture, job.node + 1, node.end, job.source);
  paint(picture, job.source,
        {reinterpret_cast<Rgba8*>(content.pixels), content.size, content.size.width},
        surface.content_keys);
  const Vec2 corner = job.source.pixels().min() - surface.area.pixels().min();
  blur_.apply_reduced(content, corner + filter.offset, filter.sigma,
                      filter.shadow_color.has_value(), surface.reduction, result, kernels_,
                      threads_);
  if (filter.shadow_color) kernels_.cast_shadow(result, *filter.shadow_color);
  surface.key = job.key;
}

TileRenderer::TargetRecord& TileRenderer::record_of(PixelView target, std::size_t tile_count,
                                                    bool unchanged) {
  // Without a record of its own, the target takes over the oldest.
  const auto record = std::find_if(targets_.begin(), targets_.end() - 1,
                                   [&](const auto& old) { return old.target.data == target.data; });
  std::rotate(targets_.begin(), record, record + 1);
  auto& [old, picture_key, keys] = targets_.front();
  if (!unchanged || old.data != target.data || old.size != target.size ||
      old.stride != target.stride) {
    picture_key = 0;
    keys.assign(tile_count, unknown_tile);
  }
  old = target;
  return targets_.front();
}

/// `tile_keys` name what the target holds, and are brought up to date.
void TileRenderer::paint(const Picture& picture, TileRect area, PixelView target,
                         std::span<std::uint64_t> tile_keys) {
  const std::span<const TileList> lists = binner_.lists();
  grow(changed_tiles_, lists.size());
  std::uint32_t* const indices = changed_tiles_.data();
  std::size_t changed = 0;
  for (std::uint32_t i = 0; i < lists.size();
       ++i) {  // Without a branch, which could not be predicted.
    indices[changed] = i;
    changed += std::exchange(tile_keys[i], lists[i].key) != lists[i].key ? 1 : 0;
  }
  stats_.tiles_painted += static_cast<int>(changed);

  constexpr std::size_t batch = 128;
  const auto columns = static_cast<std::uint32_t>(area.columns());
  in_parallel(static_cast<int>((changed + batch - 1) / batch),
              changed >= tiles_worth_threads ? threads_ : 1, [&](int job) {
                PixelTile tile;
                for (const std::uint32_t index :
                     std::span(indices + job * batch, std::min(batch, changed - job * batch))) {
                  const auto row = static_cast<int>(index / columns);
                  const auto column = static_cast<int>(index % columns);
                  const TilePainter painter{picture, binner_.commands(), kernels_,
                                            area.left + column, area.top + row};
                  painter.paint(lists[index].first, tile);
                  store_tile(tile, target, column * tile_width, row * tile_height, kernels_);
                }
              });
}

RasterStats TileRenderer::stats() const {
  RasterStats stats = stats_;
  stats.memory_bytes = coverage_.memory() + blur_.memory() + binner_.memory() +
                       bytes_held(coverage_ids_, shape_jobs_, filter_jobs_, changed_tiles_);
  for (const Surface& surface : surfaces_) {
    stats.memory_bytes += bytes_held(surface.blurred, surface.content, surface.content_keys);
  }
  for (const TargetRecord& record : targets_) stats.memory_bytes += bytes_held(record.tile_keys);
  return stats;
}

}  // namespace gnomon::detail
