#include "gnomon/core/log.hpp"

#include <cstdio>
#include <memory>
#include <mutex>
#include <utility>

#include <fmt/core.h>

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

}  // namespace

LogHandler set_log_handler(LogHandler handler) {
  const std::scoped_lock lock(log_sink().mutex);
  return *std::exchange(log_sink().handler, std::make_shared<LogHandler>(std::move(handler)));
}

void log(LogLevel level, std::string_view message) {
  const std::scoped_lock lock(log_sink().mutex);
  const std::shared_ptr<LogHandler> handler = log_sink().handler;  // It may replace itself.
  if (*handler) {
    (*handler)(level, message);
  } else {
    // Unlike fmt::print, this does not throw when standard error is on a full disk.
    const char* kind = level == LogLevel::warning ? "warning: " : "";
    std::fputs(fmt::format("gnomon: {}{}\n", kind, message).c_str(), stderr);
  }
}

}  // namespace gnomon
