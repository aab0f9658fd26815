#include <cstdlib>

#include <GLFW/glfw3.h>

#include "glfw_system.hpp"

namespace gnomon::detail {

// GLFW 3.4 would try Wayland first, whose library prints an error where there is none.
void prepare_glfw() {
#ifdef GLFW_PLATFORM
  const bool only_x11 =
      std::getenv("WAYLAND_DISPLAY") == nullptr && glfwPlatformSupported(GLFW_PLATFORM_X11);
  glfwInitHint(GLFW_PLATFORM, only_x11 ? GLFW_PLATFORM_X11 : GLFW_ANY_PLATFORM);
#endif
}

}  // namespace gnomon::detail
