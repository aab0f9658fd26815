#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "gnomon/platform/frame.hpp"
#include "gnomon/platform/window.hpp"
#include "gnomon/render/renderer.hpp"

namespace gnomon {

class Overlay;

/// What `main` was given.
struct Arguments {
  int count = 0;
  const char* const* values = nullptr;
};

/// How an App starts.
struct AppOptions {
  std::string title = "Gnomon";
  /// App takes `--size WxH`, `--frames N` and `--screenshot PNG`, which override the options of
  /// those names, and `--help` or `-h`.
  Arguments args;
  Size size{1280, 720};  ///< Logical pixels.
  RenderSettings settings;
  /// With either of these, App runs without a display and in steps of exactly 1/60 s: for this many
  /// frames or else one, of which it saves the last.
  std::optional<int> frames;
  std::filesystem::path screenshot;
  bool resizable = true;
  bool fullscreen = false;
  bool vsync = true;
  std::optional<Key> quit_key = Key::escape;
  std::optional<Key> fullscreen_key = Key::f11;
  std::string help;    ///< For `--help`: the program's own arguments and controls.
  std::string device;  ///< The GPU to draw with when there is no window: see HeadlessContext.
};

/// A window or a headless context, a renderer, input and a clock. The program owns the loop:
///
///     while (auto frame = app.next_frame()) app.draw(scene, camera);
///
/// Once there has been an App, an Error that nothing catches ends the program with its one line and
/// exit status 1. Wrong arguments end it with status 2, and `--help` with 0. SIGXFSZ is ignored, so
/// that a limit on file sizes is an Error like a full disk. Use it from the main thread.
class App {
 public:
  explicit App(const AppOptions& options = {});
  App(const App&) = delete;
  App& operator=(const App&) = delete;
  ~App();

  /// Shows the frame before, if the renderer drew into it, and gathers input for the next. Nothing,
  /// when it is time to end. After a stall a frame's real delta is at most a quarter of a second.
  std::optional<Frame> next_frame();
  /// Makes the next call of `next_frame` return nothing.
  void quit();

  /// From the next frame on, a pause makes `Frame::delta` 0, and the time scale multiplies it.
  /// Neither affects overlays. The panel has a pause of its own, which stops them too.
  bool paused() const;
  void set_paused(bool paused);
  double time_scale() const;
  void set_time_scale(double scale);  ///< From 0 to 1000.

  /// Moves the scene's and the overlay's time on, once a frame, and draws them. If a callback
  /// ends or replaces the scene, the camera or the overlay, the frame before stays on the screen.
  void draw(Scene& scene, Node camera);
  void draw(Scene& scene, Node camera, Overlay& overlay);
  /// An overlay alone: over what `draw` has drawn in this frame, or else over the background.
  void draw(Overlay& overlay);

  Input& input();
  Renderer& renderer();
  /// Null when running without a display.
  Window* window();
  /// Where this frame is drawn.
  Target target() const;
  /// What has been drawn in this frame.
  Image screenshot();
  /// A picture of any size, drawn aside with time standing still. The overlay, points, lines and
  /// outlines grow with its height.
  Image screenshot(const Scene& scene, Node camera, Size size);
  Image screenshot(const Scene& scene, Node camera, Size size, Overlay* overlay);
  /// The arguments that App did not take, without the program's name.
  std::span<const std::string> arguments() const;

  /// Makes a tool that lives as long as the App: `app.attach<DebugPanel>()`. It sees each frame's
  /// input before the program does, and draws after it. DebugPanel is the only stable tool: what
  /// App asks of any other may change.
  template <class Tool>
  Tool& attach(typename Tool::Options options = {}) {
    const auto tool = std::make_shared<Tool>(renderer(), std::move(options));
    add_tool({std::bind_front(&Tool::paused, tool), std::bind_front(&Tool::begin_frame, tool),
              std::bind_front(&Tool::inspect, tool), std::bind_front(&Tool::end_frame, tool)});
    return *tool;
  }

 private:
  struct State;
  struct ToolCalls {
    std::function<bool()> paused;
    std::function<void(Input&, const Frame&, Target)> begin_frame;
    std::function<void(Scene&, Node, Overlay*)> inspect;
    std::function<void()> end_frame;
  };

  void add_tool(ToolCalls tool);

  std::unique_ptr<State> state_;
};

}  // namespace gnomon
