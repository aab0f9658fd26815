#pragma once

#include <array>
#include <string>
#include <vector>

#include "gnomon/core/image.hpp"
#include "gnomon/core/internal/lazy_bytes.hpp"

// Block-compressed images, as the Khronos Data Format Specification defines them.
namespace gnomon::detail {

/// `bc1` may have clear texels, which `bc1_rgb` shows black. `bc4` is grey, and `bc5` has no blue.
enum class BlockFormat { bc1_rgb, bc1, bc2, bc3, bc4, bc5, bc6h, bc6h_signed, bc7 };

inline bool is_hdr(BlockFormat format) {
  return format == BlockFormat::bc6h || format == BlockFormat::bc6h_signed;
}

/// Of one block of 4×4 texels.
inline std::size_t block_bytes(BlockFormat format) {
  return format <= BlockFormat::bc1 || format == BlockFormat::bc4 ? 8 : 16;
}

/// How many blocks it takes to cover an image.
inline Size size_in_blocks(Size size) { return {(size.width + 3) / 4, (size.height + 3) / 4}; }

struct BlockImage {
  BlockFormat format = BlockFormat::bc1;
  Size size;
  /// One or more, each half as wide as the last, with blocks in rows from the top.
  std::vector<std::vector<std::uint8_t>> levels;
};

/// Whether the bytes start as a DDS or KTX file does.
bool is_block_file(const LazyBytes& bytes);
/// From the header alone. These two throw errors that start with `name`.
Size block_file_size(const LazyBytes& bytes, std::string_view name);
BlockImage parse_block_file(const LazyBytes& bytes, std::string_view name);

/// Level 0. BC6H becomes sRGB, and is cut off at white.
Image decode_blocks(const BlockImage& image);
/// Level 0 of BC6H, without negative values.
HdrImage decode_hdr_blocks(const BlockImage& image);

/// Decodes only those blocks of level 0 that are asked for. The image must outlive it.
class BlockReader {
 public:
  explicit BlockReader(const BlockImage& image) : image_(image) {}
  /// Throws for a place outside the image.
  Rgba8 at(int x, int y);

 private:
  struct Decoded {
    int index = -1;
    std::array<Rgba8, 16> texels;
  };

  const BlockImage& image_;
  std::array<Decoded, 4> recent_;  // By column.
};

/// What texels hold.
enum class Texels {
  data,
  color,          ///< sRGB. Alpha is a number of its own.
  color_opacity,  ///< sRGB that counts by its alpha.
  normals,
};

/// With all mipmaps, on the worker pool.
BlockImage compress(const Image& image, Texels texels);
/// Gives an image of one level the others. BC6H is left as it is.
void add_mipmaps(BlockImage& image, Texels texels);

}  // namespace gnomon::detail
