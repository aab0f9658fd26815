#pragma once

#include <cstdint>

#include <imgui.h>

namespace gnomon::debug {

/// From 0xRRGGBB.
constexpr ImU32 gui_color(std::uint32_t hex, float alpha = 1) {
  return IM_COL32(hex >> 16, hex >> 8 & 0xFF, hex & 0xFF, static_cast<int>(alpha * 255));
}

namespace palette {
inline constexpr std::uint32_t background = 0x14171C;
inline constexpr std::uint32_t field = 0x252A33;
inline constexpr std::uint32_t hovered = 0x323945;
inline constexpr std::uint32_t pressed = 0x414A5A;
inline constexpr std::uint32_t text = 0xE6E9EE;
inline constexpr std::uint32_t faint = 0x939CAB;
inline constexpr std::uint32_t accent = 0xF2B144;  // Brass, as on a sundial.
inline constexpr std::uint32_t alarm = 0xFF7A6B;
}  // namespace palette

void apply_theme(ImGuiStyle& style);
/// Replaces the fonts with one that is sharp at this display scale.
void load_font(ImGuiIO& io, float scale);

}  // namespace gnomon::debug
