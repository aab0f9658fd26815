#pragma once

#include "gnomon/scene/material.hpp"

namespace gnomon {

/// A flat picture that faces the camera. As a component it is a billboard at its node, whose scale
/// it follows. In ParticleOptions it is what each particle shows.
struct Sprite {
  /// It has the texture, and says how the sprite blends and whether it is lit. Empty: a soft,
  /// unlit, white disc.
  Material material;
  Vec2 size{1, 1};       ///< Metres. A particle's size multiplies it.
  Color color{1, 1, 1};  ///< Multiplies the material's.
  Angle roll;            ///< Anticlockwise.
  bool upright = false;  ///< It turns about the world's Y only, as a far tree should.

  /// The textures as a flipbook, whose frames run in rows from the top left.
  int columns = 1;
  int rows = 1;
  int frame = 0;  ///< The first to show.
  /// Frames a second, on a loop. At 0 a billboard stands still, and a particle plays to the last
  /// frame over its life.
  float frame_rate = 0;

  /// A blended sprite fades out where it is nearer to a surface than this share of its size.
  float softness = 0.3F;
  bool casts_shadows = false;

  void validate() const;
  friend bool operator==(const Sprite&, const Sprite&) = default;
};

}  // namespace gnomon
