#pragma once

#include <cstdint>

#include "gnomon/core/size.hpp"

namespace gnomon {

/// Where a picture goes: an OpenGL framebuffer with 8-bit colour, which needs no depth buffer.
/// It receives premultiplied sRGB. A Target does not own its framebuffer.
struct Target {
  Size size;                      ///< In device pixels. Drawing to an empty one does nothing.
  std::uint32_t framebuffer = 0;  ///< 0 is the window.
  /// Device pixels in a logical one. Points, lines, outlines and picks are measured in the latter.
  float scale = 1;
};

}  // namespace gnomon
