#include "resources/render_textures.hpp"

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

gpu::Surface RenderTextures::surface_for(const std::shared_ptr<RenderedPixels>& pixels) {
  auto entry = std::ranges::find(entries_, pixels, [](const Entry& e) { return e.pixels.lock(); });
  if (entry == entries_.end()) {
    const auto target = std::make_shared<gpu::RenderTarget>();
    target->ensure({.size = pixels->size, .linear = true}, "RenderTexture");
    target->texture.clear();
    entry = entries_.insert(entry, {pixels, target});
  }
  pixels->target = entry->target;
  return entry->target->surface();
}

void RenderTextures::wrap(const std::shared_ptr<RenderedPixels>& pixels, gpu::Id texture) {
  const auto target = std::make_shared<gpu::RenderTarget>();
  target->framebuffer = gpu::Framebuffer(texture, pixels->size);
  entries_.push_back({pixels, target});
  pixels->target = target;
  pixels->is_foreign = true;
}

void RenderTextures::note_drawn(Target target) {
  for (const Entry& entry : entries_) {
    if (entry.target->framebuffer.id() != target.framebuffer) continue;
    if (const std::shared_ptr<RenderedPixels> pixels = entry.pixels.lock()) ++pixels->serial;
  }
}

void RenderTextures::retire() {
  std::erase_if(entries_, [&](const Entry& entry) {
    if (entry.pixels.expired()) note_ended(entry.target->framebuffer.id());
    return entry.pixels.expired();
  });
  ended_.swap(ending_);
  ending_.clear();
}

}  // namespace detail
}  // namespace gnomon
