#pragma once

#include "gnomon/gpu/framebuffer.hpp"
#include "gnomon/scene/decal.hpp"

#include "camera_view.hpp"
#include "culling/layer_filter.hpp"
#include "decals/decal_maps.hpp"
#include "slots.hpp"

namespace gnomon::detail {

inline int decal_tiles_for(int pixels) { return ((pixels - 1) >> decal_tile_shift) + 1; }

/// What a scene's decals need of its programs. It stays when the last one goes, so that the next
/// causes no hitch.
Features decal_features(Graph& graph);

/// A scene's decals, and for each tile of a picture those that may show in it. Surfaces apply them
/// as they are drawn, with surface/decals.glsl, so they work in both pipelines.
class Decals {
 public:
  /// Follows a sync, and comes before the models are queued. It leaves its tables bound.
  void update(Drawables& drawables, const LayerFilter& layers, const CameraView& camera,
              TextureCache& textures, Programs& programs);

  /// Around those in view that make a surface glossy.
  const Aabb& glossy_bounds() const { return glossy_; }

 private:
  struct Shown {
    int priority;
    std::uint32_t node;
    glm::ivec4 tiles;  // The first column and row, and the ends.
    std::array<glm::uvec4, texels_per_decal> texels;
  };

  void add(const Drawables& drawables, std::uint32_t node, const Decal& decal,
           const CameraView& camera);
  /// Gives each node the index of its mask of layers among the first words.
  void number_masks(Drawables& drawables, const LayerFilter& layers);
  void list_by_tile(Size picture);

  DecalMaps maps_;
  std::vector<Shown> shown_;
  Aabb glossy_;
  std::vector<std::uint32_t> words_;
  std::vector<std::uint8_t> mask_indices_;  // Scratch.
  gpu::StreamTable table_{gpu::Format::rgba32ui, "decals"};
};

}  // namespace gnomon::detail
