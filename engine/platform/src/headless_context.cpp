#include "gnomon/platform/headless_context.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <future>
#include <span>

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/format.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/file.hpp"
#include "gnomon/core/log.hpp"

#include "gl_debug.hpp"

namespace gnomon {
namespace {

template <class Function>
Function egl_extension(const char* name) {
  return reinterpret_cast<Function>(eglGetProcAddress(name));
}

/// The displays that work without a window system, GPUs first. NVIDIA's driver is reached only as a
/// device. Mesa's surfaceless platform is for drivers that list none, and for Zink.
std::vector<EGLDisplay> headless_displays() {
  std::vector<EGLDisplay> displays;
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
      (is_software ? software : displays.emplace_back()) =
          eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    }
  }
  const bool lists_gpus = !displays.empty();
  if (lists_gpus) displays.push_back(software);
  if (!lists_gpus || software == EGL_NO_DISPLAY) {
    displays.push_back(
        eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr));
  }
  std::erase(displays, EGL_NO_DISPLAY);
  return displays;
}

EGLContext create_context(EGLDisplay display) {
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

std::string current_device_name() {
  constexpr unsigned gl_renderer = 0x1F01;
  const char* name = egl_extension<const char* (*)(unsigned)>("glGetString")(gl_renderer);
  return name != nullptr ? name : "";
}

struct NamedDisplay {
  EGLDisplay display;
  std::string name;
};

/// Only a current context tells its name, so this asks on a thread of its own.
std::vector<NamedDisplay> named_displays() {
  const auto ask = [] {
    std::vector<NamedDisplay> found;
    for (EGLDisplay display : headless_displays()) {
      EGLContext context = create_context(display);
      if (context == EGL_NO_CONTEXT) continue;
      if (eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        found.push_back({display, current_device_name()});
      eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
      eglDestroyContext(display, context);
    }
    eglReleaseThread();
    return found;
  };
  return std::async(std::launch::async, ask).get();
}

/// Empty if the machine has no device at all.
std::vector<EGLDisplay> displays_matching(std::string_view wanted) {
  const std::vector<NamedDisplay> displays = named_displays();
  const bool is_index =
      wanted.size() <= 2 && wanted.find_first_not_of("0123456789") == std::string_view::npos;
  std::string others;
  for (std::size_t i = 0; i < displays.size(); ++i) {
    const bool matches =
        is_index
            ? wanted == std::to_string(i)
            : detail::lower_case(displays[i].name).find(detail::lower_case(std::string(wanted))) !=
                  std::string::npos;
    if (matches) return {displays[i].display};
    others += fmt::format("{}{} '{}'", i == 0 ? "" : ", ", i, displays[i].name);
  }
  if (displays.empty()) return {};
  throw Error(fmt::format("there is no graphics device '{}'; there are {}", wanted, others));
}

bool machine_has_gpu() {
  std::error_code ignored;
  return std::filesystem::exists("/dev/dri/renderD128", ignored) ||
         std::filesystem::exists("/dev/nvidiactl", ignored);
}

}  // namespace

HeadlessContext::HeadlessContext() : HeadlessContext(std::string_view()) {}

HeadlessContext::HeadlessContext(std::string_view device) {
  if (const char* variable = std::getenv("GNOMON_DEVICE"); device.empty() && variable != nullptr)
    device = variable;
  for (EGLDisplay display : device.empty() ? headless_displays() : displays_matching(device)) {
    context_ = create_context(display);
    if (context_ == EGL_NO_CONTEXT) continue;
    display_ = display;
    make_current();
    if (device.empty() && machine_has_gpu() && current_device_name().starts_with("llvmpipe")) {
      warn(
          "drawing on the CPU, since no driver offers OpenGL 4.5 on this machine's GPU; "
          "GNOMON_DEVICE=llvmpipe chooses that on purpose");
    }
    return;
  }
  throw Error(
      "OpenGL 4.5 is not available through EGL: install a graphics driver, or Mesa's software "
      "renderer (libegl-mesa0 and libgl1-mesa-dri on Debian)");
}

std::vector<std::string> HeadlessContext::devices() {
  std::vector<std::string> names;
  for (NamedDisplay& display : named_displays()) names.push_back(std::move(display.name));
  return names;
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
