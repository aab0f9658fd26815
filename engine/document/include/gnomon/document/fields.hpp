#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "gnomon/io/model_file.hpp"
#include "gnomon/scene/model.hpp"

namespace gnomon {

namespace detail {
using FieldHandle = std::variant<Node, Mesh, Material, Texture, Shader, Clip, ModelFile>;
}

/// Saves and loads a struct, given one function that lists its members:
///
///     void describe(Fields& field, Door& door) {
///       field("open", door.open);
///       field("key", door.key);
///       field("kind", door.kind, {"sliding", "hinged"});
///     }
///
/// A member may be a bool, a number, an enum, a std::string, a Vec2, Vec3, Vec4, DVec3, Quat, Mat4,
/// Color, Angle or Seconds; a Node, Mesh, Material, Texture, Shader, Clip or ModelFile; a struct
/// with a `describe` of its own; or a std::optional, std::vector or std::array of any of these. One
/// that a file lacks keeps its default. While saving, `describe` must not change the struct.
class Fields {
 public:
  Fields(const Fields&) = delete;
  Fields& operator=(const Fields&) = delete;

  template <class T>
  void operator()(std::string_view name, T& value) {
    if (!enter(name)) return;
    transfer(value);
    leave();
  }

  /// An enum as a word. `words` are those for 0, 1, 2 and so on.
  template <class Enum>
  void operator()(std::string_view name, Enum& value,
                  std::initializer_list<std::string_view> words) {
    if (!enter(name)) return;
    const auto chosen = static_cast<Enum>(word(static_cast<std::size_t>(value), words));
    if (loading()) value = chosen;
    leave();
  }

  /// Otherwise it is saving.
  virtual bool loading() const = 0;

 protected:
  using Handle = detail::FieldHandle;

  Fields() = default;
  ~Fields() = default;

  // Each of these works on the current place in the file, and `enter` and `leave` move that.
  virtual bool enter(std::string_view member) = 0;
  virtual void enter(std::size_t item) = 0;
  virtual void leave() = 0;
  virtual void open_object() = 0;
  virtual void close_object() = 0;
  /// Returns the length in the file. A `fixed` one must equal `length`.
  virtual std::size_t open_list(std::size_t length, bool fixed) = 0;
  virtual bool has_value(bool in_memory) = 0;
  virtual std::size_t word(std::size_t index, std::span<const std::string_view> words) = 0;
  virtual void integer(std::int64_t& value, std::int64_t least, std::int64_t most) = 0;
  virtual void handle(Handle& value) = 0;
  virtual void plain(bool& value) = 0;
  virtual void plain(std::uint64_t& value) = 0;
  virtual void plain(float& value) = 0;
  virtual void plain(double& value) = 0;
  virtual void plain(std::string& value) = 0;
  virtual void plain(Angle& value) = 0;
  virtual void plain(Color& value) = 0;

  template <class T>
  void transfer(T& value) {
    if constexpr (requires { plain(value); }) {
      plain(value);
    } else if constexpr (std::is_enum_v<T>) {
      transfer_as<std::underlying_type_t<T>>(value);
    } else if constexpr (std::is_unsigned_v<T> && sizeof(T) == sizeof(std::uint64_t)) {
      transfer_as<std::uint64_t>(value);
    } else if constexpr (std::is_integral_v<T>) {
      std::int64_t wide = value;
      integer(wide, std::numeric_limits<T>::min(), std::numeric_limits<T>::max());
      if (loading()) value = static_cast<T>(wide);
    } else if constexpr (std::is_constructible_v<Handle, std::in_place_type_t<T>>) {
      Handle held = value;
      handle(held);
      if (loading()) value = std::get<T>(held);
    } else {
      open_object();
      describe(*this, value);
      close_object();
    }
  }

  template <class T>
  void transfer(std::optional<T>& value) {
    if (has_value(value.has_value())) {
      transfer(value ? *value : value.emplace());
    } else if (loading()) {
      value.reset();
    }
  }

  template <class T>
  void transfer(std::vector<T>& items) {
    const std::size_t length = open_list(items.size(), false);
    if (loading()) items.clear();
    for (std::size_t i = 0; i < length; ++i) {
      if (loading()) items.emplace_back();
      enter(i);
      if constexpr (std::is_same_v<T, bool>) {
        auto bit = items[i];
        transfer_as<bool>(bit);
      } else {
        transfer(items[i]);
      }
      leave();
    }
  }

  template <class T, std::size_t length>
  void transfer(std::array<T, length>& items) {
    transfer_each(items, length);
  }
  template <glm::length_t length, class T>
  void transfer(glm::vec<length, T>& vector) {
    transfer_each(vector, length);
  }
  void transfer(Mat4& columns) { transfer_each(columns, 4); }
  void transfer(Quat& turn) {
    Vec4 xyzw(turn.x, turn.y, turn.z, turn.w);
    transfer(xyzw);
    if (loading()) turn = {xyzw.w, xyzw.x, xyzw.y, xyzw.z};
  }
  void transfer(Seconds& time) {
    double count = time.count();
    plain(count);
    if (loading()) time = Seconds(count);
  }

 private:
  template <class Stored, class T>
  void transfer_as(T& value) {
    auto stored = static_cast<Stored>(value);
    transfer(stored);
    if (loading()) value = static_cast<std::conditional_t<std::is_class_v<T>, Stored, T>>(stored);
  }

  template <class Items>
  void transfer_each(Items& items, std::size_t length) {
    open_list(length, true);
    for (std::size_t i = 0; i < length; ++i) {
      enter(i);
      transfer(items[i]);
      leave();
    }
  }
};

namespace detail {

/// How scene files handle one type of component.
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
              node.erase<T>();
              node.set(std::move(component));
            },
            [](Node node, Node source) { node.share<T>(source); },
            [](Node node) { node.erase<T>(); }};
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

}  // namespace detail
}  // namespace gnomon
