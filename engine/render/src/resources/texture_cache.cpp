#include "resources/texture_cache.hpp"

#include <algorithm>

#include "gnomon/core/internal/block_image.hpp"

#include "resources/alpha_coverage.hpp"
#include "work_counts.hpp"

namespace gnomon::detail {
namespace {

gpu::Wrap wrap_of(Wrap wrap) {
  if (wrap == Wrap::repeat) return gpu::Wrap::repeat;
  return wrap == Wrap::mirror ? gpu::Wrap::mirror : gpu::Wrap::clamp;
}

/// Nothing where the GPU would not read the blocks rightly: BC4 and BC5 have no sRGB form.
std::optional<gpu::Format> gpu_format_of(BlockFormat format, bool srgb) {
  using F = gpu::Format;
  switch (format) {
    case BlockFormat::bc1_rgb: return srgb ? F::bc1_rgb_srgb : F::bc1_rgb;
    case BlockFormat::bc1: return srgb ? F::bc1_srgb : F::bc1;
    case BlockFormat::bc2: return srgb ? F::bc2_srgb : F::bc2;
    case BlockFormat::bc3: return srgb ? F::bc3_srgb : F::bc3;
    case BlockFormat::bc4: return srgb ? std::nullopt : std::optional(F::bc4);
    case BlockFormat::bc5: return srgb ? std::nullopt : std::optional(F::bc5);
    case BlockFormat::bc6h: return F::bc6h;
    case BlockFormat::bc6h_signed: return F::bc6h_signed;
    default: return srgb ? F::bc7_srgb : F::bc7;
  }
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
    if (!source->source)
      source->blocks ? upload(*source->blocks, *copy) : upload(source->image, *copy);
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
    copy.alpha_hardness = alpha_hardness(image, image.size);
  } else {
    copy.texture.generate_mipmaps();
  }
  ++work_counts().resources_uploaded;
}

void TextureCache::upload(const BlockImage& image, GpuTexture& copy) {
  const std::optional<gpu::Format> format = gpu_format_of(image.format, copy.use.srgb);
  if (!format || !gpu::is_supported(*format)) return upload(decode_blocks(image), copy);
  const gpu::TextureLayout layout{*format, image.size, static_cast<int>(image.levels.size())};
  if (copy.texture.layout() != layout) copy.texture = gpu::Texture(layout, "material texture");
  for (int level = 0; level < layout.levels; ++level) {
    copy.texture.upload_blocks(level, image.levels[level].data());
  }
  copy.live_version = 0;
  copy.alpha_hardness = copy.use.alpha ? alpha_hardness(BlockReader(image), image.size) : 1;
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
