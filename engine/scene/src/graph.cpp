#include "gnomon/scene/internal/graph.hpp"

#include <algorithm>
#include <forward_list>
#include <mutex>
#include <utility>

#include <glm/gtc/quaternion.hpp>

#include "gnomon/core/internal/first_error.hpp"
#include "gnomon/scene/resource.hpp"

namespace gnomon::detail {
namespace {

struct SpareGraphs {
  std::mutex mutex;
  std::vector<Graph*> graphs;
};

SpareGraphs& spare_graphs() {
  static auto* const spares = new SpareGraphs;  // Outlives any static Scene or Node.
  return *spares;
}

}  // namespace

Graph& Graph::acquire() {
  SpareGraphs& spares = spare_graphs();
  const std::scoped_lock lock(spares.mutex);
  if (spares.graphs.empty()) spares.graphs.push_back(new Graph);
  Graph& graph = *spares.graphs.back();
  spares.graphs.pop_back();
  graph.id_ = next_revision();
  graph.add(no_index, "");
  return graph;
}

void Graph::release(Graph& graph) {
  graph.retired_generation_ = graph.last_generation_;
  GraphContents old = std::exchange<GraphContents>(graph, {});
  for (std::unique_ptr<ComponentPool>& pool : old.pools_) ComponentPool::discard(std::move(pool));
  const std::scoped_lock lock(spare_graphs().mutex);
  spare_graphs().graphs.push_back(&graph);
}

std::uint32_t Graph::add(std::uint32_t parent, std::string name) {
  if (vacant_.empty()) {
    vacant_.push_back(capacity());
    generations_.emplace_back();
    links_.emplace_back();
    names_.emplace_back();
    locals_.emplace_back();
    worlds_.emplace_back();
    stale_.emplace_back();
  }
  const std::uint32_t node = vacant_.back();
  vacant_.pop_back();
  if (++last_generation_ == 0) {
    last_generation_ = 1;
    retired_generation_ = 0;
  }
  generations_[node] = last_generation_;
  links_[node] = {};
  names_[node] = std::move(name);
  locals_[node] = {};
  stale_[node] = 1;
  append_to_log({node, 1});
  if (parent != no_index) link(node, parent);
  return node;
}

void Graph::remove(std::uint32_t top) {
  unlink(top);
  std::vector<std::uint32_t> removed;
  walk(top, [&](std::uint32_t node) {
    generations_[node] = 0;
    names_[node] = std::string();
    removed.push_back(node);
    return true;
  });
  // Components go with their pins, when all is whole again: their destructors may use the scene.
  std::forward_list<ComponentPool::Pin> pins;
  for (const std::unique_ptr<ComponentPool>& pool : pools_) {
    const auto is_user = [&](std::uint32_t node) { return pool->slot_of(node) != no_index; };
    if (!pool || std::ranges::none_of(removed, is_user)) continue;
    pins.emplace_front(*pool);
    for (const std::uint32_t node : removed) pool->detach(node);
  }
  for (const std::uint32_t node : removed) note_change(node);
  vacant_.insert(vacant_.end(), removed.rbegin(), removed.rend());
}

void Graph::reparent(std::uint32_t node, std::uint32_t parent) {
  unlink(node);
  link(node, parent);
  mark_stale(node);
}

void Graph::link(std::uint32_t node, std::uint32_t parent) {
  ++shape_revision_;
  Links& own = links_[node];
  own.parent = parent;
  own.next = no_index;
  std::uint32_t& first = links_[parent].first_child;
  if (first == no_index) {
    first = node;
  } else {
    own.previous = links_[first].previous;
    links_[own.previous].next = node;
  }
  links_[first].previous = node;
}

void Graph::unlink(std::uint32_t node) {
  ++shape_revision_;
  const Links own = links_[node];
  std::uint32_t& first = links_[own.parent].first_child;
  links_[own.next == no_index ? first : own.next].previous = own.previous;
  (first == node ? first : links_[own.previous].next) = own.next;
}

void Graph::set_local(std::uint32_t node, const Transform& transform) {
  if (locals_[node] == transform) return;
  locals_[node] = transform;
  mark_stale(node);
}

void Graph::mark_stale(std::uint32_t top) {
  walk(top, [&](std::uint32_t node) {
    if (stale_[node] != 0) return false;
    stale_[node] = 1;
    append_to_log({node, 1});
    return true;
  });
}

void Graph::refresh_world(std::uint32_t node) {
  for (std::uint32_t above = parent(node); above != no_index && stale_[above] != 0;
       above = parent(above)) {
    stale_ancestors_.push_back(above);
  }
  for (; !stale_ancestors_.empty(); stale_ancestors_.pop_back()) {
    compute_world(stale_ancestors_.back());
  }
  compute_world(node);
}

void Graph::compute_world(std::uint32_t node) {
  static constexpr WorldTransform identity;
  const WorldTransform& above = node == root ? identity : worlds_[parent(node)];
  const Transform& own = locals_[node];
  // Written in place: copying a whole that was just put together from floats stalls the processor.
  WorldTransform& world = worlds_[node];
  for (int row = 0; row < 3; ++row) {
    world.position[row] = above.position[row] + above.axes[0][row] * own.position.x +
                          above.axes[1][row] * own.position.y + above.axes[2][row] * own.position.z;
  }
  if (own.rotation == Transform().rotation) {
    for (int axis = 0; axis < 3; ++axis) world.axes[axis] = above.axes[axis] * own.scale[axis];
  } else {
    const Mat3 turn = glm::mat3_cast(own.rotation);
    for (int axis = 0; axis < 3; ++axis)
      world.axes[axis] = above.axes * (turn[axis] * own.scale[axis]);
  }
  stale_[node] = 0;
}

ComponentPool& Graph::pool(std::size_t type, Node::PoolFactory make) {
  if (type >= pools_.size()) pools_.resize(type + 1);
  if (!pools_[type]) pools_[type] = make();
  return *pools_[type];
}

void Graph::append_to_log(NodeChange change) {
  if (log_.size() == log_.capacity()) {
    // For a reader that is further behind than this, reading every node is cheaper.
    const std::size_t reach = 2 * std::size_t{capacity()} + 1024;
    const std::size_t dropped = log_.size() - std::min(log_.size(), reach);
    log_.erase(log_.begin(), log_.begin() + static_cast<std::ptrdiff_t>(dropped));
    log_start_ += dropped;
    if (log_.capacity() < reach + reach / 8) log_.reserve(reach + reach / 2);
  }
  log_.push_back(change);
}

std::optional<std::span<const NodeChange>> Graph::changes_since(std::uint64_t& cursor) {
  const std::uint64_t since = std::exchange(cursor, log_start_ + log_.size());
  if (since < log_start_) return std::nullopt;
  return std::span(log_).subspan(since - log_start_);
}

void Graph::advance(Seconds delta) {
  time_ += delta;
  const Node top = handle(root);
  FirstError errors;
  // By index, because components may add more of themselves, and new types.
  for (std::size_t type = 0; type < pools_.size(); ++type) {  // NOLINT(modernize-loop-convert)
    ComponentPool* components = pools_[type].get();
    if (components == nullptr || !components->advances()) continue;
    const ComponentPool::Pin pin(*components);
    for (std::uint32_t slot = 0, count = components->slot_count(); slot < count; ++slot) {
      const std::uint32_t owner = components->owner_of(slot);
      if (owner == no_index) continue;
      errors.attempt([&] { components->advance(slot, handle(owner), delta); });
      if (!top) return errors.rethrow();  // A callback has replaced or destroyed the scene.
    }
  }
  errors.rethrow();
}

}  // namespace gnomon::detail
