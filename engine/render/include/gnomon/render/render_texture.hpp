#pragma once

#include <memory>

#include "gnomon/core/detail/pointers.hpp"
#include "gnomon/core/pixel_source.hpp"

namespace gnomon {

namespace detail {
class RenderedPixels;
}

/// A picture that a renderer draws into, and that materials and overlays then show. It never leaves
/// the GPU, so only that renderer can show it. It is transparent until first drawn. Copies of the
/// handle share the picture.
///
///     RenderTexture screen({512, 512});
///     Material monitor = material({.color_map = {texture(screen.pixel_source())}, .unlit = true});
///     renderer.draw(scene, other_camera, renderer.target(screen));
class RenderTexture {
 public:
  explicit RenderTexture(Size size);

  Size size() const;
  /// For `texture`, and for a Picture.
  std::shared_ptr<PixelSource> pixel_source() const;

 private:
  friend class Renderer;
  detail::Shared<detail::RenderedPixels> pixels_;
};

}  // namespace gnomon
