#pragma once

#include <chrono>
#include <vector>

#include "gnomon/app/app.hpp"
#include "gnomon/platform/headless_context.hpp"
#include "gnomon/render/render_texture.hpp"

#include "launch.hpp"

namespace gnomon {

class OverlayInput;

namespace detail {

/// Tells whether callbacks have left a scene and its camera. A callback may even destroy the
/// objects, so only handles can tell.
class SceneWatch {
 public:
  SceneWatch(const Scene& scene, Node camera)
      : root_(scene.root()), camera_(camera), had_camera_(static_cast<bool>(camera)) {}

  bool intact() const { return root_ && (camera_ || !had_camera_); }

 private:
  Node root_;
  Node camera_;
  bool had_camera_;
};

}  // namespace detail

struct App::State {
  using Clock = std::chrono::steady_clock;

  explicit State(const AppOptions& app_options);

  void end_frame();
  void begin_frame();
  Seconds measure_step();
  /// True the first time in a frame that it is asked about a scene or an overlay.
  bool first_draw_of(const void* subject);
  void require_frame() const;
  void update(Scene& scene);
  /// False if a callback ends the overlay.
  bool update(Overlay& overlay);
  void inspect(Scene& scene, Node camera, Overlay* overlay);
  /// Draws the scene into `picture`, as the frame would show it at that size.
  Target draw_aside(const Scene& scene, Node camera, const RenderTexture& picture);

  AppOptions options;
  detail::Launch launch;
  std::unique_ptr<HeadlessContext> headless;
  std::unique_ptr<Window> window;
  Renderer renderer;
  std::vector<ToolCalls> tools;  // After the renderer and the context, which they use to the last.
  std::size_t tools_in_frame = 0;
  std::optional<RenderTexture> headless_picture;  // Renderer::offscreen is left to the program.
  Target target;
  Input input;
  // Set when the first overlay is drawn. A direct call would link overlays into every program.
  std::shared_ptr<OverlayInput> overlay_input;
  void (OverlayInput::*share_input)(Input&) = nullptr;
  Scene blank_scene;  // What tools inspect in a frame that has only an overlay.
  Node blank_camera;
  Frame frame{.index = -1};
  Seconds overlay_delta{0};
  double time_scale = 1;
  bool paused = false;
  Clock::time_point frame_start;
  std::vector<const void*> drawn;
  std::uint64_t draws_before_frame = 0;
  bool in_frame = false;
  bool abandoned = false;  // This frame is not to be shown.
  bool quitting = false;
};

}  // namespace gnomon
