#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "gnomon/core/time.hpp"

namespace gnomon {

/// What one step of a frame took. The names are for people, and may change.
struct PassTime {
  std::string_view name;  ///< Such as "shadows". The text lives as long as the program.
  Seconds time{0};
};

/// The probes of the last view that was drawn. All but `settled` are of their latest update.
struct IndirectLightStats {
  int probes = 0;  ///< That the picture takes light from.
  std::size_t rays = 0;
  std::size_t bytes = 0;  ///< What counts against the budget.
  Seconds update_time{0};
  int updates = 0;      ///< So far. A still scene under a still camera needs none.
  bool settled = true;  ///< False while a live renderer's light is on its way.
};

/// What the last drawn scene took, with the overlays drawn since.
struct RenderStats {
  int draw_calls = 0;
  int models = 0;             ///< In the camera's view.
  int models_waiting = 0;     ///< For their upload, or for a program.
  std::size_t triangles = 0;  ///< In all passes.
  int lights = 0;             ///< That reach the view.
  int shadow_lights = 0;      ///< Those of them that have shadow maps.
  int shadow_maps = 0;        ///< Cascades, spot maps and point-light faces in use.
  int shadow_maps_redrawn = 0;
  std::size_t uploaded_bytes = 0;
  std::size_t interpolated_values = 0;  ///< Of arrays in transition.
  std::size_t gpu_bytes = 0;            ///< In all buffers and textures.
  std::size_t shadow_bytes = 0;         ///< The part of that in shadow maps.
  int gpu_objects = 0;
  /// The passes that ran, in order. A time covers issuing the commands, and also carrying them out
  /// while `Renderer::set_pass_timing` is on.
  std::vector<PassTime> passes;
  std::size_t gl_calls = 0;
  int programs_linked = 0;
  IndirectLightStats indirect_light;
};

/// The GPU and its driver, as OpenGL reports them.
struct DeviceInfo {
  std::string name;
  std::string vendor;
  std::string version;
  bool software = false;  ///< Rendering runs on the CPU.
  int max_texture_size = 0;
  int max_texture_layers = 0;
  float max_anisotropy = 1;
};

}  // namespace gnomon
