#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <type_traits>

#include "gnomon/core/pixels.hpp"
#include "gnomon/gpu/buffer.hpp"
#include "gnomon/gpu/texture.hpp"

namespace gnomon::gpu {

/// Uploads through three mapped buffers. Each takes all the uploads of one frame, and a fence says
/// when the GPU is done with it, so that nobody ever waits. If the buffers cannot be made, it
/// warns once and uploads directly.
class UploadRing {
 public:
  /// Whether `upload` may be called: the GPU is done with this frame's buffer.
  bool ready();
  /// Fills level 0, which has the size of `pixels`.
  void upload(Texture& texture, PixelView pixels);
  /// Fences this frame's uploads, if there were any, and moves on to the next buffer.
  void end_frame();

 private:
  struct FenceDeleter {
    void operator()(void* fence) const;
  };
  struct Stage {
    Buffer buffer;
    std::unique_ptr<void, FenceDeleter> fence;
  };

  bool make_room(std::size_t bytes);

  std::array<Stage, 3> stages_;
  std::size_t current_ = 0;
  std::size_t used_ = 0;
  bool broken_ = false;
};

}  // namespace gnomon::gpu
