#include "gnomon/scene/sprite.hpp"

#include <algorithm>
#include <cmath>

#include "gnomon/core/internal/field_walker.hpp"
#include "gnomon/scene/detail/descriptions.hpp"
#include "gnomon/scene/internal/sprite_set.hpp"

namespace gnomon {

void Sprite::validate() const { detail::validate_fields(detail::described(*this), "Sprite."); }

float detail::frame_of(const Sprite& sprite, Seconds time, float share_of_life) {
  const double count = sprite.columns * sprite.rows;
  const double frame = sprite.frame_rate > 0
                           ? std::fmod(sprite.frame + time.count() * sprite.frame_rate, count)
                           : sprite.frame + (count - sprite.frame) * share_of_life;
  return static_cast<float>(std::min(std::floor(frame), count - 1));
}

}  // namespace gnomon
