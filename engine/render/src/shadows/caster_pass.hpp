#pragma once

#include <vector>

#include "programs.hpp"
#include "scene/draw_queue.hpp"
#include "shadows/shadow_atlas.hpp"
#include "shadows/shadow_view.hpp"

namespace gnomon::detail {

/// Draws casters into chosen cells of shadow maps.
///
/// Only those cells are cleared. What spills into other cells does no harm: it is either there
/// already, or will be cleared before it is used.
class CasterPass {
 public:
  CasterPass();

  /// `from_scratch` says that the map has no cell worth keeping, and `tints` that the atlas
  /// has them.
  void plan(const Drawables& drawables, const ShadowView& view, AtlasPlace place,
            const CellMask& cells, bool from_scratch, bool tints);
  /// Carries out and forgets the plans.
  void draw(const ShadowAtlas& atlas, Programs& programs);
  /// Forgets the plans, and frees its texture.
  void release();

 private:
  struct Plan {
    ShadowView view;
    AtlasPlace place;
    CellRect region;
    DrawQueue::Range casters;
    DrawQueue::Range translucent;  // In all of the region.
    std::size_t first_vertex;      // Of the rectangles to clear. None: clear the whole map.
    std::size_t vertex_count;
  };

  void add_clearing_rectangles(const ShadowView& view, const CellMask& cells);
  void forget_plans();
  void draw_in_atlas(const Plan& plan, const ShadowAtlas& atlas, Programs& programs);
  void draw_tints(const Plan& plan, const ShadowAtlas& atlas, Programs& programs);
  void draw_plan(const Plan& plan, const gpu::Surface& surface, glm::ivec4 region,
                 Programs& programs);

  std::vector<Plan> plans_;
  std::vector<std::uint32_t> casters_;
  std::vector<std::uint32_t> translucent_;
  DrawQueue queue_;
  std::vector<Vec2> clear_vertices_;
  gpu::StreamBuffer clear_buffer_{"shadow clearing"};
  gpu::VertexArray clear_vertex_array_;
  gpu::Texture scratch_;  // For the maps that do not lie at a page's corner.
  gpu::Framebuffer scratch_framebuffer_;
  gpu::RenderTarget tint_scratch_;
};

}  // namespace gnomon::detail
