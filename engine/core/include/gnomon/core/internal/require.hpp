#pragma once

#include <limits>
#include <string_view>

#include "gnomon/core/pixels.hpp"

// Checks on settings. Each throws an Error that names the setting and its limits, and refuses NaN.
namespace gnomon::detail {

inline constexpr double largest_finite = std::numeric_limits<float>::max();

void require_between(std::string_view setting, double value, double least, double most);
void require_at_least(std::string_view setting, double value, double least);  ///< And finite.
void require_above(std::string_view setting, double value, double bound);     ///< Or infinite.
void require_positive(std::string_view setting, double value);                ///< And finite.
void require_finite(std::string_view setting, double value);
void require_color(std::string_view setting, Color color);
/// Throws for two arrays that should have one value for each item.
[[noreturn]] void throw_unequal(std::string_view name, std::size_t count, std::string_view other,
                                std::size_t other_count);
/// That the view is empty, or has memory and rows that do not overlap.
void require_pixels(PixelView pixels);

/// That `value` is no cast of a number that the enum lacks.
template <class Enum>
void require_listed(std::string_view setting, Enum value, Enum last) {
  require_between(setting, static_cast<int>(value), 0, static_cast<int>(last));
}

}  // namespace gnomon::detail
