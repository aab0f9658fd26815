#pragma once

#include <algorithm>
#include <atomic>

#include "gnomon/core/internal/worker_pool.hpp"

#include "tracing/ray_scene.hpp"

namespace gnomon::detail {

/// Runs the loops of one update on the worker pool, and counts their rays.
class ParallelWork {
 public:
  struct Cancelled {};

  /// Any thread may call it. Each loop from then on throws Cancelled.
  void cancel() { cancelled_ = true; }
  std::size_t take_ray_count() { return rays_.exchange(0); }

  template <class Body>
  void for_each(std::size_t count, const Body& body) {
    constexpr std::size_t chunk = 8;
    WorkerPool::shared().parallel_for(static_cast<int>((count + chunk - 1) / chunk), [&](int part) {
      if (cancelled_) throw Cancelled();
      const std::size_t before = RayScene::rays_traced();
      for (std::size_t i = part * chunk; i < std::min(count, (part + 1) * chunk); ++i) body(i);
      rays_ += RayScene::rays_traced() - before;
    });
  }

 private:
  std::atomic<bool> cancelled_ = false;
  std::atomic<std::size_t> rays_ = 0;
};

}  // namespace gnomon::detail
