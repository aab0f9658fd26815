#pragma once

#include <map>

#include "programs.hpp"
#include "resources/texture_cache.hpp"

namespace gnomon::detail {

/// The textures of a scene's decals as layers of one array, so that one shader can read any of
/// them.
class DecalMaps {
 public:
  DecalMaps();

  /// Starts the list of those that a frame uses.
  void begin() { ++frame_; }
  /// The layer that the texture has after `commit`; −1 for none. A colour is sRGB, and has alpha.
  int layer_of(const Texture& texture, bool is_color);
  /// Copies what is new or changed, in passes of its own.
  void commit(TextureCache& textures, Programs& programs);
  void bind(TextureCache& textures) const;

 private:
  struct Layer {
    Texture texture;
    bool is_color = false;
    std::uint64_t used = 0;  // In this frame.
    std::shared_ptr<GpuTexture> copy;
    std::pair<std::uint64_t, std::uint64_t> copied;  // Its revision and its live version then.
  };

  std::vector<Layer> layers_;
  std::map<std::pair<std::uint64_t, bool>, int> by_texture_;
  std::uint64_t frame_ = 0;
  gpu::Texture array_;
};

}  // namespace gnomon::detail
