#include "gnomon/debug/stats_monitor.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "gnomon/core/internal/system.hpp"

namespace gnomon {
namespace {

double mebibytes(std::size_t bytes) { return static_cast<double>(bytes) / (1 << 20); }

}  // namespace

std::string_view name_of(Figure figure) {
  constexpr std::array<std::string_view, detail::figure_count> names{
      "frame time (ms)",     "draw calls",     "triangles",        "models in view",      "lights",
      "shadow maps redrawn", "uploaded (MiB)", "GPU memory (MiB)", "process memory (MiB)"};
  return names.at(static_cast<std::size_t>(figure));
}

void StatsMonitor::record(Seconds frame_time, const RenderStats& stats) {
  constexpr std::size_t frames_per_memory_reading = 10;
  const double process_mib = recorded_ % frames_per_memory_reading == 0
                                 ? mebibytes(detail::resident_bytes())
                                 : value(Figure::process_mib);
  samples_.reserve(capacity);
  if (samples_.size() < capacity) samples_.emplace_back();
  samples_[recorded_++ % capacity] = {frame_time.count() * 1000,
                                      static_cast<double>(stats.draw_calls),
                                      static_cast<double>(stats.triangles),
                                      static_cast<double>(stats.models),
                                      static_cast<double>(stats.lights),
                                      static_cast<double>(stats.shadow_maps_redrawn),
                                      mebibytes(stats.uploaded_bytes),
                                      mebibytes(stats.gpu_bytes),
                                      process_mib};
  smooth_passes(stats.passes);
}

void StatsMonitor::smooth_passes(const std::vector<PassTime>& latest) {
  passes_.swap(earlier_passes_);
  passes_ = latest;
  for (PassTime& pass : passes_) {
    const auto earlier = std::ranges::find(earlier_passes_, pass.name, &PassTime::name);
    if (earlier != earlier_passes_.end()) pass.time = 0.9 * earlier->time + 0.1 * pass.time;
  }
}

void StatsMonitor::clear() {
  samples_.clear();
  recorded_ = 0;
  passes_.clear();
}

double StatsMonitor::value(Figure figure, std::size_t age) const {
  if (age >= size()) return 0;
  return samples_[(recorded_ - 1 - age) % capacity].at(static_cast<std::size_t>(figure));
}

FrameTimes StatsMonitor::frame_times() const {
  if (size() == 0) return {};
  std::array<double, capacity> storage{};
  const std::span<double> times = std::span(storage).first(size());
  for (std::size_t age = 0; age < size(); ++age) times[age] = value(Figure::frame_ms, age);
  std::ranges::sort(times, std::greater());
  const auto mean_of_slowest = [&](std::size_t one_in) {
    const std::span<double> slowest = times.first(std::max<std::size_t>(1, size() / one_in));
    return Seconds(std::accumulate(slowest.begin(), slowest.end(), 0.0) / slowest.size() / 1000);
  };
  return {mean_of_slowest(1), mean_of_slowest(100), mean_of_slowest(1000)};
}

}  // namespace gnomon
