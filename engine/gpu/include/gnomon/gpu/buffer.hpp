#pragma once

#include <span>
#include <vector>

#include "gnomon/gpu/texture.hpp"

namespace gnomon::gpu {

template <class Range>
std::span<const std::byte> bytes_of(const Range& items) {
  return std::as_bytes(std::span(items));
}

/// A buffer of fixed size. Its contents start undefined.
class Buffer : public Object {
 public:
  Buffer() = default;
  /// A `mapped` one is written through `memory`, and any other through `write`.
  Buffer(std::size_t size, std::string_view label, bool mapped = false);

  void write(std::size_t offset, std::span<const std::byte> contents);
  /// Fills whole 32-bit words with zeros, on the GPU.
  void clear(std::size_t offset, std::size_t size);
  /// Copies a part of another to `offset`, on the GPU.
  void copy(std::size_t offset, const Buffer& from, std::size_t from_offset, std::size_t size);
  std::byte* memory() const { return memory_; }
  /// Says that its contents are no longer needed, so that the next write need not wait for draws.
  void discard();

  void bind_as_uniforms(int binding, std::size_t size) const;
  void bind_as_storage(int binding) const;

 private:
  std::byte* memory_ = nullptr;
};

/// A buffer that is refilled each frame. It grows as needed, and remembers its contents so that a
/// frame like the last uploads nothing.
class StreamBuffer {
 public:
  /// The label must outlive it.
  explicit StreamBuffer(std::string_view label) : label_(label) {}

  void assign(std::span<const std::byte> contents);
  const Buffer& buffer() const { return buffer_; }

 private:
  std::string_view label_;
  Buffer buffer_;
  std::vector<std::byte> uploaded_;
};

/// Lets shaders read a buffer through `texelFetch`, which is the cheapest way to index large
/// tables on Mesa's software renderer, and as cheap as any on a GPU.
class BufferView : public Object {
 public:
  explicit BufferView(Format format);

  void attach(const Buffer& buffer) const;
  void bind(int unit) const { bind_texture(unit, id()); }

 private:
  Format format_;
};

/// A StreamBuffer that shaders read as a samplerBuffer.
class StreamTable {
 public:
  StreamTable(Format format, std::string_view label) : stream_(label), view_(format) {}

  void assign(std::span<const std::byte> contents);
  const Buffer& buffer() const { return stream_.buffer(); }
  void bind(int unit) const { view_.bind(unit); }

 private:
  StreamBuffer stream_;
  BufferView view_;
};

}  // namespace gnomon::gpu
