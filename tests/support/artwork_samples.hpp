#pragma once

#include <string>
#include <string_view>

#include <fmt/format.h>

namespace gnomon::test {

/// A square, 8 pixels a side, with the id "square".
inline std::string svg_square(std::string_view fill) {
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">
    <rect id="square" width="8" height="8" fill="{}"/></svg>)",
                     fill);
}

/// A green square with the keypath "square.paint", for ten frames. The marker "late" is the last
/// five.
inline std::string lottie_square(int side = 8) {
  return fmt::format(R"({{"w": {0}, "h": {0}, "fr": 10, "ip": 0, "op": 10,)", side) + R"(
    "markers": [{"cm": "late", "tm": 5, "dr": 5}],
    "layers": [{"ty": 4, "nm": "square", "ip": 0, "op": 10, "ks": {},
      "shapes": [{"ty": "rc", "p": {"k": [4, 4]}, "s": {"k": [8, 8]}, "r": {"k": 0}},
                 {"ty": "fl", "nm": "paint", "c": {"k": [0, 1, 0]}, "o": {"k": 100}}]}]})";
}

}  // namespace gnomon::test
