#pragma once

#include <functional>
#include <string_view>

namespace gnomon {

/// Errors are thrown, and so have no level.
enum class LogLevel { info, warning };

using LogHandler = std::function<void(LogLevel level, std::string_view message)>;

/// Sends messages to `handler` and returns the handler before it. An empty one writes to standard
/// error. Any thread may log, but the handler runs on one thread at a time. What it throws reaches
/// the call that logged; in background work, which has no caller, the message goes to standard
/// error instead.
LogHandler set_log_handler(LogHandler handler);

void log(LogLevel level, std::string_view message);
inline void warn(std::string_view message) { log(LogLevel::warning, message); }

namespace detail {
/// If the handler throws, the message goes to standard error.
void warn_without_throwing(std::string_view message) noexcept;
}  // namespace detail

}  // namespace gnomon
