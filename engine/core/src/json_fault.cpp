#include "gnomon/core/internal/json_fault.hpp"

#include <algorithm>
#include <cstddef>

#include <fmt/format.h>

namespace gnomon::detail {

std::string json_fault(std::string_view message, std::string_view read) {
  constexpr std::size_t max_length = 200;  // A quoted number can be as long as the file.
  // "[json.exception.parse_error.101] parse error at line 3, column 7: cause; last read: '…'"
  message.remove_prefix(message.find("] ") + 2);
  message = message.substr(0, std::min(message.find("; last read"), max_length));
  if (message.starts_with("parse error at ")) {
    return fmt::format("not valid JSON: {}", message.substr(message.find("line")));
  }
  return fmt::format("not valid JSON: line {}: {}", std::ranges::count(read, '\n') + 1, message);
}

}  // namespace gnomon::detail
