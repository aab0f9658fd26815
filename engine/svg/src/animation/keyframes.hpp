#pragma once

#include "tree/cascade.hpp"

namespace gnomon::svg {

/// Adds the animations that a node's `animation-name` asks for. They leave `important` alone.
void add_css_animations(NodeId node, const std::vector<Attr>& important,
                        const StyleContext& context, Cascade& cascade, LoadReport& report,
                        Tree& tree);

}  // namespace gnomon::svg
