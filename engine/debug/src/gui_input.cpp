#include "gui_input.hpp"

#include <cfloat>
#include <variant>

namespace gnomon::debug {
namespace {

/// Applies one frame's share of the events. Each call says whether the event went in.
class FrameFeeder {
 public:
  FrameFeeder(ImGuiIO& io, HeldKeys& held) : io_(io), held_(held) {}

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
    if (held_[key] == event.down) return true;
    const bool edits = event.key >= Key::escape && event.key <= Key::end;
    const bool modifies = event.key >= Key::left_shift;
    if (io_.WantTextInput && !edits && !modifies && !io_.KeyCtrl && keys_.none()) {
      send_key(io_, held_, event);  // Text events change no state, so any number fit in a frame.
      return true;
    }
    if (keys_.test(key) || clicked_ || ((edits || modifies) && (typed_ || keys_.any()))) {
      return false;
    }
    send_key(io_, held_, event);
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
  HeldKeys& held_;
  std::bitset<128> keys_;
  bool moved_ = false;
  bool clicked_ = false;
  bool scrolled_ = false;
  bool typed_ = false;
};

}  // namespace

void GuiInput::feed(const Input& input, ImGuiIO& io) {
  waiting_.insert(waiting_.end(), input.events().begin(), input.events().end());
  FrameFeeder feeder(io, held_);
  while (!waiting_.empty() && std::visit(feeder, waiting_.front())) waiting_.pop_front();
}

}  // namespace gnomon::debug
