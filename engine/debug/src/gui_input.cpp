#include "gui_input.hpp"

#include <cfloat>
#include <utility>

#include "gnomon/platform/clipboard.hpp"

namespace gnomon::debug {
namespace {

/// Applies one frame's share of the events. Each call says whether the event went in.
class FrameFeeder {
 public:
  explicit FrameFeeder(ImGuiIO& io) : io_(io) {}

  bool operator()(const PointerEvent& event) {
    if (clicked_ || scrolled_) return false;
    io_.MousePos =
        event.captured ? ImVec2(-FLT_MAX, -FLT_MAX) : ImVec2(event.position.x, event.position.y);
    return moved_ = true;
  }

  // Tabs, among others, must be hovered for a frame before they take a click.
  bool operator()(const MouseButtonEvent& event) {
    if (moved_ || clicked_ || keys_.any() || typed_) return false;
    io_.MouseDown[static_cast<int>(event.button)] = event.down;
    return clicked_ = true;
  }

  bool operator()(const WheelEvent& event) {
    io_.MouseWheelH += event.notches.x;
    io_.MouseWheel += event.notches.y;
    return scrolled_ = true;
  }

  bool operator()(const KeyEvent& event) {
    const auto key = static_cast<std::size_t>(event.key);
    if (io_.KeysDown[key] == event.down) return true;
    const bool edits = event.key >= Key::escape && event.key <= Key::end;
    const bool modifies = event.key >= Key::left_shift;
    if (io_.WantTextInput && !edits && !modifies && !io_.KeyCtrl && keys_.none()) {
      io_.KeysDown[key] = event.down;  // Text events change no state, so any number fit in a frame.
      return true;
    }
    if (keys_.test(key) || clicked_ || ((edits || modifies) && (typed_ || keys_.any()))) {
      return false;
    }
    io_.KeysDown[key] = event.down;
    keys_.set(key);
    return true;
  }

  bool operator()(const TextEvent& event) {
    if (clicked_) return false;
    io_.AddInputCharactersUTF8(event.text.c_str());
    return typed_ = true;
  }

  bool operator()(const auto& /*other*/) { return true; }

 private:
  ImGuiIO& io_;
  std::bitset<128> keys_;
  bool moved_ = false;
  bool clicked_ = false;
  bool scrolled_ = false;
  bool typed_ = false;
};

}  // namespace

void map_keys_and_clipboard(ImGuiIO& io) {
  // clang-format off
  const std::initializer_list<std::pair<ImGuiKey, Key>> keys{
      {ImGuiKey_Tab, Key::tab}, {ImGuiKey_LeftArrow, Key::left}, {ImGuiKey_RightArrow, Key::right},
      {ImGuiKey_UpArrow, Key::up}, {ImGuiKey_DownArrow, Key::down}, {ImGuiKey_Home, Key::home},
      {ImGuiKey_End, Key::end}, {ImGuiKey_PageUp, Key::page_up}, {ImGuiKey_Space, Key::space},
      {ImGuiKey_PageDown, Key::page_down}, {ImGuiKey_Insert, Key::insert},
      {ImGuiKey_Delete, Key::del}, {ImGuiKey_Backspace, Key::backspace},
      {ImGuiKey_Enter, Key::enter}, {ImGuiKey_KeyPadEnter, Key::keypad_enter},
      {ImGuiKey_Escape, Key::escape}, {ImGuiKey_A, Key::a}, {ImGuiKey_C, Key::c},
      {ImGuiKey_V, Key::v}, {ImGuiKey_X, Key::x}, {ImGuiKey_Y, Key::y}, {ImGuiKey_Z, Key::z}};
  // clang-format on
  for (const auto& [theirs, ours] : keys) io.KeyMap[theirs] = static_cast<int>(ours);

  io.SetClipboardTextFn = [](void*, const char* text) { set_clipboard_text(text); };
  io.GetClipboardTextFn = [](void*) {
    static std::string text;
    text = clipboard_text();
    return text.c_str();
  };
}

void GuiInput::feed(const Input& input, ImGuiIO& io) {
  waiting_.insert(waiting_.end(), input.events().begin(), input.events().end());
  FrameFeeder feeder(io);
  while (!waiting_.empty() && std::visit(feeder, waiting_.front())) waiting_.pop_front();

  const auto down = [&](Key left, Key right) {
    return io.KeysDown[static_cast<int>(left)] || io.KeysDown[static_cast<int>(right)];
  };
  io.KeyCtrl = down(Key::left_control, Key::right_control);
  io.KeyShift = down(Key::left_shift, Key::right_shift);
  io.KeyAlt = down(Key::left_alt, Key::right_alt);
  io.KeySuper = down(Key::left_super, Key::right_super);
}

}  // namespace gnomon::debug
