#include "gnomon/core/log.hpp"

#include "gnomon/core/internal/worker_pool.hpp"

#include "support/support.hpp"

namespace gnomon {

TEST(Log, AHandlerMayReplaceItself) {
  const test::LogCapture outer;
  LogHandler before;
  std::string heard;
  before = set_log_handler([&, prefix = std::string(100, '>')](LogLevel, std::string_view message) {
    set_log_handler(before);
    heard = prefix + std::string(message);
  });
  warn("first");
  warn("second");
  EXPECT_EQ(heard, std::string(100, '>') + "first");
  EXPECT_EQ(outer.messages(), std::vector<std::string>{"second"});
}

TEST(Log, AHandlerThatThrowsReachesItsCallerButDoesNotEndABackgroundJob) {
  struct Warner : detail::WorkerPool::Job {
    void run() noexcept override {
      warn("from a worker");
      done = true;
    }
    bool done = false;
  } job;
  const LogHandler before = set_log_handler([](LogLevel, std::string_view) { throw 1; });
  EXPECT_THROW(warn("from the main thread"), int);
  testing::internal::CaptureStderr();
  detail::WorkerPool(1).submit(job);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "gnomon: warning: from a worker\n");
  EXPECT_TRUE(job.done);
  set_log_handler(before);
}

}  // namespace gnomon
