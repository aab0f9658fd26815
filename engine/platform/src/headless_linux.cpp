#include <array>
#include <filesystem>
#include <span>

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "gl_debug.hpp"
#include "headless_system.hpp"

namespace gnomon::detail::headless {
namespace {

template <class Function>
Function egl_extension(const char* name) {
  return reinterpret_cast<Function>(eglGetProcAddress(name));
}

}  // namespace

// The displays that work without a window system, GPUs first. NVIDIA's driver is reached only as a
// device. Mesa's surfaceless platform is for drivers that list none, and for Zink.
std::vector<Display> displays() {
  std::vector<EGLDisplay> found;
  EGLDisplay software = EGL_NO_DISPLAY;
  const auto query_devices = egl_extension<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
  const auto describe = egl_extension<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
  std::array<EGLDeviceEXT, 32> devices{};
  EGLint count = 0;
  if (query_devices && describe && query_devices(devices.size(), devices.data(), &count)) {
    for (EGLDeviceEXT device : std::span(devices).first(count)) {
      const char* extensions = describe(device, EGL_EXTENSIONS);
      const bool is_software =
          extensions &&
          std::string_view(extensions).find("EGL_MESA_device_software") != std::string_view::npos;
      (is_software ? software : found.emplace_back()) =
          eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    }
  }
  const bool lists_gpus = !found.empty();
  if (lists_gpus) found.push_back(software);
  if (!lists_gpus || software == EGL_NO_DISPLAY) {
    found.push_back(
        eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr));
  }
  std::erase(found, EGL_NO_DISPLAY);
  return found;
}

Context create_context(Display display) {
  if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API))
    return EGL_NO_CONTEXT;
  // Not every driver can report a reset of the GPU.
  for (const bool reports_resets : {true, false}) {
    // clang-format off
    const std::array<EGLint, 11> attributes{
        EGL_CONTEXT_MAJOR_VERSION, 4,
        EGL_CONTEXT_MINOR_VERSION, 5,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_CONTEXT_OPENGL_DEBUG, detail::wants_debug_context() ? EGL_TRUE : EGL_FALSE,
        reports_resets ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY : EGL_NONE, EGL_LOSE_CONTEXT_ON_RESET,
        EGL_NONE};
    // clang-format on
    EGLContext context =
        eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
    if (context != EGL_NO_CONTEXT) return context;
  }
  return EGL_NO_CONTEXT;
}

void destroy_context(Display display, Context context) {
  if (eglGetCurrentContext() == context) {
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  }
  eglDestroyContext(display, context);
}

bool make_current(Display display, Context context) {
  return eglBindAPI(EGL_OPENGL_API) &&
         eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

void release_thread() { eglReleaseThread(); }

GlLoader loader() { return eglGetProcAddress; }

bool machine_has_gpu() {
  std::error_code ignored;
  return std::filesystem::exists("/dev/dri/renderD128", ignored) ||
         std::filesystem::exists("/dev/nvidiactl", ignored);
}

const char* no_driver_message() {
  return "OpenGL 4.5 is not available through EGL: install a graphics driver, or Mesa's software "
         "renderer (libegl-mesa0 and libgl1-mesa-dri on Debian)";
}

}  // namespace gnomon::detail::headless
