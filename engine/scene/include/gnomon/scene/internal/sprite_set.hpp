#pragma once

#include "gnomon/motion/animated_array.hpp"
#include "gnomon/scene/sprite.hpp"

namespace gnomon::detail {

/// The component through which Particles show sprites. Its attributes are a position; a width, a
/// height and a roll; a colour; and a stretch in the world with a frame.
class SpriteSet final : public AnimatedSet {
 public:
  SpriteSet()
      : AnimatedSet({{"positions", 3, Vec4(0)},
                     {"shapes", 3, Vec4(0)},
                     {"colors", 4, Vec4(1)},
                     {"stretches and frames", 4, Vec4(0)}}) {}
};

/// The frame of a flipbook that has played for `time`, or for a share of a life.
float frame_of(const Sprite& sprite, Seconds time, float share_of_life);

}  // namespace gnomon::detail
