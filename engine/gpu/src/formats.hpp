#pragma once

#include <array>

#include <glad/gl.h>

#include "gnomon/gpu/texture.hpp"

namespace gnomon::gpu {

struct FormatInfo {
  GLenum internal;
  std::size_t bytes;
  GLenum channels = GL_RGBA;  ///< As clearing calls name them.
};

inline FormatInfo info_of(Format format) {
  constexpr std::array<FormatInfo, 16> table{{{GL_R8, 1},
                                              {GL_R16, 2},
                                              {GL_R32F, 4},
                                              {GL_R32UI, 4, GL_RGBA_INTEGER},
                                              {GL_RG32F, 8},
                                              {GL_RGB32F, 12},
                                              {GL_RGB32UI, 12, GL_RGBA_INTEGER},
                                              {GL_R11F_G11F_B10F, 4},
                                              {GL_RGBA8, 4},
                                              {GL_SRGB8_ALPHA8, 4},
                                              {GL_RGBA16, 8},
                                              {GL_RGBA16F, 8},
                                              {GL_RGBA32F, 16},
                                              {GL_RGBA32UI, 16, GL_RGBA_INTEGER},
                                              {GL_DEPTH_COMPONENT16, 2, GL_DEPTH_COMPONENT},
                                              {GL_DEPTH_COMPONENT32F, 4, GL_DEPTH_COMPONENT}}};
  static_assert(table.size() == static_cast<std::size_t>(Format::depth32f) + 1);
  return table.at(static_cast<std::size_t>(format));
}

}  // namespace gnomon::gpu
