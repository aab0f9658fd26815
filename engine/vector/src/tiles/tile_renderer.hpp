#pragma once

#include <array>

#include "binner.hpp"
#include "filters/blur.hpp"

namespace gnomon::detail {

/// Turns display lists into pixels, doing only the work that the last one did not:
///
/// 1. Plan: find each visible shape's coverage and each filter's surface among those kept.
/// 2. Rasterize the shapes that were not found.
/// 3. Draw the filters that were not found, innermost first.
/// 4. Bin the nodes, and paint each tile whose commands differ from what the target holds.
class TileRenderer {
 public:
  void render(const DisplayList& list, PixelView target, const RasterOptions& options);

  void set_limits(const RasterLimits& limits) { limits_ = limits; }
  RasterLimits spent() const {
    return {outline_budget_.spent(), paint_budget_.spent(), surface_budget_.spent(),
            dash_budget_.spent()};
  }
  RasterStats stats() const;

 private:
  struct ShapeJob {
    std::uint32_t shape = 0;
    TileRect clip;
  };
  struct FilterJob {
    std::uint32_t node = 0;
    TileRect source;  ///< The part of the content that reaches the surface.
    std::uint64_t key = 0;
  };
  /// What was last painted into a target.
  struct TargetRecord {
    PixelView target;
    std::uint64_t picture_key = 0;
    std::vector<std::uint64_t> tile_keys;
  };

  void plan(const DisplayList& list, std::uint32_t begin, std::uint32_t end, TileRect visible,
            TileRect clip);
  void plan_filter(const DisplayList& list, std::uint32_t index, TileRect visible);
  void rasterize_shapes(const DisplayList& list);
  void draw_filter(const Picture& picture, const FilterJob& job);
  TargetRecord& record_of(PixelView target, std::size_t tile_count, bool unchanged);
  void paint(const Picture& picture, TileRect area, PixelView target,
             std::span<std::uint64_t> tile_keys);

  Kernels kernels_ = best_kernels();  ///< Already here, since the first call is slow.
  int threads_ = 1;
  RasterLimits limits_;
  Budget outline_budget_{"pixels of outlines", "raster.outline_pixels"};
  Budget paint_budget_{"painted pixels", "raster.painted_pixels"};
  Budget surface_budget_{"pixels in the surfaces of blurs and shadows", "raster.surface_pixels"};
  Budget dash_budget_{"dashes", "raster.dashes"};
  RasterStats stats_;

  CoverageCache coverage_;
  std::vector<CoverageCache::Id> coverage_ids_;
  std::vector<ShapeJob> shape_jobs_;
  std::vector<Surface> surfaces_;
  std::vector<FilterJob> filter_jobs_;
  std::vector<std::uint32_t> changed_tiles_;
  Blur blur_;
  Binner binner_{paint_budget_};
  std::array<TargetRecord, 3> targets_;  ///< The latest first; enough for triple buffering.
};

}  // namespace gnomon::detail
