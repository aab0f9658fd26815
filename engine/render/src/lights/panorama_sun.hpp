#pragma once

#include <memory>
#include <optional>

#include "gnomon/core/image.hpp"
#include "gnomon/core/internal/channels.hpp"
#include "gnomon/scene/light.hpp"

namespace gnomon::detail {

/// A panorama's sun as a light of its own, which can cast shadows.
struct PanoramaSun {
  Light light;
  Vec3 direction;                        ///< In which it shines, before the panorama is turned.
  std::shared_ptr<const HdrImage> rest;  ///< The panorama without it.
};

/// Finds a small spot that gives much of a panorama's light.
std::optional<PanoramaSun> find_sun(const HdrImage& panorama);

/// Where a direction lies in a panorama, from 0 to 1.
Vec2 panorama_place(Vec3 direction);

}  // namespace gnomon::detail
