#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gnomon/scene/node.hpp"

namespace gnomon::detail {

class SpatialIndex;

/// As it is written in C++, for a number from component_type.
std::string component_type_name(std::size_t type);

/// An entry in a scene's log of changes.
struct NodeChange {
  std::uint32_t node : 31;
  std::uint32_t
      moved : 1;  ///< 1: only its world transform changed. 0: a component did, or it is gone.
};

/// The members of a Graph that are reset when its scene is destroyed.
class GraphContents {
  friend class Graph;

  struct Links {
    std::uint32_t parent = no_index;
    std::uint32_t first_child = no_index;
    std::uint32_t next = no_index;
    std::uint32_t previous = no_index;  // For a first child, the last child.
  };

  std::vector<std::uint32_t> generations_;  // 0 where there is no node.
  std::vector<Links> links_;
  std::vector<std::string> names_;
  std::vector<Transform> locals_;
  std::vector<WorldTransform> worlds_;
  std::vector<std::uint8_t> stale_;  // All below a stale node are stale too.
  std::vector<std::uint32_t> vacant_;
  std::vector<std::uint32_t> stale_ancestors_;         // Scratch.
  std::vector<std::unique_ptr<ComponentPool>> pools_;  // By component_type.

  std::vector<NodeChange> log_;
  std::uint64_t log_start_ =
      1;  // The cursor of log_[0]. A new reader starts at 0, and so rereads all.

  std::shared_ptr<SpatialIndex> spatial_index_;

  std::uint64_t id_ = 0;
  std::uint64_t shape_revision_ = 0;
  Seconds time_{0};
};

/// A scene's nodes, in flat arrays by index. Node and Scene wrap it with checks; the engine's
/// modules read it directly.
class Graph : GraphContents {
 public:
  static constexpr std::uint32_t root = 0;

  /// Graphs are recycled and never freed, so a stale Node can always ask its graph if it is alive.
  static Graph& acquire();
  static void release(Graph& graph);

  static Graph& of(Node node) { return node.graph(); }
  static std::uint32_t index_of(Node node) { return node.index_; }

  /// Differs between all scenes that a program ever has.
  std::uint64_t id() const { return id_; }
  /// Every index is below this.
  std::uint32_t capacity() const { return static_cast<std::uint32_t>(generations_.size()); }
  std::size_t size() const { return capacity() - vacant_.size(); }
  bool alive(std::uint32_t node) const { return generations_[node] != 0; }
  bool alive(std::uint32_t node, std::uint32_t generation) const {
    return generation > retired_generation_.load(std::memory_order_relaxed) && node < capacity() &&
           generations_[node] == generation;
  }
  Node handle(std::uint32_t node) {
    return node == no_index ? Node() : Node(this, node, generations_[node]);
  }

  std::uint32_t add(std::uint32_t parent, std::string name);
  void remove(std::uint32_t top);
  void reparent(std::uint32_t node, std::uint32_t parent);
  /// Grows when a node is added, removed or reparented.
  std::uint64_t shape_revision() const { return shape_revision_; }

  std::string& name(std::uint32_t node) { return names_[node]; }
  std::uint32_t parent(std::uint32_t node) const { return links_[node].parent; }
  std::uint32_t first_child(std::uint32_t node) const { return links_[node].first_child; }
  std::uint32_t next_sibling(std::uint32_t node) const { return links_[node].next; }

  /// Visits `top` and all below it in scene order. `visit` returns whether to enter the children.
  template <class Visit>
  void walk(std::uint32_t top, Visit visit) const {
    for (std::uint32_t node = top;;) {
      if (visit(node) && first_child(node) != no_index) {
        node = first_child(node);
        continue;
      }
      while (node != top && next_sibling(node) == no_index) node = parent(node);
      if (node == top) return;
      node = next_sibling(node);
    }
  }

  const Transform& local(std::uint32_t node) const { return locals_[node]; }
  void set_local(std::uint32_t node, const Transform& transform);
  const WorldTransform& world(std::uint32_t node) {
    if (stale_[node] != 0) refresh_world(node);
    return worlds_[node];
  }
  /// Once this is done for each of some nodes, threads may share out the calls of `world` for them.
  void refresh_parent(std::uint32_t node) {
    if (node != root) world(parent(node));
  }

  ComponentPool& pool(std::size_t type, Node::PoolFactory make);
  template <class T>
  PoolOf<T>& pool() {
    return static_cast<PoolOf<T>&>(pool(component_type<T>(), &PoolOf<T>::make));
  }

  /// By component_type. Null for a type that this scene has never been asked about.
  std::span<const std::unique_ptr<ComponentPool>> pools() const { return pools_; }

  void note_change(std::uint32_t node) { append_to_log({node, 0}); }
  /// What changed since the last call with this `cursor`, perhaps with repeats. Returns nothing if
  /// the log does not reach back that far: then every node must be read. Any number of readers may
  /// follow it.
  std::optional<std::span<const NodeChange>> changes_since(std::uint64_t& cursor);

  /// Null until the first ray cast or overlap query.
  std::shared_ptr<SpatialIndex>& spatial_index() { return spatial_index_; }

  void advance(Seconds delta);
  Seconds time() const { return time_; }
  void set_time(Seconds time) { time_ = time; }

 private:
  void link(std::uint32_t node, std::uint32_t parent);
  void unlink(std::uint32_t node);
  void mark_stale(std::uint32_t top);
  void refresh_world(std::uint32_t node);
  void compute_world(std::uint32_t node);
  void append_to_log(NodeChange change);

  std::uint32_t last_generation_ = 0;
  // The last generation of the scenes that had this graph before. Their handles read nothing else,
  // since another thread may have the graph now.
  std::atomic<std::uint32_t> retired_generation_ = 0;
};

/// Calls `visit(node, component)` for each node that has a component of this type.
template <class Component, class Visit>
void for_each_component(Graph& graph, const Visit& visit) {
  PoolOf<Component>& pool = graph.pool<Component>();
  for (std::uint32_t slot = 0; slot < pool.slot_count(); ++slot)
    pool.for_each_user(slot, [&](std::uint32_t node) { visit(node, pool.at(slot)); });
}

/// Calls `visit(component)` once for each component of this type, however many nodes share it.
template <class Component, class Visit>
void for_each_distinct(Graph& graph, const Visit& visit) {
  PoolOf<Component>& pool = graph.pool<Component>();
  for (std::uint32_t slot = 0; slot < pool.slot_count(); ++slot) {
    if (pool.owner_of(slot) != no_index) visit(pool.at(slot));
  }
}

}  // namespace gnomon::detail
