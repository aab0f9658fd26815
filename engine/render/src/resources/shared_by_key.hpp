#pragma once

#include <memory>
#include <unordered_map>

namespace gnomon::detail {

/// Gives all who ask with equal keys one value, which goes with its last holder. None may outlive
/// this.
template <class Key, class Value, class Hash = std::hash<Key>, class Equal = std::equal_to<>>
class SharedByKey {
 public:
  /// `make` returns a unique_ptr.
  template <class Make>
  std::shared_ptr<Value> get(const Key& key, const Make& make) {
    if (const auto found = values_.find(key); found != values_.end()) return found->second.lock();
    std::unique_ptr<Value> made = make();
    const auto entry = values_.try_emplace(key).first;
    std::shared_ptr<Value> value(made.release(), [this, stored = &entry->first](Value* last) {
      delete last;
      values_.erase(values_.find(*stored));
    });
    entry->second = value;
    return value;
  }

 private:
  std::unordered_map<Key, std::weak_ptr<Value>, Hash, Equal> values_;
};

}  // namespace gnomon::detail
