#pragma once

#include <chrono>
#include <string_view>
#include <vector>

#include "gnomon/core/time.hpp"
#include "gnomon/gpu/object.hpp"

namespace gnomon::gpu {

/// Names the passes of a frame for a debugger, and times them.
class PassTimer {
 public:
  struct Time {
    std::string_view name;
    Seconds time;
  };

  /// Lasts for one pass. Passes do not nest.
  class Scope {
   public:
    /// The name must outlive the timer.
    Scope(PassTimer& timer, std::string_view name);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    PassTimer& timer_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  };

  /// Forgets the passes so far. A time covers issuing the commands, and with `measures_gpu` it is
  /// the longer of that and carrying them out.
  void restart(bool measures_gpu);
  /// With `measures_gpu`, this waits for the passes.
  const std::vector<Time>& times();

 private:
  /// Timer queries are wrong on Mesa's software renderer, so there each pass is waited for.
  bool uses_queries() const { return measures_gpu_ && !capabilities().software; }

  std::vector<Time> times_;
  std::vector<Object> queries_;  // One for each pass.
  bool measures_gpu_ = false;
};

}  // namespace gnomon::gpu
