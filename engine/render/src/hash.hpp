#pragma once

#include <bit>
#include <cstdint>

#include "gnomon/core/math.hpp"

namespace gnomon::detail {

constexpr std::uint64_t mix_hash(std::uint64_t hash, std::uint64_t value) {
  hash = (hash ^ value) * 0x9E3779B97F4A7C15;  // 2^64 over the golden ratio.
  return hash ^ hash >> 29;
}

inline std::uint64_t hash_of(Vec3 point) {
  const auto bits = [](float number) { return std::bit_cast<std::uint32_t>(number); };
  return mix_hash(mix_hash(mix_hash(1, bits(point.x)), bits(point.y)), bits(point.z));
}

/// From 0 to just below 1.
constexpr float unit_float(std::uint64_t hash) { return static_cast<float>(hash >> 40) * 0x1p-24F; }

}  // namespace gnomon::detail
