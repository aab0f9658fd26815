#include "timing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

namespace gnomon::cli {

double quantile(std::vector<double> values, double share) {
  std::ranges::sort(values);
  const double place = share * static_cast<double>(values.size() - 1);
  return std::lerp(values[std::floor(place)], values[std::ceil(place)], place - std::floor(place));
}

std::string timing_members(const std::vector<double>& frame_ms, Size size) {
  const double total = std::accumulate(frame_ms.begin(), frame_ms.end(), 0.0);
  return fmt::format(
      R"("mean_ms": {:.5f}, "median_ms": {:.5f}, "p99_ms": {:.5f}, "max_ms": {:.5f}, )"
      R"("frames": {}, "width": {}, "height": {})",
      total / static_cast<double>(frame_ms.size()), quantile(frame_ms, 0.5),
      quantile(frame_ms, 0.99), quantile(frame_ms, 1), frame_ms.size(), size.width, size.height);
}

}  // namespace gnomon::cli
