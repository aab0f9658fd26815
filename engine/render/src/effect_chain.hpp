#pragma once

#include "gnomon/gpu/framebuffer.hpp"
#include "gnomon/render/target.hpp"

#include "looks.hpp"

namespace gnomon::detail {

/// Runs the settings' custom effects, each on the picture that the one before made.
class EffectChain {
 public:
  /// Compiles what is new, so it may throw.
  void prepare(std::span<const Shading> effects, Looks& looks, const ShaderInputs& inputs);
  bool empty() const { return effects_.empty(); }

  /// Where to draw the picture that the first effect reads.
  Target input(Size size);
  /// The depth must be bound, and with feature::normal_target the G-buffer.
  void run(Features features, Target target);

 private:
  std::vector<GpuShading> effects_;
  ShaderInputs inputs_;
  std::array<gpu::RenderTexture, 2> pictures_;
  gpu::ProgramVariants host_ = make_variants("common/screen.vert.glsl", "custom/effect.frag.glsl");
  gpu::Object no_vertices_ = gpu::make_vertex_array();
};

}  // namespace gnomon::detail
