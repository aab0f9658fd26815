#pragma once

#include "tree/cascade.hpp"

namespace gnomon::svg {

/// An animation element, and one of the nodes that were made of its target.
struct SmilTarget {
  const Element* element;
  NodeId node;
  StyleContext context;
};

/// Once all nodes are there, since a motion may follow any of them.
void add_smil_animations(const std::vector<SmilTarget>& targets, Files& files, Cascade& cascade,
                         LoadReport& report, Tree& tree);

}  // namespace gnomon::svg
