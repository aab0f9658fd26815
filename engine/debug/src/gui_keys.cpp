#include "gui_keys.hpp"

#include <string>

#include "gnomon/platform/clipboard.hpp"

// Key events came with Dear ImGui 1.87, and got today's names in 1.89. Debian 12 has 1.86.
#define GNOMON_IMGUI_KEY_EVENTS (IMGUI_VERSION_NUM >= 18900)

namespace gnomon::debug {
namespace {

/// From `ours` on, `count` keys follow each other in both enumerations.
struct KeyRun {
  Key ours;
  ImGuiKey theirs;
  int count = 1;
};

// clang-format off
constexpr KeyRun key_runs[] = {
    {Key::tab, ImGuiKey_Tab}, {Key::left, ImGuiKey_LeftArrow}, {Key::right, ImGuiKey_RightArrow},
    {Key::up, ImGuiKey_UpArrow}, {Key::down, ImGuiKey_DownArrow}, {Key::home, ImGuiKey_Home},
    {Key::end, ImGuiKey_End}, {Key::page_up, ImGuiKey_PageUp}, {Key::page_down, ImGuiKey_PageDown},
    {Key::insert, ImGuiKey_Insert}, {Key::del, ImGuiKey_Delete}, {Key::space, ImGuiKey_Space},
    {Key::backspace, ImGuiKey_Backspace}, {Key::enter, ImGuiKey_Enter},
    {Key::escape, ImGuiKey_Escape},
#if GNOMON_IMGUI_KEY_EVENTS
    {Key::a, ImGuiKey_A, 26}, {Key::digit0, ImGuiKey_0, 10}, {Key::f1, ImGuiKey_F1, 12},
    {Key::apostrophe, ImGuiKey_Apostrophe, 11}, {Key::caps_lock, ImGuiKey_CapsLock, 5},
    {Key::keypad0, ImGuiKey_Keypad0, 16}, {Key::menu, ImGuiKey_Menu},
    {Key::left_shift, ImGuiKey_LeftShift}, {Key::left_control, ImGuiKey_LeftCtrl},
    {Key::right_shift, ImGuiKey_RightShift}, {Key::right_control, ImGuiKey_RightCtrl},
    {Key::left_alt, ImGuiKey_LeftAlt, 2}, {Key::right_alt, ImGuiKey_RightAlt, 2},
#else
    {Key::keypad_enter, ImGuiKey_KeyPadEnter}, {Key::a, ImGuiKey_A}, {Key::c, ImGuiKey_C},
    {Key::v, ImGuiKey_V}, {Key::x, ImGuiKey_X}, {Key::y, ImGuiKey_Y}, {Key::z, ImGuiKey_Z},
#endif
};
// clang-format on

const char* read_clipboard() {
  static std::string text;
  text = clipboard_text();
  return text.c_str();
}

}  // namespace

void map_keys_and_clipboard(ImGuiIO& io) {
#if GNOMON_IMGUI_KEY_EVENTS
  io.ConfigInputTrickleEventQueue = false;  // GuiInput spreads the events over frames.
#else
  for (const KeyRun& run : key_runs) io.KeyMap[run.theirs] = static_cast<int>(run.ours);
#endif

  const auto get = [](auto* /*context*/) { return read_clipboard(); };
  const auto set = [](auto* /*context*/, const char* text) { set_clipboard_text(text); };
#if IMGUI_VERSION_NUM >= 19110
  ImGui::GetPlatformIO().Platform_GetClipboardTextFn = get;
  ImGui::GetPlatformIO().Platform_SetClipboardTextFn = set;
#else
  io.GetClipboardTextFn = get;
  io.SetClipboardTextFn = set;
#endif
}

void send_key(ImGuiIO& io, HeldKeys& held, const KeyEvent& event) {
  held.set(static_cast<std::size_t>(event.key), event.down);
  const auto either = [&](Key left, Key right) {
    return held.test(static_cast<std::size_t>(left)) || held.test(static_cast<std::size_t>(right));
  };
  const bool control = either(Key::left_control, Key::right_control);
  const bool shift = either(Key::left_shift, Key::right_shift);
  const bool alt = either(Key::left_alt, Key::right_alt);
  const bool super = either(Key::left_super, Key::right_super);
#if GNOMON_IMGUI_KEY_EVENTS
  io.AddKeyEvent(ImGuiMod_Ctrl, control);
  io.AddKeyEvent(ImGuiMod_Shift, shift);
  io.AddKeyEvent(ImGuiMod_Alt, alt);
  io.AddKeyEvent(ImGuiMod_Super, super);
  for (const KeyRun& run : key_runs) {
    const int place = static_cast<int>(event.key) - static_cast<int>(run.ours);
    if (place < 0 || place >= run.count) continue;
    io.AddKeyEvent(static_cast<ImGuiKey>(run.theirs + place), event.down);
  }
#else
  io.KeyCtrl = control;
  io.KeyShift = shift;
  io.KeyAlt = alt;
  io.KeySuper = super;
  io.KeysDown[static_cast<int>(event.key)] = event.down;
#endif
}

}  // namespace gnomon::debug
