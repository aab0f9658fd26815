#include <algorithm>
#include <cmath>
#include <cstring>

#include <glm/glm.hpp>

#include "gnomon/core/internal/block_image.hpp"
#include "gnomon/core/internal/worker_pool.hpp"

#include "bptc.hpp"

// A private copy, for the reason that stb.hpp gives.
#define STB_DXT_STATIC
#ifndef __clang_analyzer__
#define STB_DXT_IMPLEMENTATION
#endif
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_dxt.h>
#pragma GCC diagnostic pop

namespace gnomon::detail {
namespace {

/// Between bytes and the numbers in which they are averaged.
class Transfer {
 public:
  explicit Transfer(bool srgb) {
    for (int i = 0; i < 256; ++i) numbers_[i] = srgb ? linear_from_srgb(i / 255.0F) : i / 255.0F;
    for (int i = 0, byte = 0; i <= steps; ++i) {
      while (byte < 255 && 2.0F * i / steps > numbers_[byte] + numbers_[byte + 1]) ++byte;
      bytes_[i] = byte;
    }
  }

  glm::vec3 numbers_of(Rgba8 texel) const {
    return {numbers_[texel.r], numbers_[texel.g], numbers_[texel.b]};
  }
  Rgba8 texel_of(glm::vec3 numbers, int alpha) const {
    const glm::ivec3 step(numbers * float{steps} + 0.5F);
    return {bytes_[step.r], bytes_[step.g], bytes_[step.b], static_cast<std::uint8_t>(alpha)};
  }

 private:
  static constexpr int steps = 16383;  // Five between the darkest two bytes of sRGB.
  std::array<float, 256> numbers_{};
  std::array<std::uint8_t, steps + 1> bytes_{};
};

/// The next mipmap, with the filter that the GPU gives uncompressed textures.
Image halved(const Image& image, Texels texels) {
  static const Transfer srgb(true);
  static const Transfer linear(false);
  const Transfer& transfer =
      texels == Texels::color || texels == Texels::color_opacity ? srgb : linear;
  const Size from = image.size;
  Image half({std::max(from.width / 2, 1), std::max(from.height / 2, 1)});
  const auto tap = [](int at, int second, int length, int half_length) {
    return (4 * at + 1 + 2 * second) * length / (4 * half_length);
  };
  WorkerPool::shared().parallel_for(half.size.height, [&](int y) {
    const std::array rows{&image.at(0, tap(y, 0, from.height, half.size.height)),
                          &image.at(0, tap(y, 1, from.height, half.size.height))};
    for (int x = 0; x < half.size.width; ++x) {
      const std::array columns{tap(x, 0, from.width, half.size.width),
                               tap(x, 1, from.width, half.size.width)};
      glm::vec4 sum(0);
      int alpha = 0;
      for (int i = 0; i < 4; ++i) {
        const Rgba8 texel = rows[i / 2][columns[i % 2]];
        // Clear texels count only where all are.
        const float weight = texels == Texels::color_opacity ? texel.a + 1e-3F : 1;
        sum += glm::vec4(transfer.numbers_of(texel), 1) * weight;
        alpha += texel.a;
      }
      // Halves round up and down in turn, or alpha would grow with each level.
      half.at(x, y) = transfer.texel_of(glm::vec3(sum) / sum.a, (alpha + 1 + (x + y) % 2) / 4);
    }
  });
  return half;
}

/// Clear texels take the mean colour of the others, so that they neither use up the block's four
/// colours nor show as a fringe.
void fill_clear_texels(TexelBlock& block) {
  glm::ivec4 sum(0);
  for (const Rgba8 texel : block) sum += glm::ivec4(texel.r, texel.g, texel.b, 1) * int{texel.a};
  if (sum.a == 0) return;
  const glm::u8vec3 mean(sum / sum.a);
  for (Rgba8& texel : block) {
    if (texel.a == 0) texel = {mean.r, mean.g, mean.b, 0};
  }
}

/// BC5 keeps no Z, so X and Y must be those of a unit vector. Without blue they already are.
void normalize_texels(TexelBlock& block) {
  for (Rgba8& texel : block) {
    if (texel.b == 0) continue;
    const glm::vec3 normal = glm::normalize(glm::vec3(texel.r, texel.g, texel.b) - 127.5F);
    const glm::u8vec3 bytes(normal * 127.5F + 128.0F);
    texel = {bytes.r, bytes.g, bytes.b, texel.a};
  }
}

void encode_channel(const TexelBlock& block, std::uint8_t Rgba8::*channel, std::uint8_t* out) {
  std::array<std::uint8_t, 16> values{};
  std::ranges::transform(block, values.begin(), channel);
  stb_compress_bc4_block(out, values.data());
}

void encode_block(const TexelBlock& block, BlockFormat format, std::uint8_t* out) {
  if (format == BlockFormat::bc7) {
    encode_bc7(block, out);
  } else if (format == BlockFormat::bc4 || format == BlockFormat::bc5) {
    encode_channel(block, &Rgba8::r, out);
    if (format == BlockFormat::bc5) encode_channel(block, &Rgba8::g, out + 8);
  } else {
    stb_compress_dxt_block(out, reinterpret_cast<const std::uint8_t*>(block.data()),
                           format == BlockFormat::bc3 ? 1 : 0, STB_DXT_HIGHQUAL);
  }
}

std::vector<std::uint8_t> encode_level(const Image& image, BlockFormat format, Texels texels) {
  const Size blocks = size_in_blocks(image.size);
  std::vector<std::uint8_t> bytes(blocks.area() * block_bytes(format));
  WorkerPool::shared().parallel_for(blocks.height, [&](int row) {
    for (int column = 0; column < blocks.width; ++column) {
      TexelBlock block;
      for (int i = 0; i < 16; ++i) {
        block[i] = image.at(std::min(4 * column + i % 4, image.size.width - 1),
                            std::min(4 * row + i / 4, image.size.height - 1));
      }
      if (texels == Texels::color_opacity) fill_clear_texels(block);
      if (texels == Texels::normals && format == BlockFormat::bc5) normalize_texels(block);
      encode_block(block, format, &bytes[(row * blocks.width + column) * block_bytes(format)]);
    }
  });
  return bytes;
}

void add_smaller_levels(BlockImage& blocks, const Image& first, Texels texels) {
  Image smaller;
  for (const Image* last = &first; last->size.area() > 1; last = &smaller) {
    smaller = halved(*last, texels);
    blocks.levels.push_back(encode_level(smaller, blocks.format, texels));
  }
}

BlockImage compress_as(BlockFormat format, const Image& image, Texels texels) {
  BlockImage blocks{format, image.size};
  blocks.levels.push_back(encode_level(image, format, texels));
  add_smaller_levels(blocks, image, texels);
  return blocks;
}

bool has_alpha(const Image& image) {
  return std::ranges::any_of(image.pixels, [](Rgba8 texel) { return texel.a < 255; });
}

BlockFormat format_for(const Image& image, Texels texels) {
  if (texels == Texels::normals) return BlockFormat::bc5;
  if (has_alpha(image)) return BlockFormat::bc3;
  if (texels != Texels::data) return BlockFormat::bc1_rgb;
  const auto is_grey = [](Rgba8 texel) { return texel.r == texel.g && texel.g == texel.b; };
  return std::ranges::all_of(image.pixels, is_grey) ? BlockFormat::bc4 : BlockFormat::bc7;
}

}  // namespace

BlockImage compress(const Image& image, Texels texels) {
  return compress_as(format_for(image, texels), image, texels);
}

void add_mipmaps(BlockImage& image, Texels texels) {
  if (is_hdr(image.format) || image.size.area() == 1) return;
  const Image first = decode_blocks(image);
  // The mipmaps of a cut-out need more steps of alpha than these two formats have.
  if (image.format == BlockFormat::bc2 || (image.format == BlockFormat::bc1 && has_alpha(first))) {
    // The clear texels of BC1 are black, which must not darken the others.
    if (image.format == BlockFormat::bc1 && texels == Texels::data) texels = Texels::color_opacity;
    image = compress_as(BlockFormat::bc3, first, texels);
  } else {
    add_smaller_levels(image, first, texels);
  }
}

}  // namespace gnomon::detail
