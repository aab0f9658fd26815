#pragma once

#include <memory>

#include "gnomon/core/image.hpp"
#include "gnomon/gpu/texture.hpp"

namespace gnomon::detail {

/// The environment's panorama as a cube map with one roughness in each level.
class PanoramaMap {
 public:
  /// Filters and uploads the panorama if it is another than before, and binds it. Null frees it.
  void use(const std::shared_ptr<const HdrImage>& panorama);

  /// The illuminance that it gives a surface, on average over all directions.
  float mean_lux() const { return mean_lux_; }

 private:
  std::shared_ptr<const HdrImage> source_;
  gpu::Texture cube_;
  float mean_lux_ = 0;
};

}  // namespace gnomon::detail
