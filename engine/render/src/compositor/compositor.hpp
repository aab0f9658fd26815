#pragma once

#include <unordered_map>

#include "gnomon/render/target.hpp"

#include "compositor/layer_shadow.hpp"
#include "compositor/plan.hpp"
#include "resources/gpu_arrays.hpp"

namespace gnomon::detail {

/// Draws a DrawList over a target, blending premultiplied sRGB as it is. A layer keeps its surface,
/// shadow included, until something in it changes.
class Compositor {
 public:
  explicit Compositor(GpuArrays& arrays);

  void draw(const DrawList& list, Target target, bool gpu_transitions);
  /// Frees what belongs to items that are gone or have long been hidden.
  void sweep();

  void for_each_program(const std::function<void(gpu::ProgramVariants&, std::uint64_t)>& visit);

 private:
  using Steps = std::span<const CompositeStep>;

  struct LayerSurface {
    std::weak_ptr<const void> owner;
    gpu::RenderTarget pixels;
    std::optional<std::uint64_t> signature;
    std::uint64_t last_used = 0;
  };

  /// A framebuffer and the part of the target's plane that it shows.
  struct Surface {
    gpu::Surface pixels;
    Rect area;
    bool bottom_up = false;  ///< As OpenGL shows it. Layers are top down, like pictures.
  };

  void update_layers(Steps steps);
  void draw_layer(const CompositeStep& step, Steps inner, LayerSurface& layer);
  void draw_steps(Steps steps, const Surface& surface);
  void draw_marks(const DrawMarks& marks, const Surface& surface);
  void composite_layer(const CompositeStep& step, const Surface& surface);
  const gpu::Program& use_program(unsigned variant, const Surface& surface);
  void draw_quads(std::size_t first, std::size_t count, gpu::Blend blend = gpu::Blend::over);

  GpuArrays& arrays_;
  SourceTextures textures_;
  CompositePlan plan_;
  LayerShadow shadow_;
  std::unordered_map<std::uint64_t, LayerSurface> layers_;
  gpu::RenderTarget backdrop_;
  gpu::ProgramVariants programs_;
  gpu::StreamBuffer quads_{"overlay quads"};
  gpu::VertexArray quad_attributes_;
  gpu::VertexArray mark_attributes_;
  std::uint64_t draws_ = 0;
};

}  // namespace gnomon::detail
