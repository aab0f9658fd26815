#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// How the loaders of all formats refuse a file.
namespace gnomon::detail {

/// "over the limit of 9 layers (limits.nodes)", for the unit "layers" and the field "nodes".
std::string over_limit(std::uint64_t limit, std::string_view unit, std::string_view field);

/// Returns `total` + `amount`, or throws an Error of `over_limit`, after `place` if there is one.
std::uint64_t sum_within(std::uint64_t total, std::uint64_t amount, std::uint64_t limit,
                         std::string_view unit, std::string_view field,
                         std::string_view place = "");

inline void check_nesting(std::uint64_t depth, std::uint64_t limit, std::string_view place = "") {
  if (depth > limit) sum_within(0, depth, limit, "levels of nesting", "nesting", place);
}

}  // namespace gnomon::detail
