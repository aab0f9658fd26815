#include "gnomon/gpu/upload_ring.hpp"

#include <bit>
#include <cstring>

#include <fmt/format.h>
#include <glad/gl.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/log.hpp"

namespace gnomon::gpu {

void UploadRing::FenceDeleter::operator()(void* fence) const {
  glDeleteSync(static_cast<GLsync>(fence));
}

bool UploadRing::ready() {
  Stage& stage = stages_.at(current_);
  if (stage.fence && glClientWaitSync(static_cast<GLsync>(stage.fence.get()),
                                      GL_SYNC_FLUSH_COMMANDS_BIT, 0) == GL_TIMEOUT_EXPIRED) {
    return false;
  }
  stage.fence.reset();
  return true;
}

void UploadRing::upload(Texture& texture, PixelView pixels) {
  const std::size_t row_bytes = pixels.size.width * sizeof(Rgba8);
  if (broken_ || !make_room(row_bytes * pixels.size.height)) {
    return texture.upload(pixels.data, pixels.stride);
  }
  const Stage& stage = stages_.at(current_);
  for (int y = 0; y < pixels.size.height; ++y) {
    std::memcpy(stage.buffer.memory() + used_ + y * row_bytes, pixels.row(y), row_bytes);
  }
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, stage.buffer.id());
  texture.upload(std::bit_cast<const void*>(used_));  // An offset in the buffer.
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  used_ += row_bytes * pixels.size.height;
}

bool UploadRing::make_room(std::size_t bytes) {
  if (used_ + bytes <= stages_.at(current_).buffer.bytes()) return true;
  // OpenGL keeps the old buffers until the uploads from them are done. All grow together, with room
  // for this frame's earlier uploads too, so that a frame like it fits whichever one it gets.
  const std::size_t size = std::bit_ceil(used_ + bytes);
  try {
    for (Stage& stage : stages_) stage.buffer = Buffer(size, "upload ring", true);
  } catch (const Error& error) {
    warn(fmt::format("live pictures are uploaded directly, which may stall: {}", error.what()));
    stages_ = {};
    used_ = 0;
    broken_ = true;
  }
  return !broken_;
}

void UploadRing::end_frame() {
  if (used_ == 0) return;
  stages_.at(current_).fence.reset(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
  current_ = (current_ + 1) % stages_.size();
  used_ = 0;
}

}  // namespace gnomon::gpu
