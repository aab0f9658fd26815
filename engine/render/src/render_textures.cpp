#include "render_textures.hpp"

#include <algorithm>

#include "gnomon/core/image.hpp"
#include "gnomon/core/internal/require.hpp"

namespace gnomon {

RenderTexture::RenderTexture(Size size) : pixels_(std::make_shared<detail::RenderedPixels>()) {
  detail::require_between("a RenderTexture's width", size.width, 1, max_image_side);
  detail::require_between("a RenderTexture's height", size.height, 1, max_image_side);
  pixels_->size = size;
}

Size RenderTexture::size() const { return pixels_->size; }
std::shared_ptr<PixelSource> RenderTexture::pixel_source() const { return pixels_; }

namespace detail {

Target RenderTextures::target_for(const std::shared_ptr<RenderedPixels>& pixels) {
  auto entry = std::ranges::find(entries_, pixels, [](const Entry& e) { return e.pixels.lock(); });
  if (entry == entries_.end()) {
    const auto surface = std::make_shared<gpu::RenderTexture>();
    surface->ensure({.size = pixels->size});
    glClearTexImage(surface->texture.id(), 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    entry = entries_.insert(entry, {pixels, surface});
  }
  pixels->surface = entry->surface;
  return {pixels->size, entry->surface->framebuffer.id()};
}

void RenderTextures::note_drawn(Target target) {
  std::erase_if(entries_, [&](const Entry& entry) {
    const std::shared_ptr<RenderedPixels> pixels = entry.pixels.lock();
    if (pixels && entry.surface->framebuffer.id() == target.framebuffer) ++pixels->serial;
    return !pixels;
  });
}

}  // namespace detail
}  // namespace gnomon
