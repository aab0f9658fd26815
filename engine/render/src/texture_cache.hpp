#pragma once

#include <map>
#include <tuple>

#include "gnomon/gpu/texture.hpp"
#include "gnomon/scene/texture.hpp"

#include "live_textures.hpp"
#include "weak_cache.hpp"

namespace gnomon::detail {

struct GpuTexture {
  Texture source;
  TextureUse use;
  std::uint64_t revision = 0;  ///< Of what was uploaded.
  gpu::Texture texture;
  float alpha_hardness = 1;
  std::uint64_t live_version = 0;  ///< Of the picture, if it comes from a pixel source.
};

/// The GPU copies of materials' textures, and the samplers that read them.
class TextureCache {
 public:
  explicit TextureCache(float anisotropy) : anisotropy_(anisotropy) {}

  std::shared_ptr<GpuTexture> get(const Texture& source, TextureUse use);
  GLuint sampler_for(const TextureMap& map);

  /// Uploads the textures that changed, and forgets those that nobody holds.
  void refresh();
  /// Takes the pixel sources' new pictures, once a frame. Returns whether there was one.
  bool refresh_live();

 private:
  bool update(GpuTexture& copy);

  LiveTextures live_;
  bool any_live_ = false;
  float anisotropy_;
  WeakCache<GpuTexture> textures_;
  std::map<std::tuple<Wrap, Wrap, Filter, GLint>, gpu::Object> samplers_;
};

}  // namespace gnomon::detail
