#pragma once

#include "gnomon/core/color.hpp"

namespace gnomon {

/// The component that draws a line around the silhouette of its node and all below it, over
/// whatever hides them. Equal outlines merge where they touch.
struct Outline {
  Color color{1, 0.45F, 0.02F};  ///< Untouched by light and tone mapping.
  float width = 3;               ///< Logical pixels, 0 to 32.

  void validate() const;
  friend bool operator==(const Outline&, const Outline&) = default;
};

}  // namespace gnomon
