#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"
#include "gnomon/motion/animated_array.hpp"

namespace gnomon::detail {

/// Finds an item by its key. Open addressing, as a million nodes of std::unordered_map take
/// longer than all the rest of a change.
class KeyIndex {
 public:
  static constexpr std::uint32_t none = 0xFFFFFFFF;

  /// Without `keys`, each of the `count` items has its index for a key. Throws on a duplicate.
  KeyIndex(std::span<const DataKey> keys, std::size_t count) : keys_(keys), count_(count) {
    if (keys.empty()) return;
    slots_.assign(std::bit_ceil(2 * keys.size()), none);
    for (std::uint32_t item = 0; item < keys.size(); ++item) {
      std::uint32_t& slot = slots_[slot_of(keys[item])];
      if (slot != none) {
        throw Error(
            fmt::format("duplicate key {}: items {} and {} have it", keys[item], slot, item));
      }
      slot = item;
    }
  }

  std::uint32_t find(DataKey key) const {
    if (keys_.empty()) return key < count_ ? static_cast<std::uint32_t>(key) : none;
    return slots_[slot_of(key)];
  }

 private:
  std::size_t slot_of(DataKey key) const {
    // Knuth's multiplicative hash: the top bits of the key times 2^64 / φ.
    std::size_t slot = (key * 0x9E3779B97F4A7C15U) >> (64 - std::countr_zero(slots_.size()));
    while (slots_[slot] != none && keys_[slots_[slot]] != key)
      slot = (slot + 1) & (slots_.size() - 1);
    return slot;
  }

  std::span<const DataKey> keys_;
  std::size_t count_;
  std::vector<std::uint32_t> slots_;
};

}  // namespace gnomon::detail
