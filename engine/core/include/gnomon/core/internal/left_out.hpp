#pragma once

#include <string_view>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"

namespace gnomon::detail {

/// Refuses a file that needs a part of Gnomon which is switched off.
/// `place` starts the message, where the caller does not name the file.
[[noreturn]] inline void throw_left_out(std::string_view feature, std::string_view option,
                                        std::string_view place = {}) {
  throw Error(
      fmt::format("{}this program cannot read {}: it was built with the CMake option {}=OFF", place,
                  feature, option));
}

}  // namespace gnomon::detail
