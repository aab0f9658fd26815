#pragma once

#include <utility>

#include "gnomon/gpu/context.hpp"

namespace gnomon::gpu {

/// Owns one OpenGL object, and keeps it and its memory in its Context's counters.
class Object {
 public:
  using Deleter = void (*)(Id);

  Object() = default;
  Object(Id id, Deleter deleter);
  Object(Object&& other) noexcept { swap(other); }
  Object& operator=(Object&& other) noexcept {
    Object(std::move(other)).swap(*this);
    return *this;
  }
  ~Object();

  Id id() const { return id_; }
  explicit operator bool() const { return id_ != 0; }
  std::size_t bytes() const { return bytes_; }

 protected:
  /// Call right after asking for storage. Throws unless it was granted.
  void note_allocation(std::size_t bytes, bool granted);

 private:
  void swap(Object& other) noexcept {
    std::swap(context_, other.context_);
    std::swap(id_, other.id_);
    std::swap(deleter_, other.deleter_);
    std::swap(bytes_, other.bytes_);
  }

  ContextState* context_ = nullptr;
  Id id_ = 0;
  Deleter deleter_ = nullptr;
  std::size_t bytes_ = 0;
};

}  // namespace gnomon::gpu
