#pragma once

#include <array>

#include <glad/gl.h>

#include "gnomon/gpu/texture.hpp"

namespace gnomon::gpu {

struct FormatInfo {
  GLenum internal;
  std::size_t bytes;          ///< Of a texel, or of a block.
  GLenum channels = GL_RGBA;  ///< As clearing calls name them.
};

inline bool is_compressed(Format format) { return format >= Format::bc1_rgb; }

inline FormatInfo info_of(Format format) {
  // The numbers are those of EXT_texture_compression_s3tc and EXT_texture_sRGB.
  constexpr std::array<FormatInfo, 14> compressed{{{0x83F0, 8},
                                                   {0x8C4C, 8},
                                                   {0x83F1, 8},
                                                   {0x8C4D, 8},
                                                   {0x83F2, 16},
                                                   {0x8C4E, 16},
                                                   {0x83F3, 16},
                                                   {0x8C4F, 16},
                                                   {GL_COMPRESSED_RED_RGTC1, 8},
                                                   {GL_COMPRESSED_RG_RGTC2, 16},
                                                   {GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT, 16},
                                                   {GL_COMPRESSED_RGB_BPTC_SIGNED_FLOAT, 16},
                                                   {GL_COMPRESSED_RGBA_BPTC_UNORM, 16},
                                                   {GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM, 16}}};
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
  static_assert(table.size() == static_cast<std::size_t>(Format::bc1_rgb));
  const auto index = static_cast<std::size_t>(format);
  return is_compressed(format) ? compressed.at(index - table.size()) : table.at(index);
}

}  // namespace gnomon::gpu
