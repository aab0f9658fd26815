#pragma once

#include <algorithm>
#include <vector>

#include "gnomon/gpu/framebuffer.hpp"
#include "gnomon/render/render_texture.hpp"
#include "gnomon/render/target.hpp"

namespace gnomon::detail {

/// A RenderTexture as a pixel source. It has no pixels on the CPU: SourceTextures knows the type,
/// and copies from `target`.
class RenderedPixels final : public PixelSource {
 public:
  std::optional<PixelFrame> acquire(std::uint64_t /*known_serial*/) override { return {}; }

  Size size;
  /// The renderer owns it, because materials may outlive the context.
  std::weak_ptr<const gpu::RenderTarget> target;
  std::uint64_t serial = 0;  ///< Grows with each draw into it.
  bool is_foreign = false;   ///< The program owns the texture, and may change it at any time.
};

/// The targets of one renderer's RenderTextures.
class RenderTextures {
 public:
  gpu::Surface surface_for(const std::shared_ptr<RenderedPixels>& pixels);
  /// Makes a texture of the program's the target of `pixels`.
  void wrap(const std::shared_ptr<RenderedPixels>& pixels, gpu::Id texture);
  /// Follows each draw into any target.
  void note_drawn(Target target);

  /// For a framebuffer that the renderer frees by other means.
  void note_ended(gpu::Id framebuffer) { ending_.push_back(framebuffer); }
  /// Frees the targets of textures that are gone.
  void retire();
  /// Whether a framebuffer of this name ended between the last two calls of `retire`.
  bool ended(gpu::Id framebuffer) const { return std::ranges::count(ended_, framebuffer) > 0; }

 private:
  struct Entry {
    std::weak_ptr<RenderedPixels> pixels;
    std::shared_ptr<gpu::RenderTarget> target;
  };

  std::vector<Entry> entries_;
  std::vector<gpu::Id> ending_;
  std::vector<gpu::Id> ended_;
};

}  // namespace gnomon::detail
