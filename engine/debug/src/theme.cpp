#include "theme.hpp"

#include <array>
#include <cmath>

#include "gnomon/vector/internal/font_file.hpp"

namespace gnomon::debug {

void apply_theme(ImGuiStyle& style) {
  style.WindowPadding = {12, 10};
  style.FramePadding = {7, 3};
  style.ItemSpacing = {6, 4};
  style.CellPadding = {4, 2};
  style.IndentSpacing = 14;
  style.ScrollbarSize = 10;
  style.GrabMinSize = 8;
  style.WindowRounding = style.PopupRounding = 6;
  style.FrameRounding = style.ChildRounding = style.TabRounding = style.GrabRounding = 4;
  style.WindowBorderSize = 0;

  ImGui::StyleColorsDark(&style);
  const auto paint = [&](std::uint32_t hex, float alpha, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImColor(gui_color(hex, alpha));
  };
  paint(palette::background, 0.98F, {ImGuiCol_WindowBg, ImGuiCol_TitleBgCollapsed});
  paint(palette::background, 1, {ImGuiCol_PopupBg, ImGuiCol_TitleBg});
  paint(palette::background, 0, {ImGuiCol_ScrollbarBg, ImGuiCol_ResizeGrip, ImGuiCol_Tab});
  paint(palette::field, 1,
        {ImGuiCol_FrameBg, ImGuiCol_Header, ImGuiCol_TitleBgActive, ImGuiCol_TableHeaderBg});
  paint(palette::hovered, 1,
        {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_HeaderHovered, ImGuiCol_Button,
         ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab});
  paint(palette::pressed, 1,
        {ImGuiCol_HeaderActive, ImGuiCol_ButtonHovered, ImGuiCol_TabHovered, ImGuiCol_TabActive});
  paint(palette::text, 1, {ImGuiCol_Text});
  paint(palette::faint, 1, {ImGuiCol_TextDisabled});
  paint(palette::accent, 1, {ImGuiCol_CheckMark, ImGuiCol_PlotLines, ImGuiCol_PlotHistogram});
  paint(palette::accent, 0.55F,
        {ImGuiCol_SliderGrab, ImGuiCol_SeparatorHovered, ImGuiCol_ResizeGripHovered});
  paint(palette::accent, 0.7F,
        {ImGuiCol_SliderGrabActive, ImGuiCol_SeparatorActive, ImGuiCol_ResizeGripActive});
  paint(palette::accent, 0.35F, {ImGuiCol_ButtonActive, ImGuiCol_TextSelectedBg});
}

void load_font(ImGuiIO& io, float scale) {
  // Latin, Greek, Cyrillic, and punctuation with the infinity sign.
  static constexpr std::array<ImWchar, 11> ranges{0x20,   0x17F,  0x391,  0x3C9,  0x400, 0x45F,
                                                  0x2010, 0x2026, 0x221E, 0x221E, 0};
  io.Fonts->Clear();
  ImFontConfig config;
  config.OversampleH = 2;
  config.RasterizerMultiply = 1.15F;
  if (const std::string file = detail::find_truetype_file("DejaVu Sans,sans-serif");
      !file.empty()) {
    io.Fonts->AddFontFromFileTTF(file.c_str(), std::round(14.5F * scale), &config, ranges.data());
  } else {
    config.SizePixels = std::round(13 * scale);
    io.Fonts->AddFontDefault(&config);
  }
  io.FontGlobalScale = 1 / scale;
}

}  // namespace gnomon::debug
