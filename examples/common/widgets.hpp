#pragma once

#include <gnomon/overlay/overlay.hpp>

namespace examples {

namespace gn = gnomon;

inline gn::Text text(std::string words, float size = 14, int weight = 400,
                     gn::Color color = gn::rgb(0xE8ECF4)) {
  return {std::move(words), {.size = size, .weight = weight}, color};
}

inline gn::Text caption(std::string words) {
  return text(std::move(words), 12, 400, gn::rgb(0x93A1B8));
}

inline gn::Box panel(float corner_radius = 14) {
  return {gn::rgb(0x141B28).with_alpha(0.9F), corner_radius, {1, 1, 1, 0.1F}, 1};
}

/// Makes any item swell under the pointer and give way when it is pressed.
inline void make_button(const gn::Item& item, gn::Callback on_click) {
  item.on_hover([item](bool inside) { item.scale().set(inside ? 1.08F : 1, gn::Spring{}); });
  item.on_press([item](bool down) { item.scale().set(down ? 0.92F : 1, gn::Spring{}); });
  item.on_click(std::move(on_click));
}

inline void highlight(const gn::Item& button, bool on) {
  button.set_content(gn::Box{gn::rgb(on ? 0x2F6FED : 0x263247), 9, {1, 1, 1, 0.12F}, 1},
                     gn::Seconds(0.15));
}

inline gn::Item add_button(const gn::Item& parent, std::string label,
                           const gn::ItemOptions& placement, gn::Callback on_click) {
  gn::Item button = parent.add(gn::Group{}, placement);
  highlight(button, false);
  button.add(text(std::move(label), 13), {.anchor = gn::Anchor::center});
  make_button(button, std::move(on_click));
  return button;
}

}  // namespace examples
