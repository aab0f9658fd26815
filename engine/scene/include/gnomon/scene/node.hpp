#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "gnomon/core/detail/change.hpp"
#include "gnomon/motion/transition.hpp"
#include "gnomon/scene/detail/component_pool.hpp"
#include "gnomon/scene/detail/descriptions.hpp"
#include "gnomon/scene/transform.hpp"

namespace gnomon {

struct Camera;
struct Light;
struct Model;
struct Color;
struct InstanceData;
struct LineData;
struct MaterialData;
struct MeshData;
struct ParticleOptions;
struct PointData;
class ModelFile;
template <class Data>
class Resource;

namespace detail {
class Graph;
template <class T, class... Types>
inline constexpr bool is_one_of = (std::is_same_v<T, Types> || ...);
template <class T>
concept Glides = std::is_copy_constructible_v<T> && requires(Fields& field, T& component) {
  describe(field, component);
};
/// What is easily passed in place of the component that should hold it.
template <class T>
inline constexpr bool is_part_of_component =
    is_one_of<T, Vec3, DVec3, Quat, WorldTransform, Color, MaterialData, MeshData, ModelFile,
              PointData, LineData, InstanceData, ParticleOptions>;
template <class Data>
inline constexpr bool is_part_of_component<Resource<Data>> = true;

template <class T>
concept Validates = requires(const T& component) {
  component.validate();
};

/// Returns whether it changed the struct.
using DescribedChange = std::function<bool(Described)>;
/// Edits a node's component of one type, starting from `value`, or if that is null from what the
/// node has. Returns the node's component, or null if it has none.
using ComponentEditor = const void* (*)(Node node, const void* value,
                                        const DescribedChange& change);

void start_transition(Node node, std::size_t type, ComponentEditor editor, Described now,
                      const void* target, const Transition& transition);
/// Gives the moving members of a copy of the node's component their targets.
void look_ahead(Node node, std::size_t type, void* copy);
}  // namespace detail

/// What a node keeps when it gets a new parent.
enum class Keep { local_transform, world_transform };

/// A small handle to a node, to pass by value. Once the node or its scene is gone the handle is
/// false, and using it throws. A const handle can still change its node.
///
/// Any movable struct is a component, and a node has at most one of each type. Two members are
/// called if the struct has them:
/// - `void validate() const`, for each write. If it throws, nothing changes, but for an
///   `edit` of a component that cannot be copied, which works in place.
/// - `void advance(Node, Seconds)`, by Scene::update, once for each component.
class Node {
 public:
  Node() = default;

  explicit operator bool() const;
  friend bool operator==(const Node&, const Node&) = default;

  std::string name() const;
  void set_name(std::string name) const;
  /// The names from the root down, as in "car/wheel".
  std::string path() const;

  /// Makes a last child with these components.
  template <class... Components>
  Node add(std::string name, Components... components) const {
    (check(components), ...);
    Node child = add_child(std::move(name));
    (child.store(std::move(components)), ...);
    return child;
  }
  /// Destroys the node and everything below it.
  void remove() const;

  Node parent() const;  ///< False for the root.
  std::vector<Node> children() const;
  /// Makes the node the last child of `parent`.
  void set_parent(Node parent, Keep keep = Keep::local_transform) const;

  /// The first node at `path` below this one. If there is none, `find` returns a null handle and
  /// `at` throws.
  Node find(std::string_view path) const;
  Node at(std::string_view path) const;

  template <class T>
  bool has() const {
    return try_get<T>() != nullptr;
  }

  /// The component, or null. Read it before the scene next changes.
  template <class T>
  const T* try_get() const {
    if constexpr (std::is_same_v<T, Transform>) {
      return &local();
    } else {
      return pool<T>().of_node(index_);
    }
  }

  /// The same, but it throws if the node has no such component.
  template <class T>
  const T& get() const {
    const T* component = try_get<T>();
    if (component == nullptr) throw_missing(typeid(T));
    return *component;
  }

  /// Adds the component, or gives the one that is there this value.
  template <class T>
  void set(T component) const {
    check(component);
    store(std::move(component));
  }

  /// Changes a component: `lamp.edit<Light>([](Light& light) { light.intensity = 40; })`.
  template <class T, class Change>
  void edit(Change&& change) const {
    if constexpr (detail::Validates<T> && std::is_copy_constructible_v<T>) {
      T component = get<T>();
      detail::apply_change(std::forward<Change>(change), component);
      set(std::move(component));
    } else {
      get<T>();
      detail::PoolOf<T>& components = pool<T>();
      const detail::ComponentPool::Pin pin(components);
      note_change(components);  // Now too, since `change` may throw when it is half done.
      detail::apply_change(std::forward<Change>(change), *components.of_node(index_));
      if (!*this || !has<T>()) return;
      note_change(components);
      check(get<T>());
    }
  }

  /// Moves a Transform, a Light, a Camera, an Outline or a component of your own that has a
  /// `describe` (see Fields) to this value as Scene::update goes on. Each floating-point number,
  /// vector and colour moves by itself, and stops if it is written to meanwhile; other members
  /// change at once.
  template <detail::Glides T>
  void set(T component, const Transition& transition) const;
  /// The same, with a change to the value that the component is heading for.
  template <detail::Glides T, class Change>
  void edit(Change&& change, const Transition& transition) const {
    T component = target<T>();
    detail::apply_change(std::forward<Change>(change), component);
    set(std::move(component), transition);
  }
  /// What the component will be when its transitions are over.
  template <detail::Glides T>
  T target() const;

  /// Makes this node use the very component that `source` has, so a change reaches both.
  template <class T>
  void share(Node source) const {
    static_assert(!std::is_same_v<T, Transform>, "every node has a Transform of its own");
    source.get<T>();
    share_from(pool<T>(), source);
  }

  /// Whether both nodes use one and the same component.
  template <class T>
  bool shares(Node other) const {
    return has<T>() && try_get<T>() == other.try_get<T>();
  }

  /// Takes the component off this node. Nodes that share it keep it.
  template <class T>
  void erase() const {
    static_assert(!std::is_same_v<T, Transform>, "every node has a Transform");
    erase_from(pool<T>());
  }

  WorldTransform world() const;

  /// Moves or turns the node where it stands, along and about its parent's axes.
  void translate(DVec3 offset) const;
  void rotate(Quat turn) const;
  /// Aims a camera's view, or any other node's +Z, at a point of the world.
  void look_at(DVec3 target, Vec3 up = {0, 1, 0}) const;

 private:
  friend class detail::Graph;
  friend class Scene;
  using PoolFactory = std::unique_ptr<detail::ComponentPool> (*)();

  Node(detail::Graph* graph, std::uint32_t index, std::uint32_t generation)
      : graph_(graph), index_(index), generation_(generation) {}

  template <class T>
  static void check(const T& component) {
    static_assert(std::is_class_v<T>, "a component is a struct");
    static_assert(!detail::is_part_of_component<T>,
                  "this is not a component: put a mesh or a material in a Model, a position or a "
                  "rotation in a Transform, data or options in Points, Lines, Instances or "
                  "Particles, and instantiate a ModelFile");
    if constexpr (detail::Validates<T>) component.validate();
  }

  template <class T>
  detail::PoolOf<T>& pool() const;
  template <class T>
  void store(T&& component) const;

  detail::Graph& graph() const;
  detail::ComponentPool& pool(std::size_t type, PoolFactory make) const;
  Node add_child(std::string name) const;
  const Transform& local() const;
  void set_local(const Transform& transform) const;
  void note_change(const detail::ComponentPool& components) const;
  void share_from(detail::ComponentPool& components, Node source) const;
  void erase_from(detail::ComponentPool& components) const;
  [[noreturn]] void throw_missing(const std::type_info& type) const;

  detail::Graph* graph_ = nullptr;
  std::uint32_t index_ = 0;
  std::uint32_t generation_ = 0;
};

template <class T>
detail::PoolOf<T>& Node::pool() const {
  return static_cast<detail::PoolOf<T>&>(
      pool(detail::component_type<T>(), &detail::PoolOf<T>::make));
}

template <class T>
void Node::store(T&& component) const {
  if constexpr (std::is_same_v<T, Transform>) {
    set_local(component);
  } else {
    detail::PoolOf<T>& components = pool<T>();
    components.store(index_, std::forward<T>(component));
    note_change(components);
  }
}

namespace detail {

/// The ComponentEditor for `T`.
template <class T>
const void* edit_described(Node node, const void* value, const DescribedChange& change) {
  const T* own = node.try_get<T>();
  if (own == nullptr) return nullptr;
  if constexpr (std::is_copy_constructible_v<T>) {
    T component = value != nullptr ? *static_cast<const T*>(value) : *own;
    if (!change(described(component))) return own;
    if constexpr (is_one_of<T, Transform, Light, Camera>) {
      if (component == *own) return own;  // A write would cost the renderer its caches.
    }
    node.set(std::move(component));
  } else if (change(described(*own))) {
    node.edit<T>([](T& /*changed in place*/) {});
  }
  return node.try_get<T>();
}

}  // namespace detail

template <detail::Glides T>
void Node::set(T component, const Transition& transition) const {
  check(component);
  if (!has<T>()) return set(std::move(component));
  detail::start_transition(*this, detail::component_type<T>(), &detail::edit_described<T>,
                           detail::described(get<T>()), &component, transition);
}

template <detail::Glides T>
T Node::target() const {
  T component = get<T>();
  detail::look_ahead(*this, detail::component_type<T>(), &component);
  return component;
}

// Compiled once in the library, which saves most programs a good part of their compile time.
extern template void Node::store(Camera&&) const;
extern template void Node::store(Light&&) const;
extern template void Node::store(Model&&) const;

}  // namespace gnomon
