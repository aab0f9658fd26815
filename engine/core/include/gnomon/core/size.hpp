#pragma once

#include <cstddef>

namespace gnomon {

/// A size in whole pixels.
struct Size {
  int width = 0;
  int height = 0;

  constexpr bool empty() const { return width <= 0 || height <= 0; }
  constexpr std::size_t area() const {
    return empty() ? 0 : static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  }
  friend constexpr bool operator==(const Size&, const Size&) = default;
};

}  // namespace gnomon
