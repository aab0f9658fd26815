#pragma once

#include <array>
#include <vector>

#include "gnomon/core/math.hpp"
#include "gnomon/render/target.hpp"
#include "gnomon/scene/node.hpp"

namespace gnomon {
class Renderer;
}

/// @file
/// What a debugging tool needs to explain the shadows of the last drawn scene.

namespace gnomon::experimental {

/// A cascade, a spot's map or one face of a point light.
struct ShadowMapInfo {
  Node light;
  int index = 0;         ///< Of the cascade or face.
  int resolution = 0;    ///< After the memory budget.
  float from = 0;        ///< The range that it serves, in metres from the camera for a cascade, and
  float to = 0;          ///< else from the light.
  float texel_size = 0;  ///< In metres; for spot and point lights, at a distance of one metre.
  bool redrawn = false;
  /// Its volume in the world. Bits 0, 1 and 2 of the index choose the side in x, y and depth.
  std::array<DVec3, 8> corners{};
};

std::vector<ShadowMapInfo> shadow_maps(const Renderer& renderer);

/// Fills `target` with the depths of `shadow_maps(renderer)[map]`, stretched from black nearest
/// to the light to light grey farthest from it. Where nothing casts it is white.
void draw_shadow_map(Renderer& renderer, std::size_t map, Target target);

/// While frozen, cascades stay fitted to the view that was last drawn, so that the camera can
/// leave and look at them from outside.
void freeze_cascades(Renderer& renderer, bool frozen);

/// The tints of View::cascades, as 0xRRGGBB.
inline constexpr std::array<std::uint32_t, 8> cascade_colors{
    0xFF5A52, 0x62D96B, 0x5A96FF, 0xFFD84A, 0xE069E8, 0x4FE0DC, 0xFF9A3D, 0xB9A5FF};

}  // namespace gnomon::experimental
