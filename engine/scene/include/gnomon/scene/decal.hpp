#pragma once

#include <cstdint>
#include <optional>

#include "gnomon/core/time.hpp"
#include "gnomon/scene/node.hpp"
#include "gnomon/scene/texture.hpp"

namespace gnomon {

/// The component that projects a picture along its node's +Z, onto the opaque surfaces in a box
/// around the node. It fades out on those that it only grazes, and towards the box's ends.
///
///     scene.add("scorch", Transform{hit.position, rotation_towards(-hit.normal)},
///               Decal{.color_map = soot, .lifetime = 20s});
struct Decal {
  Vec3 size{1, 1, 0.5F};           ///< Of the box, in the node's space.
  Color color{1, 1, 1};            ///< With an alpha of 0, it changes only normals and roughness.
  Texture color_map;               ///< Its alpha is the decal's shape.
  Texture normal_map;              ///< Green is up.
  std::optional<float> roughness;  ///< 0 to 1. Unset: the surface keeps its own.
  Texture roughness_map;           ///< Green multiplies `roughness`.
  float opacity = 1;               ///< 0 to 1, for all of that.

  std::uint32_t layers = 0xFFFFFFFF;  ///< It marks what is in any of these Layers.
  int priority = 0;                   ///< It covers decals with a lower one.
  /// How long it has left. It fades out over the last `fade_out` of that, and then removes its
  /// node.
  std::optional<Seconds> lifetime;
  Seconds fade_out{1};

  void validate() const;
  /// @private For Scene::update.
  void advance(Node node, Seconds delta);
  friend bool operator==(const Decal&, const Decal&) = default;
};

}  // namespace gnomon
