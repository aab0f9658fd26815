#pragma once

#include <cassert>
#include <cstddef>
#include <map>
#include <set>

namespace gnomon::detail {

/// Hands out parts of [0, size), each from the smallest gap that holds it.
class RangeAllocator {
 public:
  explicit RangeAllocator(std::size_t size) { add_gap(0, size); }

  bool has_room(std::size_t count) const {
    return !by_size_.empty() && by_size_.rbegin()->first >= count;
  }

  /// Returns the start. `count` is not 0.
  std::size_t allocate(std::size_t count) {
    assert(count > 0 && has_room(count));
    const auto [size, start] = *by_size_.lower_bound({count, 0});
    remove_gap(by_start_.find(start));
    if (size > count) add_gap(start + count, size - count);
    return start;
  }

  void release(std::size_t start, std::size_t count) {
    if (const auto after = by_start_.find(start + count); after != by_start_.end())
      count += remove_gap(after);
    auto before = by_start_.lower_bound(start);
    if (before != by_start_.begin() && (--before, before->first + before->second == start)) {
      start = before->first;
      count += remove_gap(before);
    }
    add_gap(start, count);
  }

 private:
  using Gaps = std::map<std::size_t, std::size_t>;

  void add_gap(std::size_t start, std::size_t size) {
    by_start_.emplace(start, size);
    by_size_.emplace(size, start);
  }
  std::size_t remove_gap(Gaps::iterator gap) {
    const auto [start, size] = *gap;
    by_size_.erase({size, start});
    by_start_.erase(gap);
    return size;
  }

  Gaps by_start_;
  std::set<std::pair<std::size_t, std::size_t>> by_size_;
};

}  // namespace gnomon::detail
