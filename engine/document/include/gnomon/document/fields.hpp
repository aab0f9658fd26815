#pragma once

#include <string>
#include <type_traits>
#include <variant>
#include <vector>

#include "gnomon/core/fields.hpp"
#include "gnomon/io/model_file.hpp"
#include "gnomon/scene/model.hpp"

namespace gnomon::detail {

using FieldHandle = std::variant<Node, Mesh, Material, Texture, Shader, Clip, ModelFile>;

/// How scene files and the inspector handle one type of component.
struct ComponentType {
  std::string name;
  const std::type_info* type;
  /// The node's component, or null. Nodes that share one give the same address.
  const void* (*find)(Node node);
  void (*save)(Fields& fields, const void* component);
  /// Gives the node a component of its own: the one it had, or else a new one, with the fields.
  void (*load)(Fields& fields, Node node);
  void (*share)(Node node, Node source);
  void (*erase)(Node node);
  ComponentEditor edit;

  template <class T>
  static ComponentType of(std::string name) {
    return {std::move(name),
            &typeid(T),
            [](Node node) -> const void* { return node.try_get<T>(); },
            [](Fields& fields, const void* component) {
              describe(fields, *const_cast<T*>(static_cast<const T*>(component)));
            },
            [](Fields& fields, Node node) {
              T component = copy_or_default<T>(node.try_get<T>());
              describe(fields, component);
              validate_ranges(described(component));
              node.erase<T>();
              node.set(std::move(component));
            },
            [](Node node, Node source) { node.share<T>(source); },
            [](Node node) { node.erase<T>(); },
            &edit_described<T>};
  }

  template <class T>
  static T copy_or_default(const T* component) {
    if constexpr (std::is_copy_constructible_v<T>) {
      if (component != nullptr) return *component;
    }
    return T{};
  }
};

void register_component(ComponentType type);
void ignore_component(std::size_t type);
/// Those that the program has registered.
std::vector<ComponentType> registered_components();

}  // namespace gnomon::detail
