#pragma once

#include <future>

#include "gnomon/core/internal/worker_pool.hpp"

namespace gnomon::app {

/// Loads have threads of their own: they take long, and would hold up a frame's artwork.
inline detail::WorkerPool& loading_pool() {
  detail::WorkerPool::shared();  // Loads use that one, so it must be destroyed later.
  static detail::WorkerPool pool(2);
  return pool;
}

/// Unlike that of std::async, this future does not wait for the work when it is dropped.
template <class Work>
auto run_in_background(Work work) {
  struct Task final : detail::WorkerPool::Job {
    std::packaged_task<std::invoke_result_t<Work>()> work;

    void run() noexcept override {
      work();
      delete this;
    }
  };
  auto task = std::make_unique<Task>();
  task->work = decltype(task->work)(std::move(work));
  auto result = task->work.get_future();
  loading_pool().submit(*task.release());
  return result;
}

template <class Future>
bool is_ready(const Future& future) {
  return future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace gnomon::app
