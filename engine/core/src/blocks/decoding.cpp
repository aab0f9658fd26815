#include <algorithm>
#include <cstring>

#include <glm/glm.hpp>

#include "gnomon/core/internal/block_image.hpp"
#include "gnomon/core/internal/worker_pool.hpp"

#include "bptc.hpp"

namespace gnomon::detail {
namespace {

std::uint64_t eight_bytes_at(const std::uint8_t* bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

glm::ivec3 from_565(std::uint16_t color) {
  const glm::ivec3 high(color >> 11 << 3, (color >> 5 & 63) << 2, (color & 31) << 3);
  return high | high >> glm::ivec3(5, 6, 5);
}

/// The colours of BC1 to BC3.
TexelBlock decode_colors(const std::uint8_t* block, BlockFormat format) {
  const std::uint64_t word = eight_bytes_at(block);
  const auto first = static_cast<std::uint16_t>(word);
  const auto second = static_cast<std::uint16_t>(word >> 16U);
  const glm::ivec3 a = from_565(first);
  const glm::ivec3 b = from_565(second);
  const auto texel = [](glm::u8vec3 color) { return Rgba8{color.r, color.g, color.b, 255}; };
  std::array palette{texel(a), texel(b), texel((2 * a + b) / 3), texel((a + 2 * b) / 3)};
  if (first <= second && format <= BlockFormat::bc1) {
    palette[2] = texel((a + b) / 2);
    palette[3] = format == BlockFormat::bc1 ? Rgba8{0, 0, 0, 0} : Rgba8{0, 0, 0, 255};
  }
  TexelBlock texels;
  for (int i = 0; i < 16; ++i) texels[i] = palette[word >> (32 + 2 * i) & 3U];
  return texels;
}

/// One channel of BC3 to BC5.
void decode_channel(const std::uint8_t* block, TexelBlock& texels, std::uint8_t Rgba8::*channel) {
  const int steps = block[0] > block[1] ? 7 : 5;
  std::array<std::uint8_t, 8> palette{block[0], block[1], 0, 0, 0, 0, 0, 255};
  for (int i = 1; i < steps; ++i)
    palette[i + 1] = (block[0] * (steps - i) + block[1] * i + steps / 2) / steps;
  const std::uint64_t word = eight_bytes_at(block);
  for (int i = 0; i < 16; ++i) texels[i].*channel = palette[word >> (16 + 3 * i) & 7U];
}

TexelBlock decode_block(const std::uint8_t* block, BlockFormat format) {
  TexelBlock texels;
  texels.fill({0, 0, 0, 255});
  switch (format) {
    case BlockFormat::bc1_rgb:
    case BlockFormat::bc1: return decode_colors(block, format);
    case BlockFormat::bc2:
      texels = decode_colors(block + 8, format);
      for (int i = 0; i < 16; ++i) texels[i].a = 17 * (eight_bytes_at(block) >> 4 * i & 15U);
      return texels;
    case BlockFormat::bc3:
      texels = decode_colors(block + 8, format);
      decode_channel(block, texels, &Rgba8::a);
      return texels;
    case BlockFormat::bc4:
      decode_channel(block, texels, &Rgba8::r);
      for (Rgba8& texel : texels) texel.g = texel.b = texel.r;
      return texels;
    case BlockFormat::bc5:
      decode_channel(block, texels, &Rgba8::r);
      decode_channel(block + 8, texels, &Rgba8::g);
      return texels;
    case BlockFormat::bc7: return decode_bc7(block);
    default:
      std::ranges::transform(decode_bc6h(block, format == BlockFormat::bc6h_signed), texels.begin(),
                             [](Color color) { return to_rgba8(color); });
      return texels;
  }
}

const std::uint8_t* block_at(const BlockImage& image, int index) {
  return &image.levels.front()[index * block_bytes(image.format)];
}

template <class Pixel, class Decode>
BasicImage<Pixel> decode_level(const BlockImage& image, const Decode& decode) {
  BasicImage<Pixel> result(image.size);
  const Size blocks = size_in_blocks(image.size);
  WorkerPool::shared().parallel_for(blocks.height, [&](int row) {
    for (int column = 0; column < blocks.width; ++column) {
      const std::array texels = decode(block_at(image, row * blocks.width + column));
      for (int y = 4 * row; y < std::min(4 * row + 4, image.size.height); ++y) {
        std::copy_n(texels.begin() + y % 4 * 4, std::min(4, image.size.width - 4 * column),
                    &result.at(4 * column, y));
      }
    }
  });
  return result;
}

}  // namespace

Image decode_blocks(const BlockImage& image) {
  return decode_level<Rgba8>(
      image, [&](const std::uint8_t* block) { return decode_block(block, image.format); });
}

HdrImage decode_hdr_blocks(const BlockImage& image) {
  return decode_level<Color>(image, [&](const std::uint8_t* block) {
    return decode_bc6h(block, image.format == BlockFormat::bc6h_signed);
  });
}

Rgba8 BlockReader::at(int x, int y) {
  const Size size = image_.size;
  if (x < 0 || x >= size.width || y < 0 || y >= size.height) throw_no_pixel(x, y, size);
  const int index = y / 4 * size_in_blocks(size).width + x / 4;
  Decoded& decoded = recent_[x / 4 % recent_.size()];
  if (decoded.index != index)
    decoded = {index, decode_block(block_at(image_, index), image_.format)};
  return decoded.texels[y % 4 * 4 + x % 4];
}

}  // namespace gnomon::detail
