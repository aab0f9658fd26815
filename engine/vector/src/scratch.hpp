#pragma once

#include <list>
#include <mutex>

namespace gnomon::detail {

/// Borrows working memory that an earlier task has grown, and that no other thread is using. A
/// `thread_local` would not do: MinGW frees its storage before it runs its destructor.
template <class T>
class Scratch {
 public:
  Scratch() {
    Shelf& free = shelf();
    const std::lock_guard lock(free.mutex);
    if (free.items.empty()) free.items.emplace_front();
    held_.splice(held_.begin(), free.items, free.items.begin());
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    Shelf& free = shelf();
    const std::lock_guard lock(free.mutex);
    free.items.splice(free.items.begin(), held_);
  }

  T* operator->() { return &held_.front(); }

 private:
  struct Shelf {
    std::mutex mutex;
    std::list<T> items;  // Moving one between lists allocates nothing.
  };

  static Shelf& shelf() {
    static auto* const one = new Shelf;  // Never destroyed, since workers outlive other statics.
    return *one;
  }

  std::list<T> held_;
};

}  // namespace gnomon::detail
