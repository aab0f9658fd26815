#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "gnomon/render/stats.hpp"

namespace gnomon {

/// What a StatsMonitor records of each frame. The unit is in the name, or else it is a count.
enum class Figure {
  frame_ms,
  draw_calls,
  triangles,
  models,
  lights,
  shadow_maps_redrawn,
  uploaded_mib,
  gpu_mib,
  process_mib,  ///< Resident memory, which on a software renderer includes the GPU's.
};

namespace detail {
inline constexpr std::size_t figure_count = 9;
}

/// Such as "draw calls".
std::string_view name_of(Figure figure);

/// Over the frames that a StatsMonitor holds.
struct FrameTimes {
  Seconds mean{0};
  Seconds low_1_percent{0};    ///< The mean of the slowest hundredth of the frames,
  Seconds low_0_1_percent{0};  ///< and of the slowest thousandth; of one frame at least.
};

/// The figures of the latest frames, as the panel shows them. It works without a panel too.
class StatsMonitor {
 public:
  static constexpr std::size_t capacity = 2000;  ///< Frames. Older ones are forgotten.

  void record(Seconds frame_time, const RenderStats& stats);
  void clear();

  std::size_t size() const { return samples_.size(); }
  /// Of the frame `age` frames before the latest. 0 if there is none.
  double value(Figure figure, std::size_t age = 0) const;
  FrameTimes frame_times() const;
  /// The latest frame's passes, each with its time smoothed over about ten frames.
  std::span<const PassTime> passes() const { return passes_; }

 private:
  void smooth_passes(const std::vector<PassTime>& latest);

  std::vector<std::array<double, detail::figure_count>> samples_;  // A ring.
  std::size_t recorded_ = 0;
  std::vector<PassTime> passes_;
  std::vector<PassTime> earlier_passes_;
};

}  // namespace gnomon
