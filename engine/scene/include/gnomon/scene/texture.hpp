#pragma once

#include <optional>

#include "gnomon/core/image.hpp"
#include "gnomon/core/math.hpp"
#include "gnomon/scene/resource.hpp"

namespace gnomon {

class PixelSource;
namespace detail {
struct BlockImage;
}

/// The material decides how the bytes are read: as sRGB for colour and emission, else as they are.
struct TextureData {
  Image image;
  /// Instead of the image: pixels that may change, such as those of `Item::pixel_source`.
  std::shared_ptr<PixelSource> source;
  /// Instead of the image: block-compressed texels with their mipmaps, from a DDS or KTX2 file or
  /// from compression on loading. Reset it to give such a texture an image.
  std::shared_ptr<const detail::BlockImage> blocks;

  /// Of the image or the blocks.
  Size size() const;
  /// A texel of the image or the blocks. Throws for a place outside.
  Rgba8 at(int x, int y) const;

  void validate() const;
};

using Texture = Resource<TextureData>;

Texture texture(Image image);
Texture texture(std::shared_ptr<PixelSource> source);

/// What a texture shows where a UV coordinate is outside 0 to 1.
enum class Wrap { repeat, mirror, clamp };

/// Whether a lookup blends the nearest texels or mipmaps, or takes one.
enum class Filter { linear, nearest };

/// A texture and how it is laid on a surface. UVs are scaled, then rotated, then offset.
struct TextureMap {
  Texture texture;
  Vec2 scale{1, 1};
  Angle rotation;
  Vec2 offset{0, 0};
  int uv_set = 0;  ///< 0 for MeshData::uvs, 1 for second_uvs.
  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;
  Filter filter = Filter::linear;                     ///< Where the texture is magnified.
  Filter min_filter = Filter::linear;                 ///< Where it is minified.
  std::optional<Filter> mip_filter = Filter::linear;  ///< Between mipmaps. Unset: none are used.

  friend bool operator==(const TextureMap&, const TextureMap&) = default;
};

}  // namespace gnomon
