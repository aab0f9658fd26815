#pragma once

#include <array>
#include <cstdint>

#include "gnomon/core/color.hpp"

// Single blocks of BC6H and BC7, which have 16 bytes.
namespace gnomon::detail {

/// In rows from the top.
using TexelBlock = std::array<Rgba8, 16>;

std::array<Color, 16> decode_bc6h(const std::uint8_t* block, bool is_signed);
TexelBlock decode_bc7(const std::uint8_t* block);
/// In mode 6 alone: 16 steps along one line through RGBA.
void encode_bc7(const TexelBlock& texels, std::uint8_t* block);

}  // namespace gnomon::detail
