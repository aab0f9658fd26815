#include "decals/decal_maps.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "gnomon/gpu/vertex_array.hpp"

#include "slots.hpp"

namespace gnomon::detail {
namespace {

gpu::TextureLayout array_layout(int side, int layers) {
  return {gpu::Format::srgb8_alpha8,
          {side, side},
          gpu::full_mip_count({side, side}),
          gpu::TextureKind::array,
          layers};
}

const gpu::Sampler& clamped_sampler(TextureCache& textures) {
  return textures.sampler_for({.wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp});
}

}  // namespace

DecalMaps::DecalMaps() : array_(array_layout(1, 1), "decal maps") { array_.clear(); }

int DecalMaps::layer_of(const Texture& texture, bool is_color) {
  if (!texture) return -1;
  const std::pair key(texture.id(), is_color);
  auto found = by_texture_.find(key);
  if (found == by_texture_.end()) {
    auto vacant = std::ranges::find_if(layers_, [](const Layer& layer) { return !layer.texture; });
    if (vacant == layers_.end() && std::ssize(layers_) == gpu::capabilities().texture_layers) {
      throw Error(
          fmt::format("decals have more than {} different textures, which is the most for this GPU",
                      layers_.size()));
    }
    if (vacant == layers_.end()) vacant = layers_.emplace(vacant);
    *vacant = {texture, is_color};
    found = by_texture_.emplace(key, vacant - layers_.begin()).first;
  }
  layers_[found->second].used = frame_;
  return found->second;
}

void DecalMaps::commit(TextureCache& textures, Programs& programs) {
  int longest = 1;
  for (Layer& layer : layers_) {
    if (layer.used == frame_) {
      layer.copy = textures.get(layer.texture, {layer.is_color, layer.is_color});
      const Size size = layer.copy->texture.size();
      longest = std::max({longest, size.width, size.height});
    } else if (layer.texture) {
      by_texture_.erase({layer.texture.id(), layer.is_color});
      layer = {};
    }
  }
  if (by_texture_.empty()) return;
  constexpr std::size_t most_texels = 32 << 20;
  std::size_t side = std::min(std::bit_ceil(static_cast<unsigned>(longest)), 2048U);
  while (side * side * std::bit_ceil(by_texture_.size()) > most_texels) side /= 2;
  const gpu::TextureLayout layout = array_layout(
      static_cast<int>(side),
      std::min<int>(std::bit_ceil(layers_.size()), gpu::capabilities().texture_layers));
  const bool is_new = array_.layout() != layout;
  if (is_new) array_ = gpu::Texture(layout, "decal maps");

  bool changed = false;
  for (int i = 0; i < std::ssize(layers_); ++i) {
    Layer& layer = layers_[i];
    if (!layer.texture) continue;
    const std::pair version(layer.copy->revision, layer.copy->live_version);
    if (std::exchange(layer.copied, version) == version && !is_new) continue;
    const gpu::Framebuffer framebuffer({.colors = {&array_}, .layer = i});
    gpu::begin_pass(framebuffer.surface());
    layer.copy->texture.bind(unit_source, &clamped_sampler(textures));
    programs.decal_map.use().set("has_alpha", layer.is_color ? 1 : 0);
    gpu::draw_screen({.encode_srgb = true});
    changed = true;
  }
  if (changed) array_.generate_mipmaps();
}

void DecalMaps::bind(TextureCache& textures) const {
  array_.bind(unit_decal_maps, &clamped_sampler(textures));
}

}  // namespace gnomon::detail
