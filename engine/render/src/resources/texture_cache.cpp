#include "resources/texture_cache.hpp"

#include <algorithm>

#include "resources/alpha_coverage.hpp"
#include "work_counts.hpp"

namespace gnomon::detail {
namespace {

gpu::Wrap wrap_of(Wrap wrap) {
  if (wrap == Wrap::repeat) return gpu::Wrap::repeat;
  return wrap == Wrap::mirror ? gpu::Wrap::mirror : gpu::Wrap::clamp;
}

}  // namespace

std::shared_ptr<GpuTexture> TextureCache::get(const Texture& source, TextureUse use) {
  // Only the alpha of a colour or of a live picture changes how its texture is made.
  use.alpha = use.alpha && (use.srgb || source->source);
  auto copy = copies_.use<GpuTexture>(source, (use.srgb ? 1 : 0) + (use.alpha ? 2 : 0));
  copy->use = use;
  if (copy->revision != source.revision()) {
    if (source->source || copy->live_version != 0) copy->texture = {};
    copy->source = source->source;
    if (!source->source) upload(source->image, *copy);
    copy->revision = source.revision();
  }
  if (source->source) {
    live_[copy.get()] = copy;
    take_picture(source->source, *copy);
  }
  return copy;
}

void TextureCache::upload(const Image& image, GpuTexture& copy) {
  const gpu::TextureLayout layout{copy.use.srgb ? gpu::Format::srgb8_alpha8 : gpu::Format::rgba8,
                                  image.size, gpu::full_mip_count(image.size)};
  if (copy.texture.layout() != layout) copy.texture = gpu::Texture(layout, "material texture");
  copy.texture.upload(image.pixels.data());
  copy.live_version = 0;
  const auto is_clear = [](Rgba8 texel) { return texel.a < 255; };
  if (copy.use.srgb && copy.use.alpha && std::ranges::any_of(image.pixels, is_clear)) {
    mipmaps_.generate(copy.texture);
    copy.alpha_hardness = alpha_hardness(image);
  } else {
    copy.texture.generate_mipmaps();
  }
  ++work_counts().resources_uploaded;
}

void TextureCache::take_picture(const std::shared_ptr<PixelSource>& source, GpuTexture& copy) {
  const SourceTexture& picture = sources_.update(source);
  if (copy.texture && picture.version == copy.live_version) return;
  if (picture.texture) {
    mipmaps_.convert(picture.texture, copy.use, copy.texture);
  } else {
    copy.texture = gpu::Texture({.size = {1, 1}}, "blank texture");
    copy.texture.clear();
  }
  copy.alpha_hardness = 1;
  copy.live_version = picture.version;
}

const gpu::Sampler& TextureCache::sampler_for(const TextureMap& map) {
  gpu::SamplerState state{wrap_of(map.wrap_u), wrap_of(map.wrap_v), map.filter == Filter::linear,
                          map.min_filter == Filter::linear, std::nullopt};
  if (map.mip_filter) state.mip_linear = map.mip_filter == Filter::linear;
  for (const auto& [its_state, sampler] : samplers_) {
    if (its_state == state) return sampler;
  }
  return samplers_.emplace_back(state, gpu::Sampler(state)).second;
}

void TextureCache::refresh_live() {
  sources_.end_frame();
  std::erase_if(live_, [&](const auto& entry) {
    const std::shared_ptr<GpuTexture> copy = entry.second.lock();
    const std::shared_ptr<PixelSource> source = copy ? copy->source.lock() : nullptr;
    if (source) take_picture(source, *copy);
    return !source;
  });
  if (live_.empty()) mipmaps_.release();
}

}  // namespace gnomon::detail
