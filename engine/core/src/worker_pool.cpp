#include "gnomon/core/internal/worker_pool.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <utility>

namespace gnomon::detail {

/// Lives on the stack of the thread that called parallel_for.
struct WorkerPool::Loop {
  const void* context;
  LoopBody body;
  int count;
  int max_helpers;
  int helpers = 0;
  Loop* next = nullptr;
  std::atomic<int> next_index = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;

  void take_turns() noexcept {
    try {
      for (int i = next_index++; i < count; i = next_index++) body(context, i);
    } catch (...) {
      next_index = count;
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  }
};

WorkerPool::WorkerPool(int thread_count) {
  for (int i = 0; i < thread_count; ++i) threads_.emplace_back([this] { work(); });
}

WorkerPool::~WorkerPool() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  work_arrived_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

WorkerPool& WorkerPool::shared() {
  static WorkerPool pool(std::max(1, static_cast<int>(std::thread::hardware_concurrency()) - 1));
  return pool;
}

void WorkerPool::submit(Job& job) {
  if (threads_.empty()) return job.run();
  {
    const std::lock_guard lock(mutex_);
    job.next_ = nullptr;
    (first_job_ != nullptr ? last_job_->next_ : first_job_) = &job;
    last_job_ = &job;
  }
  work_arrived_.notify_one();
}

void WorkerPool::run_loop(int count, int max_threads, const void* context, LoopBody body) {
  const int max_helpers = std::min({count - 1, max_threads - 1, thread_count()});
  if (max_helpers <= 0) {
    for (int i = 0; i < count; ++i) body(context, i);
    return;
  }
  Loop loop{context, body, count, max_helpers};
  std::unique_lock lock(mutex_);
  loop.next = std::exchange(loops_, &loop);
  lock.unlock();
  for (int i = 0; i < max_helpers; ++i) work_arrived_.notify_one();

  loop.take_turns();

  lock.lock();
  Loop** link = &loops_;
  while (*link != &loop) link = &(*link)->next;
  *link = loop.next;
  helper_left_.wait(lock, [&] { return loop.helpers == 0; });
  if (loop.failure) std::rethrow_exception(loop.failure);
}

WorkerPool::Loop* WorkerPool::loop_that_wants_help() const {
  Loop* loop = loops_;
  while (loop != nullptr &&
         (loop->helpers == loop->max_helpers || loop->next_index >= loop->count)) {
    loop = loop->next;
  }
  return loop;
}

void WorkerPool::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    if (Loop* loop = loop_that_wants_help()) {
      ++loop->helpers;
      lock.unlock();
      loop->take_turns();
      lock.lock();
      if (--loop->helpers == 0) helper_left_.notify_all();
    } else if (first_job_ != nullptr) {
      Job* job = std::exchange(first_job_, first_job_->next_);
      lock.unlock();
      job->run();
      lock.lock();
    } else if (stopping_) {
      return;
    } else {
      work_arrived_.wait(lock);
    }
  }
}

}  // namespace gnomon::detail
