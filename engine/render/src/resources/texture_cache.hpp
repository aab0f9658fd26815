#pragma once

#include <list>

#include "gnomon/scene/texture.hpp"

#include "resources/copy_cache.hpp"
#include "resources/mipmaps.hpp"
#include "resources/source_textures.hpp"

namespace gnomon::detail {

struct GpuTexture final : GpuCopy {
  std::size_t bytes() const override { return texture.bytes(); }
  bool is_live() const { return !source.expired(); }

  gpu::Texture texture;
  TextureUse use;
  std::uint64_t revision = 0;  ///< Of what was uploaded.
  float alpha_hardness = 1;
  std::weak_ptr<PixelSource> source;
  std::uint64_t live_version = 0;  ///< Of the source's picture.
};

/// The GPU copies of materials' textures, and the samplers that read them.
class TextureCache {
 public:
  explicit TextureCache(CopyCache& copies) : copies_(copies) {}

  /// Up to date, which may take passes of its own.
  std::shared_ptr<GpuTexture> get(const Texture& source, TextureUse use);
  const gpu::Sampler& sampler_for(const TextureMap& map);

  /// Takes the new pictures of the live textures that are in use.
  void refresh_live();

 private:
  void upload(const Image& image, GpuTexture& copy);
  void upload(const BlockImage& image, GpuTexture& copy);
  void take_picture(const std::shared_ptr<PixelSource>& source, GpuTexture& copy);

  CopyCache& copies_;
  Mipmaps mipmaps_;
  SourceTextures sources_;
  std::map<const GpuTexture*, std::weak_ptr<GpuTexture>> live_;
  std::list<std::pair<gpu::SamplerState, gpu::Sampler>> samplers_;
};

}  // namespace gnomon::detail
