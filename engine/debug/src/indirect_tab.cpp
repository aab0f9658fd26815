#include "indirect_tab.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include "field_rows.hpp"
#include "widgets.hpp"

namespace gnomon::debug {
namespace {

void view_button(const char* label, View view, RenderSettings& settings) {
  bool shown = settings.view == view;
  if (toggle_button(label, shown)) settings.view = shown ? view : View::lit;
}

void cost_rows(const RenderStats& stats) {
  const IndirectLightStats& light = stats.indirect_light;
  fact("State", light.settled ? "settled" : "following a change");
  fact("Probes", std::to_string(light.probes));
  fact("Memory", bytes_text(light.bytes));
  fact("Updates", std::to_string(light.updates));
  fact("The last took",
       fmt::format("{:.0f} ms, {} rays", light.update_time.count() * 1000, light.rays));
  Seconds in_frame{0};
  for (const PassTime& pass : stats.passes) {
    if (pass.name == "probes" || pass.name == "indirect light" || pass.name == "reflections")
      in_frame += pass.time;
  }
  fact("In this frame", fmt::format("{:.2f} ms", in_frame.count() * 1000));
  hint("With the time on the GPU, while the Stats tab waits for each pass.");
}

}  // namespace

void show_indirect_tab(Editor& editor) {
  RenderSettings settings = editor.renderer().settings();
  field_rows(detail::described(settings), "indirect");
  row("Show");
  view_button("it alone", View::indirect, settings);
  ImGui::SameLine(0, 2);
  view_button("probes", View::probes, settings);
  if (settings.indirect_light && settings.environment.intensity == 0) {
    wrapped_text("An environment of intensity 0 leaves direct light only.", palette::accent);
  } else if (settings.indirect_light && section("Cost")) {
    cost_rows(editor.renderer().stats());
  }
  if (settings != editor.renderer().settings()) editor.set(settings);
}

}  // namespace gnomon::debug
