#pragma once

#include <vector>

#include "gnomon/debug/debug_panel.hpp"

namespace gnomon::debug {

struct WatchEntry {
  int id = 0;
  Watch watch;
  bool crossed = false;
  int count = 0;  ///< How often it has acted.
};

/// A watch that is due to act.
struct Crossing {
  Watch watch;
  double value = 0;
};

class Watches {
 public:
  int add(Watch watch);
  void remove(int id);
  std::vector<WatchEntry>& entries() { return entries_; }

  /// Returns copies, so that a watch's action may add and remove watches.
  std::vector<Crossing> check(const StatsMonitor& stats);

 private:
  std::vector<WatchEntry> entries_;
  int last_id_ = 0;
};

}  // namespace gnomon::debug
