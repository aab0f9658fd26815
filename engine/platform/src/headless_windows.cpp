// WGL makes no context without a window, so all contexts share one that is never shown.
#include <array>
#include <future>
#include <thread>

#include <windows.h>

#include "gl_debug.hpp"
#include "headless_system.hpp"

namespace gnomon::detail::headless {
namespace {

using GlFunction = void (*)();

GlFunction find_function(const char* name) {
  // The functions of OpenGL 1.1 come from opengl32.dll, and only the later ones from the driver.
  const FARPROC old = GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name);
  return reinterpret_cast<GlFunction>(old != nullptr ? old : wglGetProcAddress(name));
}

using CreateContext = HGLRC(WINAPI*)(HDC surface, HGLRC shared, const int* attributes);

struct HiddenWindow {
  HDC surface = nullptr;
  CreateContext create_context = nullptr;  ///< Null without a driver for OpenGL 3 or newer.
};

HiddenWindow open_hidden_window() {
  WNDCLASSW kind{};
  kind.style = CS_OWNDC;
  kind.lpfnWndProc = DefWindowProcW;
  kind.hInstance = GetModuleHandleW(nullptr);
  kind.lpszClassName = L"GnomonHeadless";
  RegisterClassW(&kind);
  const HWND window = CreateWindowExW(0, kind.lpszClassName, L"", WS_POPUP, 0, 0, 1, 1, nullptr,
                                      nullptr, kind.hInstance, nullptr);
  if (window == nullptr) return {};
  HiddenWindow hidden{GetDC(window)};
  PIXELFORMATDESCRIPTOR format{};
  format.nSize = sizeof(format);
  format.nVersion = 1;
  format.dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER;
  format.cColorBits = 24;
  SetPixelFormat(hidden.surface, ChoosePixelFormat(hidden.surface, &format), &format);

  // Only a current context, of any version, leads to the function that makes a newer one.
  const HGLRC first = wglCreateContext(hidden.surface);
  if (first == nullptr) return {};
  wglMakeCurrent(hidden.surface, first);
  hidden.create_context =
      reinterpret_cast<CreateContext>(find_function("wglCreateContextAttribsARB"));
  destroy_context(hidden.surface, first);
  return hidden;
}

/// A window ends with its thread, and must answer messages, so it has a thread of its own.
const HiddenWindow& hidden_window() {
  static const HiddenWindow window = [] {
    std::promise<HiddenWindow> promise;
    std::future<HiddenWindow> opened = promise.get_future();
    std::thread([promise = std::move(promise)]() mutable {
      promise.set_value(open_hidden_window());
      for (MSG message; GetMessageW(&message, nullptr, 0, 0) > 0;) {
        if (message.message != WM_CLOSE) DispatchMessageW(&message);
      }
    }).detach();
    return opened.get();
  }();
  return window;
}

}  // namespace

// Windows chooses a program's GPU itself.
std::vector<Display> displays() {
  if (hidden_window().create_context == nullptr) return {};
  return {hidden_window().surface};
}

Context create_context(Display display) {
  // From WGL_ARB_create_context, and its extensions for profiles and robustness.
  constexpr int major_version = 0x2091;
  constexpr int minor_version = 0x2092;
  constexpr int flags = 0x2094;
  constexpr int debug_bit = 1;
  constexpr int profile = 0x9126;
  constexpr int core_bit = 1;
  constexpr int reset_strategy = 0x8256;
  constexpr int lose_context_on_reset = 0x8252;
  // Not every driver can report a reset of the GPU.
  for (const bool reports_resets : {true, false}) {
    // clang-format off
    const std::array<int, 11> attributes{
        major_version, 4,
        minor_version, 5,
        profile, core_bit,
        flags, wants_debug_context() ? debug_bit : 0,
        reports_resets ? reset_strategy : 0, lose_context_on_reset,
        0};
    // clang-format on
    const HGLRC context =
        hidden_window().create_context(static_cast<HDC>(display), nullptr, attributes.data());
    if (context != nullptr) return context;
  }
  return nullptr;
}

void destroy_context(Display /*display*/, Context context) {
  if (wglGetCurrentContext() == context) wglMakeCurrent(nullptr, nullptr);
  wglDeleteContext(static_cast<HGLRC>(context));
}

bool make_current(Display display, Context context) {
  return wglMakeCurrent(static_cast<HDC>(display), static_cast<HGLRC>(context)) != FALSE;
}

void release_thread() {}

GlLoader loader() { return find_function; }

// Windows has no software OpenGL 4.5 to fall back to, so whoever has Mesa's there put it there.
bool machine_has_gpu() { return false; }

const char* no_driver_message() {
  return "OpenGL 4.5 is not available: install the graphics driver from the GPU's maker, or put "
         "Mesa's opengl32.dll beside the program";
}

}  // namespace gnomon::detail::headless
