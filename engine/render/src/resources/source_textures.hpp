#pragma once

#include <memory>
#include <unordered_map>

#include "gnomon/core/pixel_source.hpp"
#include "gnomon/gpu/upload_ring.hpp"

namespace gnomon::detail {

class RenderedPixels;

/// The GPU's copy of a PixelSource's picture, as it came: premultiplied sRGB.
struct SourceTexture {
  std::weak_ptr<PixelSource> source;
  gpu::Texture texture;  ///< Empty until the source has had a picture.
  Affine content_from_pixel;
  std::uint64_t serial = 0;
  std::uint64_t version = 0;  ///< Differs between any two uploads, of any sources.
  std::uint64_t checked_in_frame = 0;
  bool out_of_view = false;
};

class SourceTextures {
 public:
  /// Takes the source's newest picture, at most once a frame. One that may wait goes through the
  /// ring, and is left for the next frame if that is busy.
  const SourceTexture& update(const std::shared_ptr<PixelSource>& source);
  /// Notes that a picture of the source lies far outside the view.
  void pass_over(const PixelSource& source);
  /// Also frees the copies of sources that are gone, or are only passed over.
  void end_frame();

 private:
  void take_newest(PixelSource& source, SourceTexture& entry);
  bool copy(const PixelFrame& frame, SourceTexture& entry);
  void copy(const RenderedPixels& pixels, SourceTexture& entry);

  std::unordered_map<const PixelSource*, SourceTexture> textures_;
  gpu::UploadRing ring_;
  std::uint64_t frame_ = 1;
  std::uint64_t uploads_ = 0;
};

}  // namespace gnomon::detail
