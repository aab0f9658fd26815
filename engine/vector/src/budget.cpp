#include "gnomon/vector/internal/budget.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "gnomon/core/error.hpp"

namespace gnomon::detail {

void Budget::reset(std::size_t limit, std::size_t allowance) {
  limit_ = limit + std::min(allowance, ~limit);  // The largest limit stays the largest.
  spent_ = 0;
}

void Budget::refuse() const { throw Error(fmt::format("over the limit of {} {}", limit_, unit_)); }

}  // namespace gnomon::detail
