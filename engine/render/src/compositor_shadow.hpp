#pragma once

#include <array>

#include "gnomon/core/drop_shadow.hpp"
#include "gnomon/core/geometry2d.hpp"
#include "gnomon/gpu/framebuffer.hpp"
#include "gnomon/gpu/program.hpp"

namespace gnomon::detail {

/// Remakes `surface` unless it holds `size` without being far larger.
void ensure_room(gpu::RenderTexture& surface, Size size, GLenum format);

/// The layer shadow on the GPU. A wide blur runs on a shrunken copy, so that its cost does not grow
/// with its radius.
class LayerShadow {
 public:
  LayerShadow();

  /// Draws the shadow of `layer` under its own pixels. `content`, in whole pixels of `layer`, is
  /// where those are, and all else in it is clear. Leaves blending on and its function changed.
  void cast(const gpu::RenderTexture& layer, const Rect& content, const DropShadow& shadow);

 private:
  void read_from(const gpu::Texture& source, Size used, Vec2 offset, float scale) const;

  gpu::ProgramVariants programs_;
  std::array<gpu::RenderTexture, 2> scratch_;
  gpu::Object clear_border_ = gpu::make_sampler();
  gpu::Object no_vertices_ = gpu::make_vertex_array();
};

}  // namespace gnomon::detail
