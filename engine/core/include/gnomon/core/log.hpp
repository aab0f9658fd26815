#pragma once

#include <functional>
#include <string_view>

namespace gnomon {

/// Errors are thrown, and so have no level.
enum class LogLevel { info, warning };

using LogHandler = std::function<void(LogLevel level, std::string_view message)>;

/// Sends messages to `handler` and returns the handler before it. An empty one writes to standard
/// error. Any thread may log, but the handler runs on one thread at a time.
LogHandler set_log_handler(LogHandler handler);

void log(LogLevel level, std::string_view message);
inline void warn(std::string_view message) { log(LogLevel::warning, message); }

}  // namespace gnomon
