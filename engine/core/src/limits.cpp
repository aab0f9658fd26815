#include "gnomon/core/internal/limits.hpp"

#include <fmt/format.h>

#include "gnomon/core/error.hpp"

namespace gnomon::detail {

std::string over_limit(std::uint64_t limit, std::string_view unit, std::string_view field) {
  return fmt::format("over the limit of {} {} (limits.{})", limit, unit, field);
}

std::uint64_t sum_within(std::uint64_t total, std::uint64_t amount, std::uint64_t limit,
                         std::string_view unit, std::string_view field, std::string_view place) {
  if (amount <= limit - total) return total + amount;
  throw Error(
      fmt::format("{}{}{}", place, place.empty() ? "" : ": ", over_limit(limit, unit, field)));
}

}  // namespace gnomon::detail
