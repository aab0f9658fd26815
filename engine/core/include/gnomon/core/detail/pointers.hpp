#pragma once

#include <memory>
#include <utility>

#include "gnomon/core/error.hpp"

// The pointers behind public classes, with which use after a move is no crash.
namespace gnomon::detail {

/// Throws if it is followed after a move.
template <class T, class Deleter = std::default_delete<T>>
class Owned {
 public:
  explicit Owned(std::unique_ptr<T, Deleter> pointer) : pointer_(std::move(pointer)) {}

  T& operator*() const {
    if (!pointer_) throw Error("this object was moved from");
    return *pointer_;
  }
  T* operator->() const { return &**this; }

 private:
  std::unique_ptr<T, Deleter> pointer_;
};

/// Makes an Owned that only refers to its object.
struct NoDelete {
  void operator()(const void* /*object*/) const {}
};

/// Moving it copies it.
template <class T>
struct Shared : std::shared_ptr<T> {
  Shared() = default;
  Shared(std::shared_ptr<T> pointer) : std::shared_ptr<T>(std::move(pointer)) {}
  Shared(const Shared&) = default;
  Shared& operator=(const Shared&) = default;
};

}  // namespace gnomon::detail
