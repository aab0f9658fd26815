#pragma once

#include <list>
#include <memory>

#include "gnomon/core/image.hpp"
#include "gnomon/gpu/program.hpp"
#include "gnomon/gpu/texture.hpp"

#include "lights/active_lights.hpp"

namespace gnomon::detail {

/// Panoramas as cube maps with one roughness in each level. Each lasts as long as its image.
class EnvironmentMaps {
 public:
  using Panorama = std::shared_ptr<const HdrImage>;

  explicit EnvironmentMaps(gpu::ProgramVariants& program) : program_(program) {}

  /// Filters a new one, in passes of its own. Null for no panorama.
  const gpu::Texture* cube_for(const Panorama& panorama) {
    return panorama ? &entry_for(panorama).cube : nullptr;
  }
  /// The illuminance that it gives a surface, on average over all directions.
  float mean_lux(const Panorama& panorama) { return panorama ? entry_for(panorama).mean_lux : 0; }
  /// A very small copy. Null for no panorama.
  Panorama small(const Panorama& panorama) {
    return panorama ? entry_for(panorama).small : nullptr;
  }
  /// Null unless the settings let a panorama's sun cast shadows, and it has one.
  const PanoramaSun* sun_of(const RenderSettings& settings);
  /// The panorama that lights the scene besides that sun.
  const Panorama& light_of(const RenderSettings& settings) {
    const PanoramaSun* sun = sun_of(settings);
    return sun != nullptr ? sun->rest : settings.environment.panorama;
  }
  void retire();

 private:
  struct Entry {
    std::weak_ptr<const HdrImage> panorama;
    gpu::Texture cube;
    float mean_lux = 0;
    Panorama small;
  };
  struct Searched {
    std::weak_ptr<const HdrImage> panorama;
    std::optional<PanoramaSun> sun;
  };

  const Entry& entry_for(const Panorama& panorama);

  gpu::ProgramVariants& program_;
  std::list<Entry> entries_;  // The most recent first.
  std::list<Searched> searched_;
};

}  // namespace gnomon::detail
