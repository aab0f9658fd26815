#pragma once

#include "rewrite.hpp"

namespace gnomon::svg {

struct ExpandedSize {
  std::uint64_t nodes = 0;
  double largest_font = 0;  ///< Of its text, and of what it uses from other files.
};

/// Estimates the work of drawing, with all references expanded, and throws if it is past a limit.
/// librsvg cannot be stopped once it draws.
ExpandedSize check_expansion(const XmlDocument& document, const Source& source);

}  // namespace gnomon::svg
