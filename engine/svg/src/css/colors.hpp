#pragma once

#include "css/scanner.hpp"

namespace gnomon::svg {

/// A colour of CSS Color 4, or `color-mix()` or `light-dark()`, as straight sRGB from 0 to 1.
/// What lies outside sRGB is clipped, as in browsers.
std::optional<Vec4> parse_color(std::string_view text, const Units& units = {});

}  // namespace gnomon::svg
