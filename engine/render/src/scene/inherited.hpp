#pragma once

#include <vector>

#include "gnomon/scene/internal/graph.hpp"

namespace gnomon::detail {

/// For each node, the nearest component of one type on or above it. A scene without any costs
/// nothing. It is valid until the scene changes.
template <class Component>
class Inherited {
 public:
  void update(Graph& graph) {
    for (const std::uint32_t node : heirs_) by_node_[node] = nullptr;
    heirs_.clear();
    PoolOf<Component>& pool = graph.pool<Component>();
    for_each_component<Component>(graph, [&](std::uint32_t top, const Component& component) {
      by_node_.resize(graph.capacity());
      owners_.resize(graph.capacity());
      graph.walk(top, [&](std::uint32_t node) {
        const bool inherits = node == top || pool.slot_of(node) == no_index;
        if (inherits) by_node_[heirs_.emplace_back(node)] = &component;
        if (inherits) owners_[node] = top;
        return inherits;
      });
    });
  }

  bool empty() const { return heirs_.empty(); }
  /// The nodes that have or inherit one.
  std::span<const std::uint32_t> nodes() const { return heirs_; }
  /// Null if there is none.
  const Component* of(std::uint32_t node) const { return empty() ? nullptr : by_node_[node]; }
  /// The node that has the component, or no_index.
  std::uint32_t owner_of(std::uint32_t node) const {
    return of(node) != nullptr ? owners_[node] : no_index;
  }

 private:
  std::vector<const Component*> by_node_;
  std::vector<std::uint32_t> owners_;
  std::vector<std::uint32_t> heirs_;  // The nodes whose entry is not null.
};

}  // namespace gnomon::detail
