#include "gnomon/platform/headless_context.hpp"

#include <cstdlib>
#include <future>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/file.hpp"
#include "gnomon/core/log.hpp"

#include "headless_system.hpp"

namespace gnomon {
namespace {

namespace headless = detail::headless;

std::string current_device_name() {
  constexpr unsigned gl_renderer = 0x1F01;
  const char* name =
      reinterpret_cast<const char* (*)(unsigned)>(headless::loader()("glGetString"))(gl_renderer);
  return name != nullptr ? name : "";
}

struct NamedDisplay {
  headless::Display display;
  std::string name;
};

/// Only a current context tells its name, so this asks on a thread of its own.
std::vector<NamedDisplay> named_displays() {
  const auto ask = [] {
    std::vector<NamedDisplay> found;
    for (headless::Display display : headless::displays()) {
      const headless::Context context = headless::create_context(display);
      if (context == nullptr) continue;
      if (headless::make_current(display, context))
        found.push_back({display, current_device_name()});
      headless::destroy_context(display, context);
    }
    headless::release_thread();
    return found;
  };
  return std::async(std::launch::async, ask).get();
}

/// Empty if the machine has no device at all.
std::vector<headless::Display> displays_matching(std::string_view wanted) {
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
    others += fmt::format("{}{}: '{}'", i == 0 ? "" : ", ", i, displays[i].name);
  }
  if (displays.empty()) return {};
  throw Error(fmt::format("there is no graphics device '{}'; the devices are {}", wanted, others));
}

}  // namespace

HeadlessContext::HeadlessContext() : HeadlessContext(std::string_view()) {}

HeadlessContext::HeadlessContext(std::string_view device) {
  if (const char* variable = std::getenv("GNOMON_DEVICE"); device.empty() && variable != nullptr)
    device = variable;
  for (headless::Display display :
       device.empty() ? headless::displays() : displays_matching(device)) {
    context_ = headless::create_context(display);
    if (context_ == nullptr) continue;
    display_ = display;
    make_current();
    if (device.empty() && headless::machine_has_gpu() &&
        current_device_name().starts_with("llvmpipe")) {
      warn(
          "drawing on the CPU, since no driver offers OpenGL 4.5 on this machine's GPU; "
          "GNOMON_DEVICE=llvmpipe chooses that on purpose");
    }
    return;
  }
  throw Error(headless::no_driver_message());
}

std::vector<std::string> HeadlessContext::devices() {
  std::vector<std::string> names;
  for (NamedDisplay& display : named_displays()) names.push_back(std::move(display.name));
  return names;
}

HeadlessContext::~HeadlessContext() { headless::destroy_context(display_, context_); }

void HeadlessContext::make_current() const {
  if (!headless::make_current(display_, context_)) {
    throw Error(
        "the OpenGL context cannot be made current: this thread has a window's context, "
        "or another thread has this one");
  }
}

GlLoader HeadlessContext::loader() const { return headless::loader(); }

}  // namespace gnomon
