#pragma once

#include <vector>

#include "draw_queue.hpp"
#include "shadow_atlas.hpp"
#include "shadow_view.hpp"

namespace gnomon::detail {

/// Draws casters into chosen cells of shadow maps.
///
/// Only those cells are cleared. What spills into other cells does no harm: it is either there
/// already, or will be cleared before it is used.
class ShadowPainter {
 public:
  ShadowPainter();

  /// `from_scratch` says that the map has no cell worth keeping.
  void plan(const Drawables& drawables, const ShadowView& view, AtlasPlace place,
            const CellMask& cells, bool from_scratch);
  /// Carries out and forgets the plans.
  void paint(const ShadowAtlas& atlas);
  /// Forgets the plans, and frees its texture.
  void release();

 private:
  struct Plan {
    ShadowView view;
    AtlasPlace place;
    CellRect region;
    DrawQueue::Range casters;
    std::size_t first_vertex;  // Of the rectangles to clear. None: clear the whole map.
    std::size_t vertex_count;
  };

  void add_clearing_rectangles(const ShadowView& view, const CellMask& cells);
  void forget_plans();
  void paint(const Plan& plan, const ShadowAtlas& atlas);
  void draw_plan(const Plan& plan, const gpu::Framebuffer& framebuffer, glm::ivec4 region);

  std::vector<Plan> plans_;
  std::vector<std::uint32_t> casters_;
  DrawQueue queue_;
  gpu::ProgramVariants caster_programs_ =
      make_variants("surface/surface.vert.glsl", "shadow/caster.frag.glsl");

  std::vector<Vec2> clear_vertices_;
  gpu::StreamBuffer clear_buffer_;
  gpu::Object clear_vertex_array_ = gpu::make_vertex_array();
  gpu::ProgramVariants clear_program_{{"shadow/clear.vert.glsl", "shadow/clear.frag.glsl"}};

  gpu::Texture easel_;
  gpu::Framebuffer easel_framebuffer_;
};

}  // namespace gnomon::detail
