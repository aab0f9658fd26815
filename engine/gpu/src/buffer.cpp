#include "gnomon/gpu/buffer.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "gnomon/gpu/errors.hpp"

namespace gnomon::gpu {
namespace {

Object create_buffer() {
  GLuint id = 0;
  glCreateBuffers(1, &id);
  return {id, [](GLuint buffer) { glDeleteBuffers(1, &buffer); }};
}

Object create_buffer_texture() {
  GLuint id = 0;
  glCreateTextures(GL_TEXTURE_BUFFER, 1, &id);
  return {id, [](GLuint texture) { glDeleteTextures(1, &texture); }};
}

}  // namespace

Buffer::Buffer(std::size_t size, const void* contents, GLbitfield flags) : Object(create_buffer()) {
  if (size == 0) return;  // OpenGL has no empty storage.
  throw_if_memory_ran_out();
  glNamedBufferStorage(id(), static_cast<GLsizeiptr>(size), contents, flags);
  note_allocation(size);
}

Buffer::Buffer(std::size_t size, GLbitfield flags) : Buffer(size, nullptr, flags) {}

Buffer::Buffer(std::span<const std::byte> contents, GLbitfield flags)
    : Buffer(contents.size(), contents.data(), flags) {
  counters().uploaded_bytes += contents.size();
}

void Buffer::write(std::size_t offset, std::span<const std::byte> contents) {
  glNamedBufferSubData(id(), static_cast<GLintptr>(offset),
                       static_cast<GLsizeiptr>(contents.size()), contents.data());
  counters().uploaded_bytes += contents.size();
}

void StreamBuffer::assign(std::span<const std::byte> contents) {
  if (!buffer_ || contents.size() > buffer_.bytes()) {
    buffer_ =
        Buffer(std::bit_ceil(std::max<std::size_t>(contents.size(), 1024)), GL_DYNAMIC_STORAGE_BIT);
    uploaded_.clear();
    uploaded_.reserve(buffer_.bytes());
  }
  if (contents.empty() || (contents.size() <= uploaded_.size() &&
                           std::memcmp(contents.data(), uploaded_.data(), contents.size()) == 0)) {
    return;
  }
  glInvalidateBufferData(buffer_.id());  // Lets the driver rename it, rather than wait for it.
  buffer_.write(0, contents);
  uploaded_.assign(contents.begin(), contents.end());
}

BufferView::BufferView(GLenum format) : Object(create_buffer_texture()), format_(format) {}

void BufferView::bind(GLuint unit, GLuint buffer) const {
  glTextureBuffer(id(), format_, buffer);
  glBindTextureUnit(unit, id());
  glBindSampler(unit, 0);
}

}  // namespace gnomon::gpu
