#include "texture_cache.hpp"

#include <utility>

#include "alpha_coverage.hpp"

namespace gnomon::detail {
namespace {

void upload_if_changed(GpuTexture& copy) {
  if (copy.revision == copy.source.revision()) return;
  const Image& image = copy.source->image;
  if (copy.live_version != 0 || copy.texture.size() != image.size) {
    copy.texture =
        gpu::Texture({.format = static_cast<GLenum>(copy.use.srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8),
                      .size = image.size,
                      .levels = gpu::full_mip_count(image.size)});
  }
  copy.texture.upload(image.pixels.data(), GL_UNSIGNED_BYTE);
  glGenerateTextureMipmap(copy.texture.id());
  if (copy.use.srgb) copy.alpha_hardness = alpha_hardness(image);
  copy.revision = copy.source.revision();
  copy.live_version = 0;
}

GLint gl_wrap(Wrap wrap) {
  if (wrap == Wrap::repeat) return GL_REPEAT;
  return wrap == Wrap::mirror ? GL_MIRRORED_REPEAT : GL_CLAMP_TO_EDGE;
}

}  // namespace

std::shared_ptr<GpuTexture> TextureCache::get(const Texture& source, TextureUse use) {
  use.alpha = use.alpha || !source->source;  // An image is the same for either use.
  return textures_.get(4 * source.id() + (use.srgb ? 1 : 0) + (use.alpha ? 2 : 0), [&] {
    auto copy = std::make_shared<GpuTexture>(GpuTexture{source, use});
    update(*copy);
    return copy;
  });
}

GLuint TextureCache::sampler_for(const TextureMap& map) {
  const bool blends = map.min_filter == Filter::linear;
  GLint minified = blends ? GL_LINEAR : GL_NEAREST;
  if (map.mip_filter == Filter::linear) {
    minified = blends ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_LINEAR;
  } else if (map.mip_filter) {
    minified = blends ? GL_LINEAR_MIPMAP_NEAREST : GL_NEAREST_MIPMAP_NEAREST;
  }
  gpu::Object& sampler = samplers_[{map.wrap_u, map.wrap_v, map.filter, minified}];
  if (!sampler) {
    sampler = gpu::make_sampler();
    const bool smooth = map.filter == Filter::linear;
    glSamplerParameteri(sampler.id(), GL_TEXTURE_WRAP_S, gl_wrap(map.wrap_u));
    glSamplerParameteri(sampler.id(), GL_TEXTURE_WRAP_T, gl_wrap(map.wrap_v));
    glSamplerParameteri(sampler.id(), GL_TEXTURE_MAG_FILTER, smooth ? GL_LINEAR : GL_NEAREST);
    glSamplerParameteri(sampler.id(), GL_TEXTURE_MIN_FILTER, minified);
    if (smooth && map.mip_filter && anisotropy_ > 1) {
      glSamplerParameterf(sampler.id(), GL_TEXTURE_MAX_ANISOTROPY, std::min(anisotropy_, 8.0F));
    }
  }
  return sampler.id();
}

void TextureCache::refresh() {
  textures_.sweep([&](GpuTexture& copy) { update(copy); });
}

bool TextureCache::refresh_live() {
  live_.end_frame(any_live_);
  bool repainted = false;
  if (std::exchange(any_live_, false)) {
    textures_.sweep([&](GpuTexture& copy) { repainted = update(copy) || repainted; });
  }
  return repainted;
}

bool TextureCache::update(GpuTexture& copy) {
  if (!copy.source->source) {
    upload_if_changed(copy);
    return false;
  }
  any_live_ = true;
  if (std::exchange(copy.revision, copy.source.revision()) != copy.source.revision())
    copy.texture = {};
  return live_.update(copy.source->source, copy.use, copy.texture, copy.live_version);
}

}  // namespace gnomon::detail
