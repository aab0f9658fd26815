#include "gnomon/app/overlay_input.hpp"

#include <utility>
#include <vector>

#include "gnomon/overlay/overlay.hpp"

#include "menu_keys.hpp"
#include "menu_pad.hpp"

namespace gnomon {

struct OverlayInput::State {
  /// Gives the overlay one event, which came when the devices were as in `replay`.
  void send_keys(const InputEvent& event, const Item& root);

  // The pointer.
  std::optional<Vec2> point;
  bool down = false;
  bool on_button = false;
  bool pointer_taken_by_tool = false;
  bool program_drags = false;

  // The focus. An overlay is named by its root, as a callback may destroy it.
  std::vector<Item> fed;
  Item listener;
  bool keyboard_taken_by_tool = false;
  bool space_confirmed = false;  // Its text must not reach a field that it gave the focus.
  detail::MenuPad pad;

  // What was held at the start of this frame, at one of its events, and at its end.
  Input start;
  Input replay;
  Input end;
};

void OverlayInput::State::send_keys(const InputEvent& event, const Item& root) {
  const Item focus = detail::focus_of(root);
  if (!focus || keyboard_taken_by_tool) return;
  const bool typing = detail::is_text_field(focus);
  if (const auto* key = std::get_if<KeyEvent>(&event); key != nullptr && key->down) {
    const bool repeats = replay.held(key->key);
    space_confirmed = key->key == Key::space && (!typing || (space_confirmed && repeats));
    detail::press_menu_key(root, key->key, replay);
  } else if (const auto* typed = std::get_if<TextEvent>(&event); typed != nullptr && typing) {
    if (!space_confirmed || typed->text != " ")
      detail::insert_text(TextFieldItem(focus), typed->text);
  }
}

OverlayInput::OverlayInput() : state_(std::make_unique<State>()) {}

OverlayInput::~OverlayInput() = default;

void OverlayInput::begin_frame(Input& input) {
  State& state = *state_;
  state.pointer_taken_by_tool = input.pointer_taken();
  state.keyboard_taken_by_tool = input.keyboard_taken();
  if (std::exchange(state.on_button, false) && !state.program_drags) input.take_pointer();
  state.program_drags = input.held(MouseButton::left) || input.held(MouseButton::right) ||
                        input.held(MouseButton::middle);

  state.start = state.end;
  state.start.start_frame();
  state.end = input;
  state.listener = {};
  for (const Item& root : state.fed) {
    if (detail::focus_of(root)) state.listener = root;
  }
  state.fed.clear();
  if (!state.listener) return;
  input.take_menu_controls();
  if (detail::is_text_field(detail::focus_of(state.listener))) input.take_keyboard();
}

void OverlayInput::feed(const Input& input, const Frame& frame, Overlay& overlay) {
  State& state = *state_;
  const Item root = overlay.root();
  const auto report_pointer = [&] {
    return root && overlay.set_pointer(state.pointer_taken_by_tool ? std::nullopt : state.point,
                                       state.down);
  };
  state.fed.push_back(root);
  state.end = input;
  state.replay = state.start;
  // In order, so that a click shorter than a frame counts too, and typing goes where it was meant.
  for (const InputEvent& event : input.events()) {
    if (const auto* move = std::get_if<PointerEvent>(&event)) {
      state.point = move->captured ? std::nullopt : std::optional(move->position);
    }
    const auto* click = std::get_if<MouseButtonEvent>(&event);
    if (click != nullptr && click->button == MouseButton::left) {
      state.down = click->down;
      if (report_pointer() && detail::is_text_field(detail::focus_of(root))) state.listener = root;
    }
    if (root == state.listener) state.send_keys(event, root);
    state.replay.apply(event);
    if (root == state.listener) state.pad.follow(event, state.replay, root);
  }
  if (root == state.listener) state.pad.repeat(frame.real_delta, root);
  if (!state.listener) state.pad.ignore(input);
  state.on_button |= report_pointer();
}

}  // namespace gnomon
