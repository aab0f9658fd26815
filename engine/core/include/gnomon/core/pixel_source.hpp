#pragma once

#include <cstdint>
#include <optional>

#include "gnomon/core/geometry2d.hpp"
#include "gnomon/core/pixels.hpp"

namespace gnomon {

namespace detail {

/// One picture from a PixelSource.
struct PixelFrame {
  PixelView pixels;           ///< sRGB with premultiplied alpha. Only read.
  std::uint64_t serial = 0;   ///< From 1, and larger for each newer picture.
  Affine content_from_pixel;  ///< Where the pixels lie in the source's own coordinates.
  int mip_levels = 1;         ///< How many an overlay may use, the full size included.
  bool may_wait = false;      ///< The renderer may leave it for the next frame, if it is busy.
};

}  // namespace detail

/// Pixels that may change: those of Item::pixel_source or RenderTexture::pixel_source. A renderer
/// keeps a copy of the newest picture, and frees that copy when the source goes.
class PixelSource {
 public:
  PixelSource(const PixelSource&) = delete;
  PixelSource& operator=(const PixelSource&) = delete;
  virtual ~PixelSource() = default;

  /// @private For the thread that draws. The newest picture, if its serial is above `known_serial`.
  /// It stays valid until `release`.
  virtual std::optional<detail::PixelFrame> acquire(std::uint64_t known_serial) = 0;
  /// @private Follows each `acquire` that gave a picture. One that was not copied is offered again.
  virtual void release(bool /*copied*/) {}

 protected:
  PixelSource() = default;
};

}  // namespace gnomon
