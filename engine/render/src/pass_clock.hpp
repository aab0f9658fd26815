#pragma once

#include <chrono>
#include <utility>
#include <vector>

#include "gnomon/gpu/context.hpp"
#include "gnomon/render/stats.hpp"

namespace gnomon::detail {

/// Times passes by the CPU's clock, because timer queries are wrong on Mesa's software renderer.
class PassClock {
 public:
  /// If `wait`, each lap waits for the GPU.
  PassClock(std::vector<PassTime>& passes, bool wait) : passes_(passes), wait_(wait) {}

  /// Records the time since the last lap.
  void lap(std::string_view name) {
    if (wait_) glFinish();
    const auto now = std::chrono::steady_clock::now();
    passes_.push_back({name, now - std::exchange(start_, now)});
  }

 private:
  std::vector<PassTime>& passes_;
  bool wait_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace gnomon::detail
