#pragma once

#include "rewrite.hpp"

namespace gnomon::svg {

/// Estimates the work of drawing, with all references expanded, and throws if it is past a limit.
/// librsvg cannot be stopped once it draws. Returns the number of elements.
std::uint64_t check_expansion(const XmlDocument& document, const Source& source);

}  // namespace gnomon::svg
