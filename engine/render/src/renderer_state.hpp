#pragma once

#include <list>

#include "gnomon/render/renderer.hpp"

#include "compositor/compositor.hpp"
#include "frame.hpp"
#include "passes/picker.hpp"

namespace gnomon::detail {

/// What a Renderer holds.
class RendererState {
 public:
  static RendererState& of(const Renderer& renderer) { return *renderer.state_; }

  /// Runs `draw` from a known state of OpenGL, leaves the state that Renderer documents even if it
  /// throws, and adds what it took to the statistics.
  template <class Draw>
  void run(Target target, const Draw& draw) {
    const Session session(*this, target);
    draw();
    session.add_to_stats();
  }

  void draw(Graph& graph, Node camera, Target target);
  float warm_up(Graph& graph, const WarmUpOptions& options);
  SceneState& state_of(Graph& graph) { return *slot_of(graph).state; }
  /// The scene that was drawn last; null once that has ended.
  const SceneState* last_scene() const;

  Device device;
  DeviceInfo info;
  RenderSettings settings;
  RenderStats stats;
  bool times_gpu = false;
  std::uint64_t window_draws = 0;
  Effects effects;
  Compositor compositor{device.resources.arrays()};
  Picker picker;
  gpu::RenderTarget offscreen;

 private:
  struct SceneSlot {
    Node root;
    SceneFeatures expected;
    std::uint64_t last_used = 0;
    std::unique_ptr<SceneState> state;  // Null while the scene is left undrawn for long.
  };

  class Session {
   public:
    Session(RendererState& renderer, Target target);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();
    void add_to_stats() const;

   private:
    RendererState& renderer_;
    Target target_;
    std::size_t calls_before_ = gpu::gl_calls();
    gpu::Context::Drawing drawing_;
    gpu::Counters before_ = gpu::counters();
  };

  SceneSlot& slot_of(Graph& graph);
  /// Frees what belongs to scenes, views and resources that are gone, or long unused.
  void retire();

  std::list<SceneSlot> scenes_;
  Node last_root_;
  std::uint64_t scene_draws_ = 0;
};

}  // namespace gnomon::detail
