#pragma once

#include <array>

#include "gnomon/core/drop_shadow.hpp"
#include "gnomon/core/geometry2d.hpp"
#include "gnomon/gpu/framebuffer.hpp"
#include "gnomon/gpu/program.hpp"

namespace gnomon::detail {

/// Remakes `surface` unless it holds `size` without being far larger.
void ensure_room(gpu::RenderTarget& surface, Size size, gpu::Format format);

/// The layer shadow on the GPU. A wide blur runs on a shrunken copy, so that its cost does not grow
/// with its radius.
class LayerShadow {
 public:
  LayerShadow();

  /// Draws the shadow of `layer` under its own pixels. `content`, in whole pixels of `layer`, is
  /// where those are, and all else in it is clear.
  void cast(const gpu::RenderTarget& layer, const Rect& content, const DropShadow& shadow);

  void for_each_program(const std::function<void(gpu::ProgramVariants&, std::uint64_t)>& visit);

 private:
  void read_from(const gpu::Program& program, const gpu::Texture& source, Size used, Vec2 offset,
                 float scale) const;

  gpu::ProgramVariants programs_;
  std::array<gpu::RenderTarget, 2> scratch_;
  gpu::Sampler clear_border_{
      {gpu::Wrap::clear_border, gpu::Wrap::clear_border, true, true, std::nullopt}};
};

}  // namespace gnomon::detail
