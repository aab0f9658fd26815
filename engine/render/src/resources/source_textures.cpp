#include "resources/source_textures.hpp"

#include <algorithm>

#include "resources/render_textures.hpp"

namespace gnomon::detail {

const SourceTexture& SourceTextures::update(const std::shared_ptr<PixelSource>& source) {
  SourceTexture& entry = textures_[source.get()];
  if (entry.source.expired()) entry = {source};
  if (entry.checked_in_frame != frame_) take_newest(*source, entry);
  entry.checked_in_frame = frame_;
  entry.out_of_view = false;
  return entry;
}

void SourceTextures::pass_over(const PixelSource& source) {
  const auto found = textures_.find(&source);
  // A rendered picture cannot be fetched again once its RenderTexture is gone.
  if (found == textures_.end() || dynamic_cast<const RenderedPixels*>(&source) != nullptr) return;
  found->second.out_of_view = true;
}

void SourceTextures::take_newest(PixelSource& source, SourceTexture& entry) {
  if (const auto* rendered = dynamic_cast<RenderedPixels*>(&source)) copy(*rendered, entry);
  const std::optional<PixelFrame> frame = source.acquire(entry.serial);
  if (!frame) return;
  bool copied = false;
  try {
    copied = copy(*frame, entry);
  } catch (...) {
    source.release(false);
    throw;
  }
  source.release(copied);
}

bool SourceTextures::copy(const PixelFrame& frame, SourceTexture& entry) {
  if (frame.may_wait && !ring_.ready()) return false;
  const Size size = frame.pixels.size;
  const gpu::TextureLayout layout{
      .size = size,
      .levels = std::clamp(frame.mip_levels, 1, std::max(gpu::full_mip_count(size), 1)),
      .linear = true};
  if (!entry.texture || entry.texture.layout() != layout)
    entry.texture = gpu::Texture(layout, "picture");
  if (frame.may_wait) {
    ring_.upload(entry.texture, frame.pixels);
  } else {
    entry.texture.upload(frame.pixels.data, frame.pixels.stride);
  }
  if (layout.levels > 1) entry.texture.generate_mipmaps();
  entry.content_from_pixel = frame.content_from_pixel;
  entry.serial = frame.serial;
  entry.version = ++uploads_;
  return true;
}

// A copy also lets a scene show the very texture that it is drawn into.
void SourceTextures::copy(const RenderedPixels& pixels, SourceTexture& entry) {
  const std::shared_ptr<const gpu::RenderTarget> target = pixels.target.lock();
  if (!target || (pixels.serial == entry.serial && !pixels.is_foreign)) return;
  if (!entry.texture)
    entry.texture = gpu::Texture({.size = pixels.size, .linear = true}, "rendered picture");
  gpu::blit(target->surface(), gpu::Framebuffer({.colors = {&entry.texture}}).surface(), true);
  entry.serial = pixels.serial;
  entry.version = ++uploads_;
}

void SourceTextures::end_frame() {
  ring_.end_frame();
  ++frame_;
  // Another overlay may show the same source, in one of the next draws.
  constexpr std::uint64_t grace = 8;
  std::erase_if(textures_, [&](const auto& entry) {
    const SourceTexture& copy = entry.second;
    return copy.source.expired() || (copy.out_of_view && copy.checked_in_frame + grace < frame_);
  });
}

}  // namespace gnomon::detail
