#pragma once

#include <filesystem>
#include <utility>

#include "gnomon/core/pixel_source.hpp"
#include "gnomon/overlay/content.hpp"

namespace gnomon::overlay {

/// Premultiplied pixels that never change.
class StillPixels final : public PixelSource {
 public:
  StillPixels(Image pixels, int mip_levels) : pixels_(std::move(pixels)), mip_levels_(mip_levels) {}

  static const std::shared_ptr<StillPixels>& of(const Picture& picture) { return picture.pixels_; }

  const Image& pixels() const { return pixels_; }

  std::optional<detail::PixelFrame> acquire(std::uint64_t known_serial) override {
    if (known_serial != 0) return std::nullopt;
    return detail::PixelFrame{.pixels = view_of(pixels_), .serial = 1, .mip_levels = mip_levels_};
  }

  std::filesystem::path file;  ///< Absolute, or empty.
  ImageOptions options;        ///< Those with which `file` was read.

 private:
  Image pixels_;
  int mip_levels_;
};

}  // namespace gnomon::overlay
