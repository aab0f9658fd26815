#pragma once

#include <bit>
#include <compare>
#include <cstddef>
#include <cstdint>

namespace gnomon::gpu {

/// Which of a program's switches are on, as 128 bits. C++20's std::bitset is not constexpr.
class Variant {
 public:
  static constexpr std::size_t size = 128;

  /// From the first 64.
  constexpr Variant(std::uint64_t low = 0) : low_(low) {}  // NOLINT(*-explicit-*)
  static constexpr Variant bit(std::size_t index) {
    const std::uint64_t word = std::uint64_t{1} << index % 64;
    return index < 64 ? Variant(word, 0) : Variant(0, word);
  }

  constexpr bool test(std::size_t index) const { return (*this & bit(index)) != 0; }
  constexpr int count() const { return std::popcount(low_) + std::popcount(high_); }
  constexpr std::uint64_t hash() const { return low_ ^ high_ * 0x9E3779B97F4A7C15U; }

  constexpr Variant operator~() const { return {~low_, ~high_}; }
  constexpr Variant& operator|=(Variant other) { return *this = *this | other; }
  constexpr Variant& operator&=(Variant other) { return *this = *this & other; }
  friend constexpr Variant operator|(Variant a, Variant b) {
    return {a.low_ | b.low_, a.high_ | b.high_};
  }
  friend constexpr Variant operator&(Variant a, Variant b) {
    return {a.low_ & b.low_, a.high_ & b.high_};
  }
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the comparison with 0.
  friend constexpr auto operator<=>(const Variant&, const Variant&) = default;

 private:
  constexpr Variant(std::uint64_t low, std::uint64_t high) : low_(low), high_(high) {}

  std::uint64_t low_;
  std::uint64_t high_ = 0;
};

}  // namespace gnomon::gpu
