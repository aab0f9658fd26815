#pragma once

#include <cstdint>

namespace gnomon {

/// The ends of a wide line, as in SVG.
enum class LineCap : std::uint8_t { butt, round, square };
/// Its corners.
enum class LineJoin : std::uint8_t { miter, round, bevel };

}  // namespace gnomon
