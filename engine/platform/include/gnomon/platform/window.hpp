#pragma once

#include <memory>
#include <string>

#include "gnomon/core/gl_loader.hpp"
#include "gnomon/core/size.hpp"
#include "gnomon/platform/input.hpp"

namespace gnomon {

/// How a Window opens.
struct WindowOptions {
  std::string title = "Gnomon";
  Size size{1280, 720};  ///< Logical pixels.
  bool resizable = true;
  bool fullscreen = false;
  bool vsync = true;
};

/// A window with an OpenGL 4.5 core context. Use it from the main thread.
class Window {
 public:
  /// Makes the context current. Throws if there is no display, or no OpenGL 4.5.
  explicit Window(const WindowOptions& options = {});
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// For programs that have other contexts too.
  void make_current() const;
  GlLoader loader() const;

  /// Applies to `input` all that happened since the last call. While the window is minimised, it
  /// waits a little for an event, so that a loop does not spin.
  void poll(Input& input);
  /// Shows what was drawn to framebuffer 0.
  void present();
  /// Whether the last `poll` saw a click on the window's close button.
  bool close_requested() const;

  /// In device pixels. Empty while minimised.
  Size size() const;
  /// Device pixels in a logical one: 2 on a typical high-density display.
  float scale() const;
  bool focused() const;

  void set_title(const std::string& title);
  /// Asks for a size in logical pixels. The desktop may take a few frames, or refuse.
  void set_logical_size(Size size);

  bool fullscreen() const;
  /// Fills the monitor that holds most of the window, at that monitor's own resolution.
  void set_fullscreen(bool on);

  bool vsync() const;
  void set_vsync(bool on);

  bool pointer_captured() const;
  /// Hides the pointer and lets it move without end, for looking around.
  void set_pointer_captured(bool on);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gnomon
