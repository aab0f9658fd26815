#pragma once

#include <cstdint>

namespace gnomon::detail {

/// `<` for the keys of sets and maps, with a count by which tests check how searches grow.
struct CountedLess {
  static inline thread_local std::uint64_t comparisons = 0;

  template <class Key>
  bool operator()(const Key& a, const Key& b) const {
    ++comparisons;
    return a < b;
  }
};

}  // namespace gnomon::detail
