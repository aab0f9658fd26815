#pragma once

#include <utility>

#include "gnomon/gpu/context.hpp"

namespace gnomon::gpu {

/// Owns one OpenGL object, and keeps it and its memory in the counters.
class Object {
 public:
  using Deleter = void (*)(GLuint);

  Object() = default;
  Object(GLuint id, Deleter deleter) : id_(id), deleter_(deleter) { ++counters().objects; }
  Object(Object&& other) noexcept { swap(other); }
  Object& operator=(Object&& other) noexcept {
    Object(std::move(other)).swap(*this);
    return *this;
  }
  ~Object();

  GLuint id() const { return id_; }
  explicit operator bool() const { return id_ != 0; }
  std::size_t bytes() const { return bytes_; }

 protected:
  /// Call right after giving the object storage. Throws if the device had no room for it.
  void note_allocation(std::size_t bytes);

 private:
  void swap(Object& other) noexcept {
    std::swap(id_, other.id_);
    std::swap(deleter_, other.deleter_);
    std::swap(bytes_, other.bytes_);
  }

  GLuint id_ = 0;
  Deleter deleter_ = nullptr;
  std::size_t bytes_ = 0;
};

Object make_vertex_array();
Object make_sampler();

}  // namespace gnomon::gpu
