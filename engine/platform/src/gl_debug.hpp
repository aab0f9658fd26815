#pragma once

#include <cstdlib>
#include <string_view>

namespace gnomon::detail {

/// Some drivers report errors only in a debug context.
inline bool wants_debug_context() {
  const char* asked = std::getenv("GNOMON_GL_DEBUG");
  return asked != nullptr && std::string_view(asked) == "1";
}

}  // namespace gnomon::detail
