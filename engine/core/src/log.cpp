#include "gnomon/core/log.hpp"

#include <cstdio>
#include <memory>
#include <mutex>
#include <utility>

#include <fmt/format.h>

#include "gnomon/core/internal/worker_pool.hpp"

namespace gnomon {
namespace {

struct LogSink {
  std::recursive_mutex mutex;  // A handler may itself log.
  std::shared_ptr<LogHandler> handler = std::make_shared<LogHandler>();
};

LogSink& log_sink() {
  static LogSink sink;
  return sink;
}

void write_to_standard_error(LogLevel level, std::string_view message) {
  // Unlike fmt::print, this does not throw when standard error is on a full disk.
  const char* kind = level == LogLevel::warning ? "warning: " : "";
  std::fputs(fmt::format("gnomon: {}{}\n", kind, message).c_str(), stderr);
}

void deliver(LogLevel level, std::string_view message, bool may_throw) {
  const std::scoped_lock lock(log_sink().mutex);
  const std::shared_ptr<LogHandler> handler = log_sink().handler;  // It may replace itself.
  if (!*handler) return write_to_standard_error(level, message);
  try {
    (*handler)(level, message);
  } catch (...) {
    if (may_throw) throw;
    write_to_standard_error(level, message);
  }
}

}  // namespace

LogHandler set_log_handler(LogHandler handler) {
  const std::scoped_lock lock(log_sink().mutex);
  return *std::exchange(log_sink().handler, std::make_shared<LogHandler>(std::move(handler)));
}

void log(LogLevel level, std::string_view message) {
  deliver(level, message, !detail::WorkerPool::in_job());
}

void detail::warn_without_throwing(std::string_view message) noexcept {
  deliver(LogLevel::warning, message, false);
}

}  // namespace gnomon
