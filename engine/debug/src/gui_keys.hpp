#pragma once

#include <bitset>

#include <imgui.h>

#include "gnomon/platform/input_event.hpp"

// The keyboard and the clipboard, for which Dear ImGui has had more than one interface.
namespace gnomon::debug {

using HeldKeys = std::bitset<static_cast<std::size_t>(Key::menu) + 1>;

void map_keys_and_clipboard(ImGuiIO& io);
/// Notes the event in `held`, and tells Dear ImGui of the key and of the modifiers.
void send_key(ImGuiIO& io, HeldKeys& held, const KeyEvent& event);

}  // namespace gnomon::debug
