#include "gnomon/platform/headless_context.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <string_view>
#include <vector>

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "gnomon/core/error.hpp"

namespace gnomon {
namespace {

template <class Function>
Function egl_extension(const char* name) {
  return reinterpret_cast<Function>(eglGetProcAddress(name));
}

/// The displays that work without a window system, best first. NVIDIA's driver is reached only as
/// a device; Mesa's surfaceless platform falls back to its software renderer.
std::vector<EGLDisplay> headless_displays() {
  std::vector<EGLDisplay> displays;
  const auto query_devices = egl_extension<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
  const auto describe = egl_extension<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
  std::array<EGLDeviceEXT, 16> devices{};
  EGLint count = 0;
  if (query_devices && describe && query_devices(devices.size(), devices.data(), &count)) {
    for (EGLDeviceEXT device : std::span(devices).first(count)) {
      const char* extensions = describe(device, EGL_EXTENSIONS);
      const bool software =
          extensions &&
          std::string_view(extensions).find("EGL_MESA_device_software") != std::string_view::npos;
      if (software) continue;
      displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
    }
  }
  displays.push_back(
      eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr));
  std::erase(displays, EGL_NO_DISPLAY);
  return displays;
}

EGLContext create_context(EGLDisplay display) {
  if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) {
    return EGL_NO_CONTEXT;
  }
  // clang-format off
  constexpr std::array<EGLint, 7> attributes{
      EGL_CONTEXT_MAJOR_VERSION, 4,
      EGL_CONTEXT_MINOR_VERSION, 5,
      EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
      EGL_NONE};
  // clang-format on
  return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
}

}  // namespace

HeadlessContext::HeadlessContext() {
  for (EGLDisplay display : headless_displays()) {
    context_ = create_context(display);
    if (context_ == EGL_NO_CONTEXT) continue;
    display_ = display;
    make_current();
    return;
  }
  throw Error(
      "OpenGL 4.5 is not available through EGL: install a graphics driver, or Mesa's software "
      "renderer (libegl-mesa0 and libgl1-mesa-dri on Debian)");
}

// The display stays initialised: EGL keeps one for the whole process, and others may be using it.
HeadlessContext::~HeadlessContext() {
  if (eglGetCurrentContext() == context_) {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  }
  eglDestroyContext(display_, context_);
}

void HeadlessContext::make_current() const {
  if (!eglBindAPI(EGL_OPENGL_API) ||
      !eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_)) {
    throw Error(
        "the OpenGL context cannot be made current: this thread has a window's context, "
        "or another thread has this one");
  }
}

GlLoader HeadlessContext::loader() const { return eglGetProcAddress; }

}  // namespace gnomon
