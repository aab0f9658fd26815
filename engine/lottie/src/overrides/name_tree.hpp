#pragma once

#include "overrides/keypaths.hpp"

namespace gnomon::lottie {

/// A layer, group, shape or effect, in one instance.
struct NameNode {
  std::string_view name;
  int parent = -1;
  std::vector<std::uint64_t> keys;  ///< Of its own values of the property that was asked for.
};

/// Every named thing, with precomps expanded, each before what it holds.
std::vector<NameNode> build_name_tree(const Composition& composition, Overridable property);

/// The keypath that spells the node out. What has no name is written `*`.
std::string keypath_of(const std::vector<NameNode>& tree, int node);

}  // namespace gnomon::lottie
