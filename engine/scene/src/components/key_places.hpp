#pragma once

#include <optional>
#include <span>
#include <unordered_map>

#include "gnomon/motion/animated_array.hpp"

namespace gnomon::detail {

/// Which of `count` old items each new one is, by the rules of a set: by key, or else by index.
class KeyPlaces {
 public:
  KeyPlaces(std::span<const DataKey> old_keys, std::size_t count, std::span<const DataKey> new_keys)
      : new_keys_(new_keys), count_(count) {
    for (std::size_t i = 0; !new_keys.empty() && i < count; ++i)
      places_.emplace(old_keys.empty() ? i : old_keys[i], i);
  }

  std::optional<std::size_t> before(std::size_t item) const {
    if (new_keys_.empty()) return item < count_ ? std::optional(item) : std::nullopt;
    if (item >= new_keys_.size()) return {};
    const auto found = places_.find(new_keys_[item]);
    return found != places_.end() ? std::optional(found->second) : std::nullopt;
  }

 private:
  std::span<const DataKey> new_keys_;
  std::size_t count_;
  std::unordered_map<DataKey, std::size_t> places_;
};

}  // namespace gnomon::detail
