#pragma once

#include "gnomon/render/renderer.hpp"

#include "compositor.hpp"
#include "render_textures.hpp"
#include "scene_renderer.hpp"

namespace gnomon::detail {

/// What a Renderer holds.
class RendererState {
 public:
  explicit RendererState(const gpu::Limits& device_limits)
      : limits(device_limits), scene(device_limits) {}

  static RendererState& of(const Renderer& renderer) { return *renderer.state_; }

  /// Runs `draw` from OpenGL's default state, leaves the state that Renderer documents even if it
  /// throws, and adds what it took to the statistics.
  template <class Draw>
  void run(Target target, Draw draw) {
    const gpu::Counters before = gpu::counters();
    const StateGuard guard(target);
    PassClock clock(stats.passes, waits_for_passes);
    draw(clock);
    add_to_stats(before);
  }

  gpu::Limits limits;
  DeviceInfo device;
  RenderSettings settings;
  RenderStats stats;
  bool waits_for_passes = false;

  SceneRenderer scene;
  Compositor compositor;
  gpu::RenderTexture offscreen;
  RenderTextures textures;
  ScreenPass shadow_preview{"shadow/preview.frag.glsl"};

 private:
  class StateGuard {
   public:
    explicit StateGuard(Target target) : target_(target) { gpu::reset_state(); }
    StateGuard(const StateGuard&) = delete;
    StateGuard& operator=(const StateGuard&) = delete;
    ~StateGuard() {
      gpu::reset_state();
      gpu::bind_framebuffer(target_.framebuffer, target_.size);
    }

   private:
    Target target_;
  };

  void add_to_stats(const gpu::Counters& before) {
    const gpu::Counters& now = gpu::counters();
    stats.draw_calls += static_cast<int>(now.draw_calls - before.draw_calls);
    stats.triangles += now.triangles - before.triangles;
    stats.uploaded_bytes += now.uploaded_bytes - before.uploaded_bytes;
    stats.interpolated_values += now.interpolated_values - before.interpolated_values;
    stats.gpu_bytes = now.bytes;
    stats.gpu_objects = now.objects;
  }
};

}  // namespace gnomon::detail
