#include "gnomon/platform/window.hpp"

#include <array>
#include <cmath>
#include <span>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/geometry2d.hpp"
#include "gnomon/core/image.hpp"
#include "gnomon/core/internal/require.hpp"

#include "event_source.hpp"
#include "gl_debug.hpp"
#include "glfw_system.hpp"

namespace gnomon {
namespace {

const char* glfw_error() {
  const char* description = nullptr;
  glfwGetError(&description);
  return description != nullptr ? description : "no cause given";
}

void require_window_size(Size size) {
  detail::require_between("the window's width", size.width, 1, max_image_side);
  detail::require_between("the window's height", size.height, 1, max_image_side);
}

GLFWwindow* create_window(const WindowOptions& options) {
  require_window_size(options.size);
  glfwDefaultWindowHints();
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);  // The renderer has its own.
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
  glfwWindowHint(GLFW_RESIZABLE, options.resizable ? GLFW_TRUE : GLFW_FALSE);
  glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, detail::wants_debug_context() ? GLFW_TRUE : GLFW_FALSE);
  // Not every driver can report a reset of the GPU.
  for (const int robustness : {GLFW_LOSE_CONTEXT_ON_RESET, GLFW_NO_ROBUSTNESS}) {
    glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, robustness);
    GLFWwindow* window = glfwCreateWindow(options.size.width, options.size.height,
                                          options.title.c_str(), nullptr, nullptr);
    if (window != nullptr) return window;
  }
  throw Error(fmt::format("cannot open a window with OpenGL 4.5: {}", glfw_error()));
}

/// GLFW only reads the pixels.
GLFWimage glfw_image(const Image& image, const std::string& use) {
  constexpr int longest_side = 1024;
  detail::require_between(use + "'s width", image.size.width, 1, longest_side);
  detail::require_between(use + "'s height", image.size.height, 1, longest_side);
  if (image.pixels.size() != static_cast<std::size_t>(image.size.area())) {
    throw Error(use + "'s pixels are not as many as its size says");
  }
  return {image.size.width, image.size.height,
          reinterpret_cast<unsigned char*>(const_cast<Rgba8*>(image.pixels.data()))};
}

Rect place_of(GLFWwindow* window) {
  glm::ivec4 place(0);
  glfwGetWindowPos(window, &place.x, &place.y);
  glfwGetWindowSize(window, &place.z, &place.w);
  const Vec4 rect = place;
  return {rect.x, rect.y, rect.z, rect.w};
}

GLFWmonitor* monitor_under(const Rect& place) {
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  GLFWmonitor* best = glfwGetPrimaryMonitor();
  float best_area = 0;
  for (GLFWmonitor* monitor : std::span(monitors, count)) {
    glm::ivec4 area(0);
    glfwGetMonitorWorkarea(monitor, &area.x, &area.y, &area.z, &area.w);
    const Vec4 rect = area;
    const Rect shared = intersection(place, {rect.x, rect.y, rect.z, rect.w});
    if (shared.empty() || shared.width * shared.height <= best_area) continue;
    best = monitor;
    best_area = shared.width * shared.height;
  }
  return best;
}

}  // namespace

struct Window::State {
  /// Keeps GLFW initialised while there is a window.
  class GlfwUser {
   public:
    GlfwUser() {
      if (users == 0) detail::prepare_glfw();
      if (!glfwInit()) throw Error(fmt::format("cannot open a window: {}", glfw_error()));
      ++users;
    }
    GlfwUser(const GlfwUser&) = delete;
    GlfwUser& operator=(const GlfwUser&) = delete;
    ~GlfwUser() {
      if (--users == 0) glfwTerminate();
    }

   private:
    static inline int users = 0;
  };

  explicit State(const WindowOptions& options)
      : window(create_window(options), &glfwDestroyWindow), events(window.get()) {}

  using OwnedCursor = std::unique_ptr<GLFWcursor, decltype(&glfwDestroyCursor)>;

  /// Takes `made`, which is null for the arrow. `which` is unset for an image.
  void use_cursor(GLFWcursor* made, std::optional<StandardCursor> which) {
    glfwSetCursor(window.get(), made);
    cursor.reset(made);
    standard_cursor = which;
    if (glfwGetInputMode(window.get(), GLFW_CURSOR) != GLFW_CURSOR_DISABLED) {
      glfwSetInputMode(window.get(), GLFW_CURSOR, uncaptured_mode());
    }
  }
  int uncaptured_mode() const {
    return standard_cursor == StandardCursor::hidden ? GLFW_CURSOR_HIDDEN : GLFW_CURSOR_NORMAL;
  }

  GlfwUser glfw;
  std::unique_ptr<GLFWwindow, decltype(&glfwDestroyWindow)> window;
  detail::EventSource events;
  OwnedCursor cursor{nullptr, &glfwDestroyCursor};
  std::optional<StandardCursor> standard_cursor = StandardCursor::arrow;
  Rect windowed_place;
  bool vsync = true;
  bool close_requested = false;
};

Window::Window(const WindowOptions& options) : state_(std::make_unique<State>(options)) {
  make_current();
  set_vsync(options.vsync);
  set_fullscreen(options.fullscreen);
}

Window::~Window() = default;

void Window::make_current() const { glfwMakeContextCurrent(state_->window.get()); }

GlLoader Window::loader() const { return glfwGetProcAddress; }

void Window::poll(Input& input) {
  GLFWwindow* window = state_->window.get();
  if (glfwGetWindowAttrib(window, GLFW_ICONIFIED)) {
    glfwWaitEventsTimeout(0.05);
  } else {
    glfwPollEvents();
  }
  state_->events.deliver(input);
  state_->close_requested = glfwWindowShouldClose(window) != 0;
  glfwSetWindowShouldClose(window, GLFW_FALSE);
}

void Window::present() { glfwSwapBuffers(state_->window.get()); }

bool Window::close_requested() const { return state_->close_requested; }

Size Window::size() const {
  Size size;
  if (glfwGetWindowAttrib(state_->window.get(), GLFW_ICONIFIED)) return size;
  glfwGetFramebufferSize(state_->window.get(), &size.width, &size.height);
  return size;
}

float Window::scale() const { return detail::display_scale(state_->window.get()); }

bool Window::focused() const {
  return glfwGetWindowAttrib(state_->window.get(), GLFW_FOCUSED) != 0;
}

void Window::set_title(const std::string& title) {
  glfwSetWindowTitle(state_->window.get(), title.c_str());
}

void Window::set_icon(const Image& icon) {
  const GLFWimage image = glfw_image(icon, "the icon");
  glfwSetWindowIcon(state_->window.get(), 1, &image);
}

void Window::set_logical_size(Size size) {
  require_window_size(size);
  const float units = detail::screen_units_per_pixel(state_->window.get());
  Rect& place = state_->windowed_place;
  place.width = std::ceil(size.width * units);
  place.height = std::ceil(size.height * units);
  if (!fullscreen()) glfwSetWindowSize(state_->window.get(), place.width, place.height);
}

bool Window::fullscreen() const { return glfwGetWindowMonitor(state_->window.get()) != nullptr; }

void Window::set_fullscreen(bool on) {
  if (on == fullscreen()) return;
  GLFWwindow* window = state_->window.get();
  Rect& place = state_->windowed_place;
  if (on) {
    place = place_of(window);
    GLFWmonitor* monitor = monitor_under(place);
    const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
    if (mode == nullptr) throw Error("there is no monitor for the window to fill");
    glfwSetWindowMonitor(window, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
  } else {
    glfwSetWindowMonitor(window, nullptr, place.x, place.y, place.width, place.height, 0);
  }
  set_vsync(vsync());  // Some drivers forget it here.
}

bool Window::vsync() const { return state_->vsync; }

void Window::set_vsync(bool on) {
  state_->vsync = on;
  make_current();
  glfwSwapInterval(on ? 1 : 0);
}

bool Window::pointer_captured() const {
  return glfwGetInputMode(state_->window.get(), GLFW_CURSOR) == GLFW_CURSOR_DISABLED;
}

void Window::set_pointer_captured(bool on) {
  if (on == pointer_captured()) return;
  GLFWwindow* window = state_->window.get();
  glfwSetInputMode(window, GLFW_CURSOR, on ? GLFW_CURSOR_DISABLED : state_->uncaptured_mode());
  if (glfwRawMouseMotionSupported()) glfwSetInputMode(window, GLFW_RAW_MOUSE_MOTION, on ? 1 : 0);
  state_->events.forget_pointer();
}

void Window::set_cursor(StandardCursor cursor) {
  detail::require_listed("the StandardCursor", cursor, StandardCursor::hidden);
  if (cursor == state_->standard_cursor) return;
  constexpr std::array shapes{0,
                              GLFW_IBEAM_CURSOR,
                              GLFW_CROSSHAIR_CURSOR,
                              GLFW_HAND_CURSOR,
                              GLFW_HRESIZE_CURSOR,
                              GLFW_VRESIZE_CURSOR,
                              0};
  const int shape = shapes[static_cast<std::size_t>(cursor)];
  state_->use_cursor(shape != 0 ? glfwCreateStandardCursor(shape) : nullptr, cursor);
}

void Window::set_cursor(const Image& image, Vec2 hot_spot) {
  const GLFWimage pixels = glfw_image(image, "the cursor");
  detail::require_between("the x of the cursor's hot spot", hot_spot.x, 0, pixels.width - 1);
  detail::require_between("the y of the cursor's hot spot", hot_spot.y, 0, pixels.height - 1);
  GLFWcursor* made =
      glfwCreateCursor(&pixels, static_cast<int>(hot_spot.x), static_cast<int>(hot_spot.y));
  if (made == nullptr) throw Error(fmt::format("cannot make a cursor: {}", glfw_error()));
  state_->use_cursor(made, std::nullopt);
}

}  // namespace gnomon
