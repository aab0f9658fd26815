#pragma once

#include <atomic>
#include <cstddef>

namespace gnomon::detail {

/// Counts one kind of work against its limit. Several threads may spend at once.
class Budget {
 public:
  /// `unit` follows the limit in the error, as in "dashes", and `field` is where it is set.
  Budget(const char* unit, const char* field) : unit_(unit), field_(field) {}

  /// Starts again, with the sum of both as the limit.
  void reset(std::size_t limit, std::size_t allowance = 0);
  std::size_t limit() const { return limit_; }
  std::size_t spent() const { return spent_; }

  /// Throws once more than the limit has been spent.
  void spend(std::size_t amount) {
    if (spent_.fetch_add(amount, std::memory_order_relaxed) + amount > limit_) refuse();
  }

 private:
  [[noreturn]] void refuse() const;

  const char* unit_;
  const char* field_;
  std::size_t limit_ = 0;
  std::atomic<std::size_t> spent_ = 0;
};

}  // namespace gnomon::detail
