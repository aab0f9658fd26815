#include "gnomon/gpu/buffer.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstring>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"

#include "context_state.hpp"
#include "formats.hpp"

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

Buffer::Buffer(std::size_t size, std::string_view label, bool mapped) : Object(create_buffer()) {
  if (size == 0) return;  // OpenGL has no empty storage.
  constexpr GLbitfield mapping = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
  const auto length = static_cast<GLsizeiptr>(size);
  glNamedBufferStorage(id(), length, nullptr, mapped ? mapping : GL_DYNAMIC_STORAGE_BIT);
  GLint64 stored = 0;
  glGetNamedBufferParameteri64v(id(), GL_BUFFER_SIZE, &stored);
  note_allocation(size, stored == length);
  set_label(GL_BUFFER, id(), label);
  if (!mapped) {
    if (context_state().poisons) discard();
    return;
  }
  memory_ = static_cast<std::byte*>(glMapNamedBufferRange(id(), 0, length, mapping));
  if (memory_ == nullptr) {
    throw Error(fmt::format("a buffer of {} bytes cannot be mapped (OpenGL error {:#x})", size,
                            glGetError()));
  }
}

void Buffer::write(std::size_t offset, std::span<const std::byte> contents) {
  assert(offset + contents.size() <= bytes());
  if (contents.empty()) return;
  glNamedBufferSubData(id(), static_cast<GLintptr>(offset),
                       static_cast<GLsizeiptr>(contents.size()), contents.data());
  counters().uploaded_bytes += contents.size();
}

void Buffer::clear(std::size_t offset, std::size_t size) {
  assert(offset + size <= bytes());
  glClearNamedBufferSubData(id(), GL_R32UI, static_cast<GLintptr>(offset),
                            static_cast<GLsizeiptr>(size), GL_RED_INTEGER, GL_UNSIGNED_INT,
                            nullptr);
}

void Buffer::copy(std::size_t offset, const Buffer& from, std::size_t from_offset,
                  std::size_t size) {
  assert(offset + size <= bytes() && from_offset + size <= from.bytes());
  if (size == 0) return;
  glCopyNamedBufferSubData(from.id(), id(), static_cast<GLintptr>(from_offset),
                           static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(size));
}

void Buffer::discard() {
  if (!context_state().poisons) return glInvalidateBufferData(id());
  const std::uint8_t not_a_number = 0xFF;
  glClearNamedBufferData(id(), GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE, &not_a_number);
}

void Buffer::bind_as_uniforms(int binding, std::size_t size) const {
  glBindBufferRange(GL_UNIFORM_BUFFER, binding, id(), 0, static_cast<GLsizeiptr>(size));
}

void Buffer::bind_as_storage(int binding) const {
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, id());
}

void StreamBuffer::assign(std::span<const std::byte> contents) {
  if (!buffer_ || contents.size() > buffer_.bytes()) {
    buffer_ = Buffer(std::bit_ceil(std::max<std::size_t>(contents.size(), 1024)), label_);
    uploaded_.clear();
    uploaded_.reserve(buffer_.bytes());
  }
  if (contents.empty() || (contents.size() <= uploaded_.size() &&
                           std::memcmp(contents.data(), uploaded_.data(), contents.size()) == 0)) {
    return;
  }
  buffer_.discard();
  buffer_.write(0, contents);
  uploaded_.assign(contents.begin(), contents.end());
}

BufferView::BufferView(Format format) : Object(create_buffer_texture()), format_(format) {}

void BufferView::attach(const Buffer& buffer) const {
  glTextureBuffer(id(), info_of(format_).internal, buffer.id());
}

void StreamTable::assign(std::span<const std::byte> contents) {
  const std::size_t before = buffer().bytes();
  stream_.assign(contents);
  if (buffer().bytes() != before) view_.attach(buffer());
}

}  // namespace gnomon::gpu
