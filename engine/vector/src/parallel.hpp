#pragma once

#include "gnomon/core/internal/worker_pool.hpp"

namespace gnomon::detail {

/// Calls `body(i)` for each i in [0, count), on up to `threads` threads; 0 means all.
template <class Body>
void in_parallel(int count, int threads, const Body& body) {
  if (threads == 1 || count <= 1) {  // Without starting the pool.
    for (int i = 0; i < count; ++i) body(i);
  } else {
    WorkerPool::shared().parallel_for(count, body, threads > 0 ? threads : count);
  }
}

}  // namespace gnomon::detail
