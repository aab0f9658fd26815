#pragma once

#include <cstdint>

namespace gnomon::detail {

/// The finaliser of Steele, Lea and Flood's SplitMix64. No two inputs give the same output.
constexpr std::uint64_t split_mix(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31U);
}

}  // namespace gnomon::detail
