#pragma once

#include <vector>

#include "gnomon/gpu/framebuffer.hpp"
#include "gnomon/render/render_texture.hpp"
#include "gnomon/render/target.hpp"

namespace gnomon::detail {

/// A RenderTexture as a pixel source. It has no pixels on the CPU: SourceTextures knows the type,
/// and copies from `surface`.
class RenderedPixels final : public PixelSource {
 public:
  std::optional<PixelFrame> acquire(std::uint64_t /*known_serial*/) override { return {}; }

  Size size;
  /// The renderer owns it, because materials may outlive the context.
  std::weak_ptr<const gpu::RenderTexture> surface;
  std::uint64_t serial = 0;  ///< Grows with each draw into it.
};

/// The surfaces of one renderer's RenderTextures.
class RenderTextures {
 public:
  Target target_for(const std::shared_ptr<RenderedPixels>& pixels);
  /// Follows each draw into any target. Also frees the surfaces of textures that are gone.
  void note_drawn(Target target);

 private:
  struct Entry {
    std::weak_ptr<RenderedPixels> pixels;
    std::shared_ptr<gpu::RenderTexture> surface;
  };

  std::vector<Entry> entries_;
};

}  // namespace gnomon::detail
