#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "gnomon/gpu/object.hpp"

namespace gnomon::gpu {

template <class Range>
std::span<const std::byte> bytes_of(const Range& items) {
  return std::as_bytes(std::span(items));
}

/// A buffer of fixed size. `flags` are glBufferStorage's.
class Buffer : public Object {
 public:
  Buffer() = default;
  Buffer(std::size_t size, GLbitfield flags);
  explicit Buffer(std::span<const std::byte> contents, GLbitfield flags = 0);

  /// Needs GL_DYNAMIC_STORAGE_BIT.
  void write(std::size_t offset, std::span<const std::byte> contents);

 private:
  Buffer(std::size_t size, const void* contents, GLbitfield flags);
};

/// A buffer that is refilled each frame. It grows as needed, and remembers its contents so that a
/// frame like the last uploads nothing.
class StreamBuffer {
 public:
  void assign(std::span<const std::byte> contents);
  GLuint id() const { return buffer_.id(); }

 private:
  Buffer buffer_;
  std::vector<std::byte> uploaded_;
};

/// Lets shaders read a buffer through `texelFetch`, which is the cheapest way to index large
/// tables on Mesa's software renderer, and as cheap as any on a GPU.
class BufferView : public Object {
 public:
  explicit BufferView(GLenum format);

  void bind(GLuint unit, GLuint buffer) const;

 private:
  GLenum format_;
};

/// A StreamBuffer that shaders read as a samplerBuffer.
class StreamTable {
 public:
  explicit StreamTable(GLenum format) : view_(format) {}

  void assign(std::span<const std::byte> contents) { buffer_.assign(contents); }
  GLuint buffer() const { return buffer_.id(); }
  void bind(GLuint unit) const { view_.bind(unit, buffer_.id()); }

 private:
  StreamBuffer buffer_;
  BufferView view_;
};

}  // namespace gnomon::gpu
