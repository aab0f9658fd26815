#pragma once

#include <cstdint>

#include "gnomon/core/math.hpp"
#include "gnomon/core/size.hpp"
#include "gnomon/core/time.hpp"

namespace gnomon {

/// One turn of a program's loop.
struct Frame {
  std::int64_t index = 0;  ///< From 0.
  /// Since the frame before, times the time scale. 0 for the first, and while paused.
  Seconds delta{0};
  Seconds time{0};  ///< The sum of the deltas.
  /// Like `delta`, but neither scaled nor paused. For cameras and menus.
  Seconds real_delta{0};
  Size size;        ///< Of the picture, in device pixels. Empty while minimised.
  float scale = 1;  ///< Device pixels in a logical one.

  Vec2 logical_size() const { return Vec2(size.width, size.height) / scale; }
};

}  // namespace gnomon
