#include "gnomon/vector/internal/budget.hpp"

#include <algorithm>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/limits.hpp"

namespace gnomon::detail {

void Budget::reset(std::size_t limit, std::size_t allowance) {
  limit_ = limit + std::min(allowance, ~limit);  // The largest limit stays the largest.
  spent_ = 0;
}

void Budget::refuse() const { throw Error(over_limit(limit_, unit_, field_)); }

}  // namespace gnomon::detail
