#pragma once

#include <memory>
#include <string>

#include "gnomon/core/gl_loader.hpp"
#include "gnomon/core/image.hpp"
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

/// The desktop's own pictures of the pointer, and none at all.
enum class StandardCursor {
  arrow,
  text,
  crosshair,
  hand,
  resize_horizontal,
  resize_vertical,
  hidden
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
  /// For the title bar and the task bar, which scale it. Up to 1024 pixels a side; 48 is enough.
  void set_icon(const Image& icon);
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

  /// How the pointer looks over the window, while it is not captured.
  void set_cursor(StandardCursor cursor);
  /// The image is shown pixel for pixel, and has at most 1024 a side. `hot_spot` is the pixel of it
  /// that points.
  void set_cursor(const Image& image, Vec2 hot_spot);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gnomon
