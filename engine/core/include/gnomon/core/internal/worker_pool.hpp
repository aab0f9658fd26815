#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

// Threads shared by the modules.
namespace gnomon::detail {

/// Runs background jobs and parallel loops. Neither allocates. A loop goes before waiting jobs,
/// unless a job started it.
class WorkerPool {
 public:
  /// Work that its owner can submit again and again.
  class Job {
   public:
    Job() = default;
    Job(const Job&) = delete;
    Job& operator=(const Job&) = delete;
    virtual ~Job() = default;

    /// The pool does not touch the job once this has begun, so it may destroy itself.
    virtual void run() noexcept = 0;

   private:
    friend WorkerPool;
    Job* next_ = nullptr;
  };

  /// With no threads, all work is done by the caller.
  explicit WorkerPool(int thread_count);
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;
  /// Finishes the jobs that were submitted.
  ~WorkerPool();

  /// The engine's pool: one thread fewer than the machine has, and at least one.
  static WorkerPool& shared();
  /// For jobs that may take longer than a frame, which would hold up those in the shared pool.
  static WorkerPool& for_slow_jobs();
  /// Whether the calling thread is running a job of any pool.
  static bool in_job();

  int thread_count() const { return static_cast<int>(threads_.size()); }

  /// Queues `job`, which must not be in the queue and must live until it has run.
  void submit(Job& job);

  /// Calls `body(i)` for each i in [0, count) on up to `max_threads` threads, the caller's among
  /// them, and returns when all are done. It never waits for a busy worker to become free, so it
  /// may be called from a job or a loop. The first exception is rethrown.
  template <class Body>
  void parallel_for(int count, const Body& body, int max_threads = 1 << 16) {
    run_loop(count, max_threads, &body,
             [](const void* context, int i) { (*static_cast<const Body*>(context))(i); });
  }

 private:
  struct Loop;
  using LoopBody = void (*)(const void* context, int index);

  void run_loop(int count, int max_threads, const void* context, LoopBody body);
  Loop* loop_that_wants_help() const;
  void work();

  std::mutex mutex_;
  std::condition_variable work_arrived_;
  std::condition_variable helper_left_;
  Job* first_job_ = nullptr;
  Job* last_job_ = nullptr;
  std::atomic<bool> jobs_wait_ = false;  // For helpers, which read it without the mutex.
  Loop* loops_ = nullptr;
  bool stopping_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace gnomon::detail
