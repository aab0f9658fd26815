#pragma once

#include <algorithm>
#include <cstddef>

#include "gnomon/core/internal/worker_pool.hpp"

namespace gnomon::detail {

/// Calls `body(begin, end)` on the worker pool, for runs of `chunk` that make up [0, count).
template <class Body>
void for_each_chunk(std::size_t count, std::size_t chunk, const Body& body) {
  WorkerPool::shared().parallel_for(static_cast<int>((count + chunk - 1) / chunk), [&](int part) {
    body(part * chunk, std::min(count, (part + 1) * chunk));
  });
}

}  // namespace gnomon::detail
