#pragma once

#include "editor.hpp"
#include "watches.hpp"

namespace gnomon::debug {

/// The latest frames of a figure, newest on the right, as wide as the window.
void graph(const StatsMonitor& stats, Figure figure, float height);

/// Graphs, passes, memory, watches and the device.
class StatsTab {
 public:
  void show(Editor& editor, StatsMonitor& stats, Watches& watches);

 private:
  void pass_rows(Renderer& renderer, const StatsMonitor& stats);

  bool timing_passes_ = false;
};

}  // namespace gnomon::debug
