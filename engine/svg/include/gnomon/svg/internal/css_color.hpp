#pragma once

#include <optional>
#include <string_view>

#include "gnomon/core/color.hpp"

namespace gnomon::detail {

/// Any colour of CSS Color 4, such as "red", "#0000ff40" or "rgb(0, 0, 255)". Alpha is straight.
std::optional<Rgba8> parse_css_color(std::string_view text);

}  // namespace gnomon::detail
