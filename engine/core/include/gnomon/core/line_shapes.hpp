#pragma once

#include <cstdint>

namespace gnomon {

/// The ends and the corners of a wide line, as in SVG.
enum class LineCap : std::uint8_t { butt, round, square };
enum class LineJoin : std::uint8_t { miter, round, bevel };

}  // namespace gnomon
