#pragma once

#include <string>
#include <string_view>

#include <fmt/format.h>

namespace gnomon::test {

/// tests/lottie/files/rig.json has an expression that changes nothing on a property of each `kind`:
/// number, vector, path, color, count, text and link. This puts `source` in the place of one.
inline std::string with_expression(std::string rig, std::string_view kind,
                                   std::string_view source) {
  std::string escaped;
  for (const char c : source) {
    const bool is_plain = static_cast<unsigned char>(c) >= ' ' && c != '"' && c != '\\';
    escaped += is_plain ? std::string(1, c) : fmt::format("\\u{:04x}", int{c});
  }
  const std::string place = fmt::format("var $bm_rt = value; // {}\"", kind);
  return rig.replace(rig.find(place), place.size() - 1, escaped);
}

}  // namespace gnomon::test
