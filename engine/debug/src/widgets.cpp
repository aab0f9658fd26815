#include "widgets.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include <fmt/core.h>
#include <imgui_internal.h>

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

bool drag_amount(const char* id, float& value, const char* format) {
  ImGui::SetNextItemWidth(-FLT_MIN);
  const float speed = value > 0 ? value * 0.01F : 0.001F;
  return ImGui::DragFloat(id, &value, speed, 0, FLT_MAX, format, ImGuiSliderFlags_NoRoundToFormat);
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
    ImGui::RenderRectFilledRangeH(list, {min, max},
                                  ImGui::GetColorU32(gui_color(palette::accent, 0.26F)), 0,
                                  std::clamp(share, 0.0F, 1.0F), rounding);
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
  if (!resting || !ImGui::IsItemHovered() || ImGui::IsAnyItemActive()) return;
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
  constexpr float label_width = 122;
  ImGui::AlignTextToFramePadding();
  text(label, palette::faint);
  ImGui::SameLine(label_width);
  ImGui::SetNextItemWidth(-FLT_MIN);
}

void fact(const char* label, std::string_view value) {
  row(label);
  wrapped_text(value, palette::text);
}

bool check(const char* label, bool& value) {
  return labelled(label, [&](const char* id) { return ImGui::Checkbox(id, &value); });
}

bool slider(const char* label, float& value, float least, float most, const char* format) {
  return bar(label, (value - least) / (most - least),
             [&](const char* id) { return ImGui::SliderFloat(id, &value, least, most, format); });
}

bool log_slider(const char* label, float& value, float least, float most, const char* format) {
  // Dear ImGui starts the scale at the smallest number that the format can show.
  const float start = std::max(least, std::pow(0.1F, ImParseFormatPrecision(format, 3) * 1.0F));
  const float share = std::log(std::max(value, start) / start) / std::log(most / start);
  return bar(label, share, [&](const char* id) {
    return ImGui::SliderFloat(id, &value, least, most, format, ImGuiSliderFlags_Logarithmic);
  });
}

bool slider(const char* label, int& value, int least, int most, const char* format) {
  return bar(label, (value - least + 1.0F) / (most - least + 1),
             [&](const char* id) { return ImGui::SliderInt(id, &value, least, most, format); });
}

bool slider(const char* label, Angle& value, float least_degrees, float most_degrees) {
  float shown = value.degrees();
  if (!slider(label, shown, least_degrees, most_degrees, "%.1f°")) return false;
  value = degrees(shown);
  return true;
}

bool amount(const char* label, float& value, const char* format) {
  return labelled(label, [&](const char* id) { return drag_amount(id, value, format); });
}

bool optional_amount(const char* label, std::optional<float>& value, float first,
                     const char* when_unset) {
  return labelled(label, [&](const char* id) {
    bool set = value.has_value();
    const bool switched = ImGui::Checkbox("##set", &set);
    if (switched) value = set ? std::optional(first) : std::nullopt;
    ImGui::SameLine();
    if (value) return drag_amount(id, *value, "%.4g m") || switched;
    text(when_unset, palette::faint);
    return switched;
  });
}

bool reach(const char* label, float& value, float first) {
  std::optional<float> finite = std::isinf(value) ? std::nullopt : std::optional(value);
  if (!optional_amount(label, finite, first, "unlimited")) return false;
  value = finite.value_or(INFINITY);
  return true;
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

bool segments(const char* label, int& index, std::span<const char* const> names) {
  return labelled(label, [&](const char* /*id*/) {
    constexpr float gap = 2;
    const int count = static_cast<int>(names.size());
    const float width = (ImGui::GetContentRegionAvail().x - gap * (count - 1)) / count;
    const int before = index;
    for (int i = 0; i < count; ++i) {
      if (i > 0) ImGui::SameLine(0, gap);
      if (lit_button(names[i], i == before, {width, 0})) index = i;
    }
    return index != before;
  });
}

bool combo(const char* label, int& index, std::span<const char* const> names) {
  return labelled(label, [&](const char* id) {
    if (!ImGui::BeginCombo(id, names[index], ImGuiComboFlags_HeightLarge)) return false;
    const int before = index;
    for (int i = 0; i < static_cast<int>(names.size()); ++i) {
      if (ImGui::Selectable(names[i], i == before)) index = i;
      observe(names[i]);
    }
    ImGui::EndCombo();
    return index != before;
  });
}

bool number_combo(const char* label, std::optional<int>& value, std::span<const int> numbers,
                  const char* when_unset) {
  const auto name = [&](std::optional<int> n) { return n ? std::to_string(*n) : when_unset; };
  return labelled(label, [&](const char* id) {
    if (!ImGui::BeginCombo(id, name(value).c_str(), ImGuiComboFlags_HeightLarge)) return false;
    const std::optional<int> before = value;
    const auto offer = [&](std::optional<int> number) {
      if (ImGui::Selectable(name(number).c_str(), number == before)) value = number;
      observe(name(number));
    };
    if (when_unset != nullptr) offer(std::nullopt);
    for (const int number : numbers) offer(number);
    ImGui::EndCombo();
    return value != before;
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
