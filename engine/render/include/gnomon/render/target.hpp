#pragma once

#include <cstdint>

#include "gnomon/core/size.hpp"

namespace gnomon {

/// Where a picture goes: an OpenGL framebuffer with 8-bit colour, which needs no depth buffer.
/// It receives premultiplied sRGB.
struct Target {
  Size size;                      ///< In device pixels. Drawing to an empty one does nothing.
  std::uint32_t framebuffer = 0;  ///< 0 is the window.
};

}  // namespace gnomon
