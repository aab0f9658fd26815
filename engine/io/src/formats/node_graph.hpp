#pragma once

#include <fmt/format.h>

#include "gnomon/core/error.hpp"

#include "import.hpp"

namespace gnomon::io {

/// A file's nodes, and which of them each holds or instances. A node is copied for each way that
/// leads to it, so a small file can ask for billions.
class NodeGraph {
 public:
  /// The first node stands for the file.
  explicit NodeGraph(const Import& import) : import_(import) {}

  std::size_t add(std::string name) {
    import_.expect_parts(nodes_.size());
    nodes_.push_back({std::move(name)});
    return nodes_.size() - 1;
  }
  void link(std::size_t parent, std::size_t child) { nodes_[parent].children.push_back(child); }

  /// How many nodes there are in and below one. Throws for a cycle, and past the limits.
  std::uint64_t expand(std::size_t index = 0, std::size_t depth = 0) {
    Entry& node = nodes_[index];
    import_.check_depth(depth + node.height);
    if (node.expanded > 0) return node.expanded;
    if (std::exchange(node.entered, true)) {
      throw Error(
          fmt::format("node \"{}\" is its own ancestor: the nodes form a cycle", node.name));
    }
    std::uint64_t count = 1;
    for (const std::size_t child : node.children) {
      count += expand(child, depth + 1);
      import_.expect_parts(count);
      node.height = std::max(node.height, nodes_[child].height + 1);
    }
    return node.expanded = count;
  }

 private:
  struct Entry {
    std::string name;
    std::vector<std::size_t> children;
    std::uint64_t expanded = 0;
    std::uint64_t height = 0;
    bool entered = false;
  };

  const Import& import_;
  std::vector<Entry> nodes_{1};
};

}  // namespace gnomon::io
