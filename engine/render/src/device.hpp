#pragma once

#include "gnomon/gpu/pass_timer.hpp"
#include "gnomon/gpu/target_pool.hpp"

#include "lights/environment_maps.hpp"
#include "programs.hpp"
#include "resources/render_textures.hpp"
#include "resources/resource_cache.hpp"

namespace gnomon::detail {

/// What all scenes and views of a renderer share: programs, the GPU's copies of resources, and the
/// pool of targets.
struct Device {
  gpu::Context context;  ///< First, since all that follows is made in it.
  Programs programs;
  ResourceCache resources{programs};
  EnvironmentMaps environments{programs.prefilter};
  RenderTextures render_textures;
  gpu::TargetPool targets;
  gpu::PassTimer timer;

  std::optional<std::size_t> upload_limit;
  bool live = false;
  bool cascades_frozen = false;
};

}  // namespace gnomon::detail
