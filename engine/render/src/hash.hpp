#pragma once

#include <cstdint>

namespace gnomon::detail {

constexpr std::uint64_t mix_hash(std::uint64_t hash, std::uint64_t value) {
  hash = (hash ^ value) * 0x9E3779B97F4A7C15;  // 2^64 over the golden ratio.
  return hash ^ hash >> 29;
}

}  // namespace gnomon::detail
