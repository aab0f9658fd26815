#pragma once

#include "gnomon/gpu/framebuffer.hpp"
#include "gnomon/render/pick.hpp"

#include "camera_view.hpp"
#include "draw_queue.hpp"
#include "layer_filter.hpp"

namespace gnomon::detail {

/// Draws the few pixels around a point with numbers in place of colours, through the same shaders
/// as the picture, so that skins, cut-outs and transitions are picked as they are seen.
class Picker {
 public:
  /// `pixel` counts from the view's top left. The frame's uniforms must be bound.
  std::optional<Pick> pick(const Drawables& drawables, const LayerFilter& layers,
                           const CameraView& view, Vec2 pixel, float radius);

 private:
  /// A square of the view's pixels, counted from its bottom left.
  struct Patch {
    glm::ivec2 corner;
    int side;
  };
  /// As surface/marker.frag.glsl writes it.
  struct Texel {
    std::uint32_t number;  ///< 1 more than the place among the candidates; 0 for nothing.
    std::uint32_t item;
    float depth;
    std::uint32_t unused;
  };

  void find_candidates(const Drawables& drawables, const LayerFilter& layers,
                       const CameraView& view, Patch patch);
  std::vector<Texel> draw(const Drawables& drawables, const CameraView& view, Patch patch);

  std::vector<std::uint32_t> candidates_;
  DrawQueue queue_;
  gpu::Texture texels_;
  gpu::Texture depth_;
  gpu::Framebuffer framebuffer_;
  gpu::ProgramVariants programs_ =
      make_variants("surface/surface.vert.glsl", "surface/marker.frag.glsl");
};

}  // namespace gnomon::detail
