#pragma once

#include <vector>

#include "drawing/draw_queue.hpp"
#include "programs.hpp"
#include "shadows/shadow_atlas.hpp"
#include "shadows/shadow_view.hpp"

namespace gnomon::detail {

/// Draws casters into chosen cells of shadow maps.
///
/// Only those cells are cleared. What spills into other cells does no harm: it is either there
/// already, or will be cleared before it is used.
///
/// Sixteen bits of perspective depth would be spent within reach of a lamp, and casters that wrote
/// linear depth would lose the early depth test. So a lamp's casters are drawn into floats, and
/// then its cells are made linear on their way to the atlas.
class CasterPass {
 public:
  CasterPass();

  /// `from_scratch` says that the map has no cell worth keeping, and `tints` that the atlas
  /// has them.
  void plan(const Drawables& drawables, const ShadowView& view, AtlasPlace place,
            const CellMask& cells, bool from_scratch, bool tints);
  /// Carries out and forgets the plans.
  void draw(const ShadowAtlas& atlas, Programs& programs);
  /// Forgets the plans, and frees its textures.
  void release();

 private:
  struct Plan {
    ShadowView view;
    AtlasPlace place;
    CellRect region;
    DrawQueue::Range casters;
    DrawQueue::Range translucent;  // In all of the region.
    std::size_t first_vertex;      // Of the cells' rectangles. None: clear the whole map.
    std::size_t vertex_count;
  };

  /// A depth texture that grows to the largest map.
  struct Scratch {
    void ensure(gpu::Format format, int side);

    gpu::Texture texture;
    gpu::Framebuffer framebuffer;
  };

  void add_rectangles(const ShadowView& view, const CellMask& cells);
  void forget_plans();
  void draw_rectangles(const Plan& plan) const;
  void draw_cascade(const Plan& plan, const ShadowAtlas& atlas, Programs& programs);
  void draw_cascade_into(const Plan& plan, const gpu::Surface& surface, Programs& programs);
  void draw_lamp_map(const Plan& plan, const ShadowAtlas& atlas, Programs& programs);
  void draw_tints(const Plan& plan, const ShadowAtlas& atlas, Programs& programs);

  std::vector<Plan> plans_;
  std::vector<std::uint32_t> casters_;
  std::vector<std::uint32_t> translucent_;
  DrawQueue queue_;
  std::vector<Vec2> cell_vertices_;
  gpu::StreamBuffer cell_buffer_{"shadow cells"};
  gpu::VertexArray cell_vertex_array_;
  Scratch cascade_scratch_;  // For the maps that do not lie at a page's corner.
  Scratch lamp_scratch_;
  gpu::RenderTarget tint_scratch_;
};

}  // namespace gnomon::detail
