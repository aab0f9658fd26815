#include "stats_tab.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include <fmt/format.h>

#include "widgets.hpp"

namespace gnomon::debug {
namespace {

std::string time_text(Seconds time) {
  if (time <= 0s) return "–";
  return fmt::format("{:.2f} ms, {:.0f} fps", time.count() * 1000, 1 / time.count());
}

/// A label, the latest value and a small graph.
void figure_row(const char* label, const StatsMonitor& stats, Figure figure,
                const char* unit = "") {
  row(label);
  const float left = ImGui::GetCursorPosX();
  text(fmt::format("{:.{}f}{}", stats.value(figure), *unit != 0 ? 1 : 0, unit));
  ImGui::SameLine(left + 84);
  graph(stats, figure, ImGui::GetFrameHeight());
}

void frame_rows(StatsMonitor& stats) {
  graph(stats, Figure::frame_ms, 56);
  const FrameTimes times = stats.frame_times();
  fact("Mean", time_text(times.mean));
  fact("1% low", time_text(times.low_1_percent));
  fact("0.1% low", time_text(times.low_0_1_percent));
  fact("Frames", std::to_string(stats.size()));
  ImGui::SameLine();
  if (button("Start again")) stats.clear();
}

void work_rows(const StatsMonitor& stats, const RenderStats& latest) {
  figure_row("Draw calls", stats, Figure::draw_calls);
  figure_row("Triangles", stats, Figure::triangles);
  figure_row("Models in view", stats, Figure::models);
  figure_row("Lights", stats, Figure::lights);
  figure_row("Maps redrawn", stats, Figure::shadow_maps_redrawn);
  fact("Maps in use",
       fmt::format("{}, by {} of the lights", latest.shadow_maps, latest.shadow_lights));
}

void memory_rows(const StatsMonitor& stats, const RenderStats& latest) {
  figure_row("Process", stats, Figure::process_mib, " MiB");
  figure_row("GPU", stats, Figure::gpu_mib, " MiB");
  figure_row("Uploaded", stats, Figure::uploaded_mib, " MiB");
  fact("Shadow maps", bytes_text(latest.shadow_bytes));
  fact("GPU objects", std::to_string(latest.gpu_objects));
}

/// Returns false if the user removed it.
bool watch_rows(WatchEntry& entry) {
  Watch& watch = entry.watch;
  std::array<std::string_view, detail::figure_count> names{};
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = name_of(static_cast<Figure>(i));
  auto figure = static_cast<std::size_t>(watch.figure);
  if (choice("When", figure, names)) watch.figure = static_cast<Figure>(figure);
  constexpr std::array<std::string_view, 2> directions{"above", "below"};
  std::size_t direction = watch.rising ? 0 : 1;
  if (choice("goes", direction, directions)) watch.rising = direction == 0;
  amount("Threshold", watch.threshold);
  row("then");
  toggle_button("log", watch.log);
  ImGui::SameLine(0, 2);
  toggle_button("screenshot", watch.screenshot);
  ImGui::SameLine(0, 2);
  toggle_button("pause", watch.pause);
  fact("Times met", std::to_string(entry.count));
  ImGui::SameLine();
  const bool removed = button("Remove");
  ImGui::Separator();
  return !removed;
}

void watches_rows(Watches& watches, const StatsMonitor& stats) {
  int removed = 0;
  for (WatchEntry& entry : watches.entries()) {
    ImGui::PushID(entry.id);
    if (!watch_rows(entry)) removed = entry.id;
    ImGui::PopID();
  }
  watches.remove(removed);
  if (button("Add a watch")) {
    watches.add({.threshold = std::ceil(stats.frame_times().mean.count() * 2000)});
  }
}

void device_rows(const DeviceInfo& device) {
  fact("Name", device.name);
  fact("Vendor", device.vendor);
  fact("OpenGL", device.version);
  fact("Runs on", device.software ? "the CPU" : "a GPU");
  fact("Texture size", std::to_string(device.max_texture_size));
  fact("Array layers", std::to_string(device.max_texture_layers));
  fact("Anisotropy", fmt::format("{:g}", device.max_anisotropy));
}

}  // namespace

void graph(const StatsMonitor& stats, Figure figure, float height) {
  constexpr float bar_width = 2;
  const float width = std::max(ImGui::GetContentRegionAvail().x, bar_width);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::Dummy({width, height});
  if (!ImGui::IsItemVisible()) return;

  const std::size_t count = std::min(stats.size(), static_cast<std::size_t>(width / bar_width));
  double peak = 0;
  for (std::size_t age = 0; age < count; ++age) peak = std::max(peak, stats.value(figure, age));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 end(corner.x + width, corner.y + height);
  list.AddRectFilled(corner, end, gui_color(palette::field), 2);
  for (std::size_t age = 0; age < count && peak > 0; ++age) {
    const float right = end.x - bar_width * age;
    const float top = end.y - static_cast<float>(stats.value(figure, age) / peak) * (height - 3);
    list.AddRectFilled({right - bar_width, top}, {right, end.y}, gui_color(palette::accent, 0.3F));
    list.AddRectFilled({right - bar_width, top - 1}, {right, top}, gui_color(palette::accent));
  }

  if (!ImGui::IsItemHovered()) return;
  const auto age = static_cast<std::size_t>((end.x - ImGui::GetMousePos().x) / bar_width);
  if (age < count) ImGui::SetTooltip("%.5g, of at most %.5g", stats.value(figure, age), peak);
}

void StatsTab::show(Editor& editor, StatsMonitor& stats, Watches& watches) {
  Renderer& renderer = editor.renderer();
  if (section("Frame time")) frame_rows(stats);
  if (section("Passes")) pass_rows(renderer, stats);
  if (section("Work")) work_rows(stats, renderer.stats());
  if (section("Memory")) memory_rows(stats, renderer.stats());
  if (section("Watches")) watches_rows(watches, stats);
  if (section("Device")) device_rows(renderer.device());
}

void StatsTab::pass_rows(Renderer& renderer, const StatsMonitor& stats) {
  if (check("Wait for each", timing_passes_)) renderer.set_pass_timing(timing_passes_);
  hint("Gives each pass's true time, at some cost. Otherwise a time covers only issuing its work.");
  Seconds total{0};
  for (const PassTime& pass : stats.passes()) total += pass.time;
  ImGui::PushStyleColor(ImGuiCol_PlotHistogram, gui_color(palette::accent, 0.3F));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {4, 0});
  for (const PassTime& pass : stats.passes()) {
    row(std::string(pass.name).c_str());
    ImGui::ProgressBar(total > 0s ? static_cast<float>(pass.time / total) : 0, {-FLT_MIN, 0},
                       fmt::format("{:.2f} ms", pass.time.count() * 1000).c_str());
  }
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
}

}  // namespace gnomon::debug
