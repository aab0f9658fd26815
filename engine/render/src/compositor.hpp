#pragma once

#include <unordered_map>

#include "gnomon/render/target.hpp"

#include "compositor_plan.hpp"
#include "compositor_shadow.hpp"
#include "gpu_arrays.hpp"

namespace gnomon::detail {

/// Draws a DrawList over a target, blending premultiplied sRGB as it is. A layer keeps its surface,
/// shadow included, until something in it changes.
class Compositor {
 public:
  Compositor();

  void draw(const DrawList& list, Target target, bool gpu_transitions);
  /// Frees what belongs to items that are gone or have long been hidden.
  void sweep();

 private:
  using Steps = std::span<const CompositeStep>;

  struct LayerSurface {
    std::weak_ptr<const void> owner;
    gpu::RenderTexture pixels;
    std::optional<std::uint64_t> signature;
    std::uint64_t last_used = 0;
  };

  /// A framebuffer and the part of the target's plane that it shows.
  struct Surface {
    GLuint framebuffer = 0;
    Rect area;
    bool bottom_up = false;  ///< As OpenGL shows it. Layers are top down, like pictures.
  };

  void update_layers(Steps steps);
  void draw_layer(const CompositeStep& step, Steps inner, LayerSurface& layer);
  void draw_steps(Steps steps, const Surface& surface);
  void draw_marks(const DrawMarks& marks, const Surface& surface);
  void composite_layer(const CompositeStep& step, const Surface& surface);
  void use_program(unsigned variant, const Surface& surface);
  void draw_quads(std::size_t first, std::size_t count);

  GpuArrays arrays_;
  SourceTextures textures_;
  CompositePlan plan_;
  LayerShadow shadow_;
  std::unordered_map<std::uint64_t, LayerSurface> layers_;
  gpu::RenderTexture backdrop_;
  gpu::ProgramVariants programs_;
  gpu::StreamBuffer quads_;
  gpu::Object quad_attributes_ = gpu::make_vertex_array();
  gpu::Object mark_attributes_ = gpu::make_vertex_array();
  std::uint64_t draws_ = 0;
};

}  // namespace gnomon::detail
