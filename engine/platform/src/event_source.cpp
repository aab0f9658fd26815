#include "event_source.hpp"

#include <span>
#include <utility>

#include "gnomon/core/internal/utf8.hpp"

namespace gnomon::detail {
namespace {

/// Keys that follow each other in both enumerations.
struct KeyRun {
  int first_code;
  int last_code;
  Key first;
};

constexpr std::array key_runs{
    KeyRun{GLFW_KEY_A, GLFW_KEY_Z, Key::a},
    KeyRun{GLFW_KEY_0, GLFW_KEY_9, Key::digit0},
    KeyRun{GLFW_KEY_F1, GLFW_KEY_F12, Key::f1},
    KeyRun{GLFW_KEY_SPACE, GLFW_KEY_SPACE, Key::space},
    KeyRun{GLFW_KEY_APOSTROPHE, GLFW_KEY_APOSTROPHE, Key::apostrophe},
    KeyRun{GLFW_KEY_COMMA, GLFW_KEY_SLASH, Key::comma},
    KeyRun{GLFW_KEY_SEMICOLON, GLFW_KEY_SEMICOLON, Key::semicolon},
    KeyRun{GLFW_KEY_EQUAL, GLFW_KEY_EQUAL, Key::equal},
    KeyRun{GLFW_KEY_LEFT_BRACKET, GLFW_KEY_RIGHT_BRACKET, Key::left_bracket},
    KeyRun{GLFW_KEY_GRAVE_ACCENT, GLFW_KEY_GRAVE_ACCENT, Key::grave},
    KeyRun{GLFW_KEY_ESCAPE, GLFW_KEY_END, Key::escape},
    KeyRun{GLFW_KEY_CAPS_LOCK, GLFW_KEY_PAUSE, Key::caps_lock},
    KeyRun{GLFW_KEY_KP_0, GLFW_KEY_KP_ENTER, Key::keypad0},
    KeyRun{GLFW_KEY_LEFT_SHIFT, GLFW_KEY_MENU, Key::left_shift}};

std::optional<Key> key_of(int code) {
  for (const KeyRun& run : key_runs) {
    if (code < run.first_code || code > run.last_code) continue;
    return static_cast<Key>(static_cast<int>(run.first) + code - run.first_code);
  }
  return std::nullopt;
}

}  // namespace

float display_scale(GLFWwindow* window) {
  float scale = 1;
  glfwGetWindowContentScale(window, &scale, nullptr);
  return scale > 0 ? scale : 1;
}

float screen_units_per_pixel(GLFWwindow* window) {
  int units = 0;
  int pixels = 0;
  glfwGetWindowSize(window, &units, nullptr);
  glfwGetFramebufferSize(window, &pixels, nullptr);
  return units > 0 && pixels > 0 ? display_scale(window) * units / pixels : 1;
}

EventSource::EventSource(GLFWwindow* window) : window_(window) {
  glfwSetWindowUserPointer(window, this);
  glfwSetKeyCallback(window, [](GLFWwindow* from, int code, int, int action, int) {
    if (const std::optional<Key> key = key_of(code)) {
      of(from).queue_.emplace_back(KeyEvent{*key, action != GLFW_RELEASE});
    }
  });
  glfwSetCharCallback(window, [](GLFWwindow* from, unsigned character) {
    std::string text;
    append_utf8(text, character);
    of(from).queue_.emplace_back(TextEvent{std::move(text)});
  });
  glfwSetMouseButtonCallback(window, [](GLFWwindow* from, int button, int action, int) {
    if (button > static_cast<int>(MouseButton::forward)) return;
    of(from).queue_.emplace_back(
        MouseButtonEvent{static_cast<MouseButton>(button), action != GLFW_RELEASE});
  });
  glfwSetCursorPosCallback(
      window, [](GLFWwindow* from, double x, double y) { of(from).move_pointer(x, y); });
  glfwSetCursorEnterCallback(window, [](GLFWwindow* from, int) { of(from).forget_pointer(); });
  glfwSetScrollCallback(window, [](GLFWwindow* from, double x, double y) {
    of(from).queue_.emplace_back(WheelEvent{Vec2(x, y)});
  });
  glfwSetDropCallback(window, [](GLFWwindow* from, int count, const char** paths) {
    for (const char* path : std::span(paths, count)) {
      of(from).queue_.emplace_back(DropEvent{reinterpret_cast<const char8_t*>(path)});
    }
  });
}

EventSource& EventSource::of(GLFWwindow* window) {
  return *static_cast<EventSource*>(glfwGetWindowUserPointer(window));
}

void EventSource::deliver(Input& input) {
  for (int index = 0; index < max_gamepads; ++index) poll_gamepad(index);
  if (queue_.empty()) return;
  const float units = screen_units_per_pixel(window_);
  for (InputEvent& event : queue_) {
    if (auto* pointer = std::get_if<PointerEvent>(&event)) {
      pointer->position /= units;
      pointer->motion /= units;
    }
    input.apply(std::move(event));
  }
  queue_.clear();
}

void EventSource::move_pointer(double x, double y) {
  const glm::dvec2 position(x, y);
  const bool captured = glfwGetInputMode(window_, GLFW_CURSOR) == GLFW_CURSOR_DISABLED;
  queue_.emplace_back(PointerEvent{position, position - pointer_.value_or(position), captured});
  pointer_ = position;
}

void EventSource::poll_gamepad(int index) {
  PadState& pad = pads_[index];
  GLFWgamepadstate state{};
  if (!glfwGetGamepadState(GLFW_JOYSTICK_1 + index, &state)) {
    if (pad.axes.connected) queue_.emplace_back(GamepadEvent{index, false});
    pad = {};
    return;
  }
  const GamepadEvent axes{
      .gamepad = index,
      .left_stick = {state.axes[GLFW_GAMEPAD_AXIS_LEFT_X], -state.axes[GLFW_GAMEPAD_AXIS_LEFT_Y]},
      .right_stick = {state.axes[GLFW_GAMEPAD_AXIS_RIGHT_X],
                      -state.axes[GLFW_GAMEPAD_AXIS_RIGHT_Y]},
      .left_trigger = (state.axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER] + 1) / 2,
      .right_trigger = (state.axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] + 1) / 2};
  if (std::exchange(pad.axes, axes) != axes) queue_.emplace_back(axes);
  for (std::size_t button = 0; button < pad.buttons.size(); ++button) {
    const bool down = state.buttons[button] == GLFW_PRESS;
    if (std::exchange(pad.buttons[button], down) == down) continue;
    queue_.emplace_back(GamepadButtonEvent{index, static_cast<GamepadButton>(button), down});
  }
}

}  // namespace gnomon::detail
