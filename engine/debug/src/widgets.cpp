#include "widgets.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include <fmt/format.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

namespace gnomon::debug {
namespace {

/// Makes a row around `control`, which gets the id to use.
template <class Control>
bool labelled(const char* label, Control&& control) {
  ImGui::PushID(label);
  row(label);
  ImGui::BeginGroup();
  const bool changed = control("##value");
  ImGui::EndGroup();
  observe(label);
  ImGui::PopID();
  return changed;
}

/// Makes `control`, a slider, a bar that is filled up to `share`, so no grab covers its number.
template <class Control>
bool bar(const char* label, float share, Control&& control) {
  return labelled(label, [&](const char* id) {
    const ImVec2 min = ImGui::GetCursorScreenPos();
    const ImVec2 max(min.x + ImGui::CalcItemWidth(), min.y + ImGui::GetFrameHeight());
    const float rounding = ImGui::GetStyle().FrameRounding;
    ImDrawList* list = ImGui::GetWindowDrawList();
    list->AddRectFilled(min, max, ImGui::GetColorU32(ImGuiCol_FrameBg), rounding);
    if (share > 0) {
      const float end = std::lerp(min.x, max.x, std::min(share, 1.0F));
      list->AddRectFilled(
          min, {end, max.y}, ImGui::GetColorU32(gui_color(palette::accent, 0.26F)), rounding,
          end + rounding > max.x ? ImDrawFlags_RoundCornersAll : ImDrawFlags_RoundCornersLeft);
    }
    for (const ImGuiCol part : {ImGuiCol_FrameBg, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}) {
      ImGui::PushStyleColor(part, 0);
    }
    for (const ImGuiCol part : {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive}) {
      ImGui::PushStyleColor(part, gui_color(palette::text, 0.06F));
    }
    const bool changed = control(id);
    ImGui::PopStyleColor(5);
    return changed;
  });
}

bool lit_button(const char* label, bool lit, ImVec2 size = {}) {
  ImGui::PushStyleColor(ImGuiCol_Button,
                        lit ? gui_color(palette::accent, 0.22F) : gui_color(palette::field));
  ImGui::PushStyleColor(ImGuiCol_Text, gui_color(lit ? palette::accent : palette::faint));
  const bool clicked = ImGui::Button(label, size);
  ImGui::PopStyleColor(2);
  observe(label);
  return clicked;
}

}  // namespace

std::function<void(std::string_view, Rect)>& control_observer() {
  static std::function<void(std::string_view, Rect)> observer;
  return observer;
}

void observe(std::string_view label) {
  if (!control_observer()) return;
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  control_observer()(label, Rect::from_corners({min.x, min.y}, {max.x, max.y}));
}

void text(std::string_view words, std::uint32_t color) {
  ImGui::PushStyleColor(ImGuiCol_Text, gui_color(color));
  ImGui::TextUnformatted(words.data(), words.data() + words.size());
  ImGui::PopStyleColor();
}

void wrapped_text(std::string_view words, std::uint32_t color) {
  ImGui::PushTextWrapPos();
  text(words, color);
  ImGui::PopTextWrapPos();
}

void hint(std::string_view words) {
  constexpr float rest_seconds = 0.6F;
  const bool resting = GImGui->HoveredIdNotActiveTimer > rest_seconds;
  if (words.empty() || !resting || !ImGui::IsItemHovered() || ImGui::IsAnyItemActive()) return;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(280);
  text(words);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

bool section(const char* title, bool open_at_first) {
  ImGui::Spacing();
  ImGui::PushStyleColor(ImGuiCol_Header, gui_color(palette::field, 0));
  ImGui::PushStyleColor(ImGuiCol_Text, gui_color(palette::accent));
  const bool open =
      ImGui::CollapsingHeader(title, open_at_first ? ImGuiTreeNodeFlags_DefaultOpen : 0);
  ImGui::PopStyleColor(2);
  observe(title);
  return open;
}

bool button(const char* label) {
  const bool clicked = ImGui::Button(label);
  observe(label);
  return clicked;
}

bool toggle_button(const char* label, bool& on) {
  const bool clicked = lit_button(label, on);
  if (clicked) on = !on;
  return clicked;
}

void row(const char* label) {
  constexpr float label_width = 136;
  if (*label == 0) {
    ImGui::SameLine();
  } else {
    ImGui::AlignTextToFramePadding();
    text(label, palette::faint);
    const float end = ImGui::GetItemRectMax().x - ImGui::GetWindowPos().x;
    ImGui::SameLine(std::max(label_width, end + 6));
  }
  ImGui::SetNextItemWidth(-FLT_MIN);
}

void fact(const char* label, std::string_view value) {
  row(label);
  wrapped_text(value, palette::text);
}

bool check(const char* label, bool& value) {
  return labelled(label, [&](const char* id) { return ImGui::Checkbox(id, &value); });
}

bool slider(const char* label, double& value, double least, double most, const char* format,
            bool logarithmic) {
  // Dear ImGui starts a logarithmic scale at the smallest number that the format can show.
  const double start = std::max(least, std::pow(0.1, ImParseFormatPrecision(format, 3)));
  const double share = logarithmic
                           ? std::log(std::max(value, start) / start) / std::log(most / start)
                           : (value - least) / (most - least);
  return bar(label, static_cast<float>(share), [&](const char* id) {
    return ImGui::SliderScalar(id, ImGuiDataType_Double, &value, &least, &most, format,
                               logarithmic ? ImGuiSliderFlags_Logarithmic : 0);
  });
}

bool amount(const char* label, double& value, const char* format) {
  constexpr std::array<double, 2> range{0, FLT_MAX};
  const auto speed = static_cast<float>(value > 0 ? value * 0.01 : 0.001);
  return labelled(label, [&](const char* id) {
    return ImGui::DragScalar(id, ImGuiDataType_Double, &value, speed, &range.front(), &range.back(),
                             format, ImGuiSliderFlags_NoRoundToFormat);
  });
}

bool drag(const char* label, std::span<double> values, float speed, const char* format) {
  return labelled(label, [&](const char* id) {
    return ImGui::DragScalarN(id, ImGuiDataType_Double, values.data(),
                              static_cast<int>(values.size()), speed, nullptr, nullptr, format,
                              ImGuiSliderFlags_NoRoundToFormat);
  });
}

bool whole_number(const char* label, std::int64_t& value, std::int64_t least, std::int64_t most) {
  const double steps = static_cast<double>(most) - static_cast<double>(least) + 1;
  if (steps > 100) {
    return labelled(label, [&](const char* id) {
      return ImGui::DragScalar(id, ImGuiDataType_S64, &value, 0.2F, &least, &most, nullptr,
                               ImGuiSliderFlags_AlwaysClamp);
    });
  }
  const double share = (static_cast<double>(value) - static_cast<double>(least) + 1) / steps;
  return bar(label, static_cast<float>(share), [&](const char* id) {
    return ImGui::SliderScalar(id, ImGuiDataType_S64, &value, &least, &most);
  });
}

bool whole_number(const char* label, std::uint64_t& value) {
  return labelled(label,
                  [&](const char* id) { return ImGui::DragScalar(id, ImGuiDataType_U64, &value); });
}

bool text_field(const char* label, std::string& value) {
  return labelled(label, [&](const char* id) { return ImGui::InputText(id, &value); });
}

bool color(const char* label, Color& value, bool with_alpha) {
  // The picker stops at white, so a brighter colour is shown scaled down, and keeps its scale.
  const float scale = std::max({1.0F, value.r, value.g, value.b});
  std::array srgb{srgb_from_linear(value.r / scale), srgb_from_linear(value.g / scale),
                  srgb_from_linear(value.b / scale), value.a};
  const ImGuiColorEditFlags flags =
      ImGuiColorEditFlags_DisplayHex |
      (with_alpha ? ImGuiColorEditFlags_AlphaBar : ImGuiColorEditFlags_NoAlpha);
  if (!labelled(label, [&](const char* id) { return ImGui::ColorEdit4(id, srgb.data(), flags); })) {
    return false;
  }
  const auto linear = [&](float part) { return linear_from_srgb(std::round(part * 255) / 255); };
  value = {linear(srgb[0]) * scale, linear(srgb[1]) * scale, linear(srgb[2]) * scale, srgb[3]};
  return true;
}

bool list_entry(int index, std::string_view words, bool selected) {
  ImGui::PushID(index);
  const float left = ImGui::GetCursorPosX();
  const bool clicked = ImGui::Selectable("##entry", selected);
  observe(words);
  ImGui::PopID();
  ImGui::SameLine(left);
  text(words, selected ? palette::accent : palette::text);
  return clicked;
}

bool choice(const char* label, std::size_t& index, std::span<const std::string_view> names) {
  const std::size_t before = index;
  return labelled(label, [&](const char* id) {
    if (names.size() <= 3) {
      constexpr float gap = 2;
      const auto count = static_cast<float>(names.size());
      const float width = (ImGui::GetContentRegionAvail().x - gap * (count - 1)) / count;
      for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) ImGui::SameLine(0, gap);
        if (lit_button(std::string(names[i]).c_str(), i == before, {width, 0})) index = i;
      }
    } else if (ImGui::BeginCombo(id, std::string(index < names.size() ? names[index] : "").c_str(),
                                 ImGuiComboFlags_HeightLarge)) {
      for (std::size_t i = 0; i < names.size(); ++i) {
        if (list_entry(static_cast<int>(i), names[i], i == before)) index = i;
      }
      ImGui::EndCombo();
    }
    return index != before;
  });
}

std::string length_text(double metres) {
  const double size = std::abs(metres);
  if (size >= 999.5) return fmt::format("{:.4g} km", metres / 1000);
  if (size >= 0.9995 || size == 0) return fmt::format("{:.3g} m", metres);
  if (size >= 0.009995) return fmt::format("{:.3g} cm", metres * 100);
  return fmt::format("{:.3g} mm", metres * 1000);
}

std::string bytes_text(std::size_t bytes) {
  const double kib = static_cast<double>(bytes) / 1024;
  return kib < 1000 ? fmt::format("{:.0f} KiB", kib) : fmt::format("{:.1f} MiB", kib / 1024);
}

std::string_view shown_name(const std::string& name) {
  return name.empty() ? std::string_view("(unnamed)") : name;
}

}  // namespace gnomon::debug
