#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <thread>

#include "gnomon/core/internal/worker_pool.hpp"

namespace gnomon::detail {

/// Calls `body(begin, end)` on the worker pool, for runs of `chunk` that make up [0, count).
///
/// The caller takes them from the front and its helpers from the back. So from loop to loop and
/// from frame to frame, a core finds mostly the same items in its cache.
template <class Body>
void for_each_chunk(std::size_t count, std::size_t chunk, const Body& body) {
  const std::size_t chunks = (count + chunk - 1) / chunk;
  const std::thread::id caller = std::this_thread::get_id();
  std::size_t front = 0;
  std::atomic<std::size_t> back = chunks;
  WorkerPool::shared().parallel_for(static_cast<int>(chunks), [&](int /*turn*/) {
    const std::size_t part = std::this_thread::get_id() == caller ? front++ : --back;
    body(part * chunk, std::min(count, (part + 1) * chunk));
  });
}

}  // namespace gnomon::detail
