#include "overlay_tab.hpp"

#include <fmt/format.h>

#include "gnomon/overlay/overlay.hpp"

#include "widgets.hpp"

namespace gnomon::debug {
namespace {

void player_row(const ItemStats& player) {
  ImGui::TableNextColumn();
  const std::string_view name = shown_name(player.name);
  text(name.substr(name.find_last_of("/\\") + 1));
  ImGui::TableNextColumn();
  text(fmt::format("{:.2f} ms", player.raster_time.count() * 1000));
  ImGui::TableNextColumn();
  text(std::to_string(player.skipped_frames),
       player.skipped_frames > 0 ? palette::accent : palette::text);
  ImGui::TableNextColumn();
  text(bytes_text(player.memory_bytes));
}

}  // namespace

void show_overlay_tab(const Overlay& overlay) {
  const std::vector<ItemStats> players = overlay.stats();
  ItemStats total;
  for (const ItemStats& player : players) {
    total.drawn_frames += player.drawn_frames;
    total.skipped_frames += player.skipped_frames;
    total.memory_bytes += player.memory_bytes;
  }
  fact("Mode", overlay.view().mode == RasterMode::live ? "live" : "synchronous");
  fact("Rasterized items", std::to_string(players.size()));
  fact("Pictures", fmt::format("{} drawn, {} skipped", total.drawn_frames, total.skipped_frames));
  fact("Memory", bytes_text(total.memory_bytes));
  ImGui::Spacing();

  if (!ImGui::BeginTable("players", 4, ImGuiTableFlags_RowBg)) return;
  ImGui::TableSetupColumn("Item", ImGuiTableColumnFlags_WidthStretch);
  for (const char* title : {"Raster", "Skipped", "Memory"}) {
    ImGui::TableSetupColumn(title, ImGuiTableColumnFlags_WidthFixed, 60);
  }
  ImGui::TableHeadersRow();
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(players.size()));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      ImGui::TableNextRow();
      player_row(players[i]);
      observe(players[i].name);
    }
  }
  ImGui::EndTable();
}

}  // namespace gnomon::debug
