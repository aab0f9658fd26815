#include "watches.hpp"

#include <utility>

#include "gnomon/core/internal/require.hpp"

namespace gnomon::debug {

int Watches::add(Watch watch) {
  detail::require_finite("Watch::threshold", watch.threshold);
  entries_.push_back({++last_id_, std::move(watch)});
  return last_id_;
}

void Watches::remove(int id) {
  std::erase_if(entries_, [id](const WatchEntry& entry) { return entry.id == id; });
}

std::vector<Crossing> Watches::check(const StatsMonitor& stats) {
  std::vector<Crossing> due;
  for (WatchEntry& entry : entries_) {
    const Watch& watch = entry.watch;
    const double value = stats.value(watch.figure);
    const bool crossed = watch.rising ? value > watch.threshold : value < watch.threshold;
    if (std::exchange(entry.crossed, crossed) || !crossed) continue;
    ++entry.count;
    due.push_back({watch, value});
  }
  return due;
}

}  // namespace gnomon::debug
