#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "gnomon/debug/stats_monitor.hpp"
#include "gnomon/platform/frame.hpp"
#include "gnomon/platform/input.hpp"
#include "gnomon/render/renderer.hpp"

namespace gnomon {

class Overlay;

/// Acts in the frame in which a figure crosses a threshold, and not again until it has come back.
struct Watch {
  Figure figure = Figure::frame_ms;
  double threshold = 50;  ///< In the figure's unit.
  bool rising = true;     ///< Otherwise it acts when the figure falls below the threshold.
  bool log = true;
  bool screenshot = false;  ///< Saves that frame, without the panel.
  bool pause = false;       ///< Stops time and shows the panel.
  std::function<void(double value)> call;
};

/// How a DebugPanel starts.
struct DebugPanelOptions {
  bool visible = true;
  std::optional<Key> toggle_key = Key::f1;
  std::filesystem::path screenshot_folder = ".";
  std::filesystem::path scene_file = "tuned.gnomon";  ///< What "Save" offers to write.
  std::filesystem::path asset_root;                   ///< Its SaveSceneOptions::asset_root.
};

/// Shows and tunes a renderer and the scene that it draws. With an App, all it takes is
/// `app.attach<DebugPanel>()`. Between `begin_frame` and `end_frame`, so anywhere in an App's loop,
/// the program may make Dear ImGui windows of its own.
///
/// It uses the renderer's OpenGL context, and leaves the state that the renderer does. The renderer
/// must outlive it, and both belong to one thread. Dear ImGui's own API is that library's to
/// change.
class DebugPanel {
 public:
  using Options = DebugPanelOptions;

  explicit DebugPanel(Renderer& renderer, Options options = {});
  DebugPanel(const DebugPanel&) = delete;
  DebugPanel& operator=(const DebugPanel&) = delete;
  ~DebugPanel();

  bool visible() const;
  void set_visible(bool visible);
  /// An App holds time still while this is true.
  bool paused() const;
  void set_paused(bool paused);
  /// The node in the inspector. False if there is none.
  Node selected() const;
  void select(Node node);

  const StatsMonitor& stats() const;
  /// Returns a number for `remove_watch`.
  int add_watch(Watch watch);
  void remove_watch(int watch);

  /// What "Copy as C++" copies: statements that repeat the tuning, given `renderer` and `scene`.
  std::string as_cpp() const;

  /// A program without an App calls these three in each frame. `begin_frame` comes before it reads
  /// the input, and takes from it what goes to the panel.
  void begin_frame(Input& input, const Frame& frame, Target target);
  /// After drawing the scene. Of several calls in a frame, the first counts.
  void inspect(Scene& scene, Node camera, Overlay* overlay = nullptr);
  /// Draws the panel and the program's own windows.
  void end_frame();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gnomon
