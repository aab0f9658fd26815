#include "gnomon/scene/node.hpp"

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include "gnomon/core/error.hpp"
#include "gnomon/scene/camera.hpp"
#include "gnomon/scene/internal/graph.hpp"
#include "gnomon/scene/light.hpp"
#include "gnomon/scene/model.hpp"

namespace gnomon {
namespace {

using detail::Graph;
using detail::no_index;

/// The Transform that puts a child of `parent` at `world`, or nearest to it if that takes shear.
Transform relative_to(const WorldTransform& parent, const WorldTransform& world) {
  const glm::dmat3 parent_from_world = glm::inverse(glm::dmat3(parent.axes));
  const Mat3 axes = parent_from_world * glm::dmat3(world.axes);
  const float mirror = glm::determinant(axes) < 0 ? -1 : 1;
  return {parent_from_world * (world.position - parent.position),
          WorldTransform{.axes = axes}.rotation(),
          {mirror * glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])}};
}

}  // namespace

template void Node::store(Camera&&) const;
template void Node::store(Light&&) const;
template void Node::store(Model&&) const;

Node::operator bool() const { return graph_ != nullptr && graph_->alive(index_, generation_); }

Graph& Node::graph() const {
  if (graph_ == nullptr) throw Error("this Node handle is empty");
  if (!*this) throw Error("this Node was removed, or its scene is gone");
  return *graph_;
}

std::string Node::name() const { return graph().name(index_); }
void Node::set_name(std::string name) const { graph().name(index_) = std::move(name); }

std::string Node::path() const {
  Graph& nodes = graph();
  std::vector<std::uint32_t> upwards;
  for (std::uint32_t node = index_; node != Graph::root; node = nodes.parent(node)) {
    upwards.push_back(node);
  }
  std::string path;
  for (auto node = upwards.rbegin(); node != upwards.rend(); ++node) {
    if (node != upwards.rbegin()) path += '/';
    path += nodes.name(*node);
  }
  return path;
}

Node Node::add_child(std::string name) const {
  Graph& nodes = graph();
  return nodes.handle(nodes.add(index_, std::move(name)));
}

void Node::remove() const {
  if (!parent()) throw Error("the root of a scene cannot be removed");
  graph_->remove(index_);
}

Node Node::parent() const {
  Graph& nodes = graph();
  return nodes.handle(nodes.parent(index_));
}

std::vector<Node> Node::children() const {
  Graph& nodes = graph();
  std::vector<Node> found;
  for (auto child = nodes.first_child(index_); child != no_index;
       child = nodes.next_sibling(child)) {
    found.push_back(nodes.handle(child));
  }
  return found;
}

void Node::set_parent(Node parent, Keep keep) const {
  Graph& nodes = graph();
  if (&parent.graph() != &nodes) {
    throw Error(fmt::format("node \"{}\": its new parent is in another scene", path()));
  }
  const bool has_children = nodes.first_child(index_) != no_index;
  for (auto above = parent.index_; above != no_index;
       above = has_children ? nodes.parent(above) : no_index) {
    if (above == index_) {
      throw Error(fmt::format("node \"{}\" cannot become its own descendant", path()));
    }
  }
  if (keep == Keep::world_transform) set(relative_to(parent.world(), world()));
  nodes.reparent(index_, parent.index_);
}

Node Node::find(std::string_view path) const {
  Graph& nodes = graph();
  // Names may repeat and may hold slashes, so several branches can match a prefix of the path.
  struct Candidate {
    std::uint32_t node;
    std::string_view rest;
  };
  std::vector<Candidate> pending{{nodes.first_child(index_), path}};
  while (!pending.empty()) {
    const auto [node, rest] = pending.back();
    pending.pop_back();
    if (node == no_index) continue;
    const std::string& name = nodes.name(node);
    if (rest == name) return nodes.handle(node);
    pending.push_back({nodes.next_sibling(node), rest});
    if (rest.starts_with(name) && rest[name.size()] == '/') {
      pending.push_back({nodes.first_child(node), rest.substr(name.size() + 1)});
    }
  }
  return {};
}

Node Node::at(std::string_view path) const {
  if (const Node node = find(path)) return node;
  const std::string place = parent() ? fmt::format("below \"{}\"", this->path()) : "in the scene";
  throw Error(fmt::format("there is no node \"{}\" {}", path, place));
}

WorldTransform Node::world() const { return graph().world(index_); }
const Transform& Node::local() const { return graph().local(index_); }

void Node::set_local(const Transform& transform) const {
  Transform unit = transform;
  // A rotation that is already of unit length keeps its bits, so that saving it is repeatable.
  const float length = glm::length(unit.rotation);
  if (std::abs(length - 1) > 1e-6F) unit.rotation /= length;
  graph().set_local(index_, unit);
}

void Node::translate(DVec3 offset) const {
  edit<Transform>([&](Transform& transform) { transform.position += offset; });
}

void Node::rotate(Quat turn) const {
  edit<Transform>([&](Transform& transform) { transform.rotation = turn * transform.rotation; });
}

void Node::look_at(DVec3 target, Vec3 up) const {
  const DVec3 offset = target - world().position;
  if (offset == DVec3(0)) {
    throw Error(fmt::format("node \"{}\" cannot look at its own position", path()));
  }
  const Mat3 parent_from_world = parent() ? glm::inverse(parent().world().axes) : Mat3(1);
  edit<Transform>([&](Transform& transform) {
    const bool backwards = has<Camera>() != (transform.scale.z < 0);
    const Vec3 z = parent_from_world * Vec3(backwards ? -offset : offset);
    transform.rotation = rotation_towards(z, parent_from_world * up);
  });
}

detail::ComponentPool& Node::pool(std::size_t type, PoolFactory make) const {
  return graph().pool(type, make);
}

void Node::note_change(const detail::ComponentPool& components) const {
  const std::uint32_t slot = components.slot_of(index_);
  if (slot == no_index) return;
  components.for_each_user(slot, [&](std::uint32_t node) { graph_->note_change(node); });
}

void Node::share_from(detail::ComponentPool& components, Node source) const {
  if (source.graph_ != graph_) {
    throw Error(fmt::format("node \"{}\" cannot share a component with another scene", path()));
  }
  const detail::ComponentPool::Pin pin(components);
  components.attach_shared(index_, components.slot_of(source.index_));
  graph_->note_change(index_);
}

void Node::erase_from(detail::ComponentPool& components) const {
  const detail::ComponentPool::Pin pin(components);
  components.detach(index_);
  graph_->note_change(index_);
}

void Node::throw_missing(const std::type_info& type) const {
  throw Error(fmt::format("node \"{}\" has no {} component", path(),
                          detail::component_type_name(detail::register_component_type(type))));
}

}  // namespace gnomon
