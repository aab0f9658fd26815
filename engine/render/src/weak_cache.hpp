#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>

namespace gnomon::detail {

constexpr std::uint64_t mix_hash(std::uint64_t hash, std::uint64_t value) {
  hash = (hash ^ value) * 0x9E3779B97F4A7C15;  // 2^64 over the golden ratio.
  return hash ^ hash >> 29;
}

/// Finds the values that somebody still holds, without keeping any alive.
template <class Value, class Key = std::uint64_t, class Hash = std::hash<Key>>
class WeakCache {
 public:
  /// The value for `key`, from `make()` if there is none.
  template <class Make>
  std::shared_ptr<Value> get(const Key& key, Make make) {
    std::weak_ptr<Value>& entry = entries_[key];
    std::shared_ptr<Value> value = entry.lock();
    if (!value) entry = value = make();
    return value;
  }

  bool contains(const Key& key) const { return entries_.contains(key); }

  /// Forgets the keys whose values are gone, and visits the other values.
  template <class Visit>
  void sweep(Visit visit) {
    std::erase_if(entries_, [&](const auto& entry) {
      const std::shared_ptr<Value> value = entry.second.lock();
      if (value) visit(*value);
      return !value;
    });
  }
  void sweep() {
    sweep([](const Value& /*value*/) {});
  }

 private:
  std::unordered_map<Key, std::weak_ptr<Value>, Hash> entries_;
};

}  // namespace gnomon::detail
