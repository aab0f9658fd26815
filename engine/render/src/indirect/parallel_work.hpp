#pragma once

#include <atomic>

#include "parallel_chunks.hpp"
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
    for_each_chunk(count, 8, [&](std::size_t begin, std::size_t end) {
      if (cancelled_) throw Cancelled();
      const std::size_t before = RayScene::rays_traced();
      for (std::size_t i = begin; i < end; ++i) body(i);
      rays_ += RayScene::rays_traced() - before;
    });
  }

 private:
  std::atomic<bool> cancelled_ = false;
  std::atomic<std::size_t> rays_ = 0;
};

}  // namespace gnomon::detail
