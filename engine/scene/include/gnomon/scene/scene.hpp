#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gnomon/core/detail/change.hpp"
#include "gnomon/core/time.hpp"
#include "gnomon/scene/material.hpp"
#include "gnomon/scene/node.hpp"

namespace gnomon {

/// A tree of nodes. "Scene order" is depth first, parents before children. A scene and its nodes
/// belong to one thread at a time, also for reading.
class Scene {
 public:
  Scene();
  /// Moving keeps every Node valid, and leaves `other` an empty scene.
  Scene(Scene&& other) noexcept;
  Scene& operator=(Scene&& other) noexcept;
  ~Scene();

  /// The nameless node above all others.
  Node root() const { return root_; }

  template <class... Components>
  Node add(std::string name, Components... components) {
    return root_.add(std::move(name), std::move(components)...);
  }
  Node find(std::string_view path) const { return root_.find(path); }
  Node at(std::string_view path) const { return root_.at(path); }

  /// How many nodes there are, without the root.
  std::size_t size() const;

  /// The nodes that have a T, in scene order.
  template <class T>
  std::vector<Node> nodes_with() const {
    if constexpr (std::is_same_v<T, Transform>) {
      return nodes_in(nullptr);
    } else {
      return nodes_in(&root_.pool<T>());
    }
  }

  /// Transitions for a material, as Node has them for its components. This scene's time moves them.
  void set(const Material& material, const MaterialData& data, const Transition& transition);
  template <class Change>
  void edit(const Material& material, Change&& change, const Transition& transition) {
    MaterialData data = target(material);
    detail::apply_change(std::forward<Change>(change), data);
    set(material, data, transition);
  }
  MaterialData target(const Material& material) const;

  /// Moves time on, for animations, transitions and every component with an `advance` member.
  void update(Seconds delta);
  /// The sum of all updates.
  Seconds time() const;

 private:
  std::vector<Node> nodes_in(const detail::ComponentPool* components) const;

  Node root_;
};

}  // namespace gnomon
