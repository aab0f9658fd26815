#include "decals/decals.hpp"

#include <algorithm>
#include <numeric>

#include <glm/matrix.hpp>

#include "gnomon/core/internal/channels.hpp"

#include "culling/visible_models.hpp"

namespace gnomon::detail {
namespace {

bool makes_glossy(const Decal& decal) {
  return decal.roughness_map || decal.roughness.value_or(1) < matte_roughness;
}

float opacity_of(const Decal& decal) {
  const bool is_fading = decal.lifetime && *decal.lifetime < decal.fade_out;
  return decal.opacity * (is_fading ? static_cast<float>(*decal.lifetime / decal.fade_out) : 1);
}

}  // namespace

Features decal_features(Graph& graph) {
  Features features = when(graph.pool<Decal>().slot_count() > 0, feature::decals);
  for_each_component<Decal>(graph, [&](std::uint32_t /*node*/, const Decal& decal) {
    features |= when(makes_glossy(decal), feature::glossy);
  });
  return features;
}

void Decals::add(const Drawables& drawables, std::uint32_t node, const Decal& decal,
                 const CameraView& camera) {
  // Also out of view, so that turning the camera copies no texture.
  const glm::ivec3 maps{maps_.layer_of(decal.color_map, true),
                        maps_.layer_of(decal.normal_map, false),
                        maps_.layer_of(decal.roughness_map, false)};
  const WorldTransform& world = drawables.graph().world(node);
  const Mat3 axes(world.axes[0] * decal.size.x, world.axes[1] * decal.size.y,
                  world.axes[2] * decal.size.z);
  const Vec3 center = world.position - drawables.origin();
  const Aabb box = Aabb{Vec3(-0.5F), Vec3(0.5F)}.transformed(axes, center);
  if (!std::isnormal(glm::determinant(axes)) || !is_drawable(box) || !camera.sees(box)) return;
  const gpu::Region pixels = pixels_around(box, camera, 1);
  if (pixels.size.empty()) return;

  const Mat3 rows = glm::transpose(glm::inverse(axes));
  const auto row = [&](int i) {
    return glm::floatBitsToUint(Vec4(rows[i], glm::dot(rows[i], camera.eye - center)));
  };
  shown_.push_back(
      {decal.priority,
       node,
       {pixels.corner >> decal_tile_shift, decal_tiles_for(pixels.corner.x + pixels.size.width),
        decal_tiles_for(pixels.corner.y + pixels.size.height)},
       {row(0), row(1), row(2), glm::floatBitsToUint(Vec4(channels_of(decal.color), decal.color.a)),
        glm::floatBitsToUint(Vec4(opacity_of(decal), decal.roughness.value_or(-1), 0, 0)),
        glm::uvec4(maps, decal.layers)}});
  if (makes_glossy(decal)) glossy_.include(box);
}

void Decals::number_masks(Drawables& drawables, const LayerFilter& layers) {
  words_.assign(1, Layers().mask);
  mask_indices_.assign(layers.nodes().empty() ? 0 : drawables.first_set(), 0);
  for (const std::uint32_t node : layers.nodes()) {
    const std::uint32_t mask = layers.mask_of(drawables, node);
    auto found = std::ranges::find(words_, mask);
    if (found == words_.end() && words_.size() == most_layer_masks)
      throw Error("a scene with decals may have at most 256 different masks of Layers");
    if (found == words_.end()) found = words_.insert(found, mask);
    mask_indices_[node] = found - words_.begin();
  }
  drawables.swap_layer_mask_indices(mask_indices_);
  words_.resize(most_layer_masks);
}

// A counting sort. Each tile's word is first its count, then its end, and at last its start.
void Decals::list_by_tile(Size picture) {
  const int across = decal_tiles_for(picture.width);
  const std::size_t first_list =
      most_layer_masks + std::size_t{1} * across * decal_tiles_for(picture.height) + 1;
  const auto for_each_tile = [&](const Shown& decal, const auto& visit) {
    for (int y = decal.tiles.y; y < decal.tiles.w; ++y) {
      for (int x = decal.tiles.x; x < decal.tiles.z; ++x)
        visit(words_[most_layer_masks + y * across + x]);
    }
  };
  words_.resize(first_list);
  for (const Shown& decal : shown_) for_each_tile(decal, [](std::uint32_t& count) { ++count; });
  words_[most_layer_masks] += first_list;
  std::partial_sum(words_.begin() + most_layer_masks, words_.end(),
                   words_.begin() + most_layer_masks);
  const std::size_t first_texel = (words_.back() + 3) / 4;
  words_.resize(4 * first_texel);
  for (std::size_t i = shown_.size(); i-- > 0;) {
    for_each_tile(shown_[i],
                  [&](std::uint32_t& end) { words_[--end] = first_texel + i * texels_per_decal; });
  }
  for (const Shown& decal : shown_) {
    for (const glm::uvec4& texel : decal.texels)
      words_.insert(words_.end(), {texel.x, texel.y, texel.z, texel.w});
  }
}

void Decals::update(Drawables& drawables, const LayerFilter& layers, const CameraView& camera,
                    TextureCache& textures, Programs& programs) {
  shown_.clear();
  glossy_ = {};
  maps_.begin();
  for_each_component<Decal>(drawables.graph(), [&](std::uint32_t node, const Decal& decal) {
    add(drawables, node, decal, camera);
  });
  maps_.commit(textures, programs);
  std::ranges::sort(shown_, {},
                    [](const Shown& decal) { return std::pair(decal.priority, decal.node); });
  number_masks(drawables, layers);
  list_by_tile(camera.size);
  table_.assign(gpu::bytes_of(words_));
  table_.bind(unit_decal_table);
  maps_.bind(textures);
}

}  // namespace gnomon::detail
