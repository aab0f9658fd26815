#pragma once

#include <cstdint>
#include <unordered_map>

namespace gnomon::lottie {

/// Remembers results that are costly to make, by a hash of all that they depend on.
template <class Value>
class Memo {
 public:
  /// `spare` results that are no longer used may be kept.
  explicit Memo(std::size_t spare = 256) : spare_(spare) {}

  /// Forgets old results once there are many. References stay valid until the next call.
  void next_frame() {
    if (entries_.size() > 2 * used_ + spare_) {
      std::erase_if(entries_, [&](const auto& entry) { return entry.second.frame != frame_; });
    }
    used_ = 0;
    ++frame_;
  }

  /// Whether this frame has asked for it.
  bool was_used(std::uint64_t key) const {
    const auto found = entries_.find(key);
    return found != entries_.end() && found->second.frame == frame_;
  }

  template <class Make>
  const Value& get(std::uint64_t key, const Make& make) {
    auto found = entries_.find(key);
    if (found == entries_.end()) found = entries_.emplace(key, Entry{make()}).first;
    if (found->second.frame != frame_) ++used_;
    found->second.frame = frame_;
    return found->second.value;
  }

 private:
  struct Entry {
    Value value;
    std::uint64_t frame = 0;
  };

  std::size_t spare_;
  std::unordered_map<std::uint64_t, Entry> entries_;
  std::size_t used_ = 0;
  std::uint64_t frame_ = 1;
};

}  // namespace gnomon::lottie
