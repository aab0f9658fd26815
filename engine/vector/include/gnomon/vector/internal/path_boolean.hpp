#pragma once

#include <cstdint>
#include <span>

#include "gnomon/vector/internal/budget.hpp"
#include "gnomon/vector/path.hpp"

namespace gnomon::detail {

enum class BooleanOperation : std::uint8_t { unite, subtract, intersect, exclude };

/// The outline of what the operands fill, combined from first to last, as polygons within
/// `tolerance` of the curves. Outer contours run clockwise and holes the other way. The
/// budget is spent on the vertices, and on pairs of edges that may cross.
Path combine_paths(std::span<const Path> operands, BooleanOperation operation, float tolerance,
                   Budget& vertices);

}  // namespace gnomon::detail
