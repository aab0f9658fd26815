#include "gnomon/core/internal/worker_pool.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <utility>

namespace gnomon::detail {
namespace {

thread_local bool running_a_job = false;

}  // namespace

/// Lives on the stack of the thread that called parallel_for.
struct WorkerPool::Loop {
  const void* context;
  LoopBody body;
  int count;
  int max_helpers;
  bool of_job;
  int helpers = 0;
  Loop* next = nullptr;
  std::atomic<int> next_index = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;

  /// Until none is left, or `give_way` is set.
  void take_turns(const std::atomic<bool>* give_way = nullptr) noexcept {
    try {
      for (int i = next_index++; i < count; i = next_index++) {
        body(context, i);
        if (give_way != nullptr && *give_way) return;
      }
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

WorkerPool& WorkerPool::for_slow_jobs() {
  // Its jobs run loops in the shared pool, which is made first and so is destroyed last.
  static WorkerPool pool(shared().thread_count() + 1);
  return pool;
}

bool WorkerPool::in_job() { return running_a_job; }

void WorkerPool::submit(Job& job) {
  if (threads_.empty()) return job.run();
  {
    const std::lock_guard lock(mutex_);
    job.next_ = nullptr;
    (first_job_ != nullptr ? last_job_->next_ : first_job_) = &job;
    last_job_ = &job;
    jobs_wait_ = true;
  }
  work_arrived_.notify_one();
}

void WorkerPool::run_loop(int count, int max_threads, const void* context, LoopBody body) {
  // A job's loop leaves a core to the main thread.
  const int max_helpers =
      std::min({count - 1, max_threads - 1, thread_count() - (running_a_job ? 1 : 0)});
  if (max_helpers <= 0) {
    for (int i = 0; i < count; ++i) body(context, i);
    return;
  }
  Loop loop{context, body, count, max_helpers, running_a_job};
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
  while (loop != nullptr && (loop->helpers == loop->max_helpers ||
                             loop->next_index >= loop->count || (loop->of_job && jobs_wait_))) {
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
      running_a_job = loop->of_job;
      loop->take_turns(loop->of_job ? &jobs_wait_ : nullptr);
      lock.lock();
      if (--loop->helpers == 0) helper_left_.notify_all();
    } else if (first_job_ != nullptr) {
      Job* job = std::exchange(first_job_, first_job_->next_);
      jobs_wait_ = first_job_ != nullptr;
      lock.unlock();
      running_a_job = true;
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
