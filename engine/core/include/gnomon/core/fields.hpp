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
#include <typeinfo>
#include <variant>
#include <vector>

#include "gnomon/core/color.hpp"
#include "gnomon/core/detail/described.hpp"
#include "gnomon/core/geometry2d.hpp"
#include "gnomon/core/math.hpp"
#include "gnomon/core/time.hpp"

namespace gnomon {

class ModelFile;
class Node;
template <class Data>
class Resource;

/// What a description says of one member besides its name.
struct FieldOptions {
  /// The range of each of its numbers, in degrees for an Angle. The inspector, a transition's
  /// target and a scene file refuse a value outside it, and a transition that overshoots stops at
  /// it.
  double min = -std::numeric_limits<float>::max();
  double max = std::numeric_limits<float>::max();
  std::string_view unit;  ///< Shown after the number, as in "m/s".
  std::string_view help;  ///< Shown when the pointer rests on it.

  bool above_min = false;  ///< @private `min` itself is out of range.
  double slider = 0;       ///< @private Where the panel's slider ends, if not at `max`.
  double first = 1;        ///< @private What the panel starts from when it is unset or infinite.
  bool powers_of_two = false;    ///< @private The panel offers only those.
  bool opaque = false;           ///< @private A colour whose alpha has no effect.
  bool applies = true;           ///< @private Otherwise the panel leaves it out.
  std::string_view group;        ///< @private For a page of the panel that shows only some members.
  bool null_if_default = false;  ///< @private For a struct that is seldom used.
  bool validates_itself = false;  ///< @private Validation passes over it.
};

namespace detail {

struct IntegerField {
  std::int64_t value;
  std::int64_t least;  ///< Of its type, as is `most`.
  std::int64_t most;
};

/// With a bare initializer_list, GCC 12 finds `{.min = 0, .max = 1}` ambiguous.
struct Words {
  Words(std::initializer_list<std::string_view> words) : list(words) {}

  std::span<const std::string_view> list;
};

struct WordField {
  std::size_t index;
  std::span<const std::string_view> words;
  const std::type_info* type;
};

/// A Node, a Resource or a ModelFile.
struct HandleField {
  const std::type_info* type;
  void* handle;

  template <class T>
  T* as() const {
    return *type == typeid(T) ? static_cast<T*>(handle) : nullptr;
  }
};

/// A member that has no members of its own.
using FieldValue =
    std::variant<bool*, IntegerField*, std::uint64_t*, float*, double*, std::string*, WordField*,
                 Angle*, Seconds*, Color*, Vec2*, Vec3*, Vec4*, DVec3*, Quat*, Rect*, HandleField*>;

template <class T>
inline constexpr bool is_handle = std::is_same_v<T, Node> || std::is_same_v<T, ModelFile>;
template <class Data>
inline constexpr bool is_handle<Resource<Data>> = true;

}  // namespace detail

/// Visits the members of a struct, given one function that lists them:
///
///     void describe(Fields& field, Door& door) {
///       field("open", door.open);
///       field("speed", door.speed, {.min = 0, .max = 5, .unit = "m/s"});
///       field("kind", door.kind, {"sliding", "hinged"});
///     }
///
/// That function saves and loads the struct, shows it in the inspector, and gives it transitions.
///
/// A member may be a bool, a number, an enum, a std::string, a Vec2, Vec3, Vec4, DVec3, Quat, Mat4,
/// Rect, Color, Angle or Seconds; a Node, Mesh, Material, Texture, Shader, Clip or ModelFile; a
/// struct with a `describe` of its own; or a std::optional, std::vector or std::array of any of
/// these. One that a file lacks keeps its default. `describe` itself may change the struct only
/// while it is loading.
class Fields {
 public:
  Fields(const Fields&) = delete;
  Fields& operator=(const Fields&) = delete;

  template <class T>
  void operator()(std::string_view name, T& value) {
    if (!enter(name, &value, nullptr)) return;
    transfer(value);
    leave();
  }

  template <class T>
  void operator()(std::string_view name, T& value, const FieldOptions& options) {
    if (!enter(name, &value, &options)) return;
    if constexpr (std::is_aggregate_v<T> && requires {
                    describe(*this, value);
                    value == T{};
                  }) {
      if (options.null_if_default && !has_value(!(value == T{}))) {
        if (loading()) value = T{};
        return leave();
      }
    }
    transfer(value);
    leave();
  }

  /// An enum, or an optional one, as a word. `words` are those for 0, 1, 2 and so on.
  template <class Enum>
  void operator()(std::string_view name, Enum& value, detail::Words words,
                  const FieldOptions& options = {}) {
    if (!enter(name, &value, &options)) return;
    transfer_word(value, words.list);
    leave();
  }

  /// Whether the members are being read from a file.
  virtual bool loading() const = 0;

 protected:
  Fields() = default;
  ~Fields() = default;

  // Each of these works on the current member, and `enter` and `leave` move to another.
  virtual bool enter(std::string_view member, const void* address, const FieldOptions* options) = 0;
  virtual void enter(std::size_t item) = 0;
  virtual void leave() = 0;
  virtual void open_object() {}
  virtual void close_object() {}
  /// Returns how many items to visit. When loading, a `fixed` list must have `length`.
  virtual std::size_t open_list(std::size_t length, bool fixed) = 0;
  /// Returns whether an optional is to have a value.
  virtual bool has_value(bool in_memory) { return in_memory; }
  virtual void visit(detail::FieldValue value) = 0;

  template <class T>
  void transfer(T& value) {
    if constexpr (std::is_constructible_v<detail::FieldValue, std::in_place_type_t<T*>>) {
      visit(&value);
    } else if constexpr (std::is_enum_v<T>) {
      transfer_as<std::underlying_type_t<T>>(value);
    } else if constexpr (std::is_unsigned_v<T> && sizeof(T) == sizeof(std::uint64_t)) {
      transfer_as<std::uint64_t>(value);
    } else if constexpr (std::is_integral_v<T>) {
      detail::IntegerField wide{value, std::numeric_limits<T>::min(),
                                std::numeric_limits<T>::max()};
      visit(&wide);
      update(value, static_cast<T>(wide.value));
    } else if constexpr (detail::is_handle<T>) {
      detail::HandleField handle{&typeid(T), &value};
      visit(&handle);
    } else if constexpr (std::is_same_v<T, Mat4>) {
      transfer_each(value, 4);
    } else if constexpr (requires {
                           T::length();
                           value[0];
                         }) {  // GLM's other vectors.
      transfer_each(value, T::length());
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
    } else if (value) {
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
        bool bit = items[i];
        visit(&bit);
        if (bit != items[i]) items[i] = bit;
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

  template <class Items>
  void transfer_each(Items& items, std::size_t length) {
    for (std::size_t i = 0, count = open_list(length, true); i < count; ++i) {
      enter(i);
      transfer(items[i]);
      leave();
    }
  }

  /// A vector, a Rect or a Quat as a list. A Quat is x, y, z and w, as in files.
  template <class T>
  void transfer_numbers(T& value) {
    using Number = std::conditional_t<std::is_same_v<T, DVec3>, double, float>;
    auto* numbers = reinterpret_cast<Number*>(&value);
    transfer_each(numbers, detail::numbers_in<T, Number>);
  }

 private:
  /// A struct that is only being read is not written to.
  template <class T>
  static void update(T& value, T visited) {
    if (value != visited) value = visited;
  }

  template <class Enum>
  void transfer_word(Enum& value, std::span<const std::string_view> words) {
    detail::WordField word{static_cast<std::size_t>(value), words, &typeid(Enum)};
    visit(&word);
    update(value, static_cast<Enum>(word.index));
  }

  template <class Enum>
  void transfer_word(std::optional<Enum>& value, std::span<const std::string_view> words) {
    if (has_value(value.has_value())) {
      transfer_word(value ? *value : value.emplace(), words);
    } else if (value) {
      value.reset();
    }
  }

  template <class Stored, class T>
  void transfer_as(T& value) {
    auto stored = static_cast<Stored>(value);
    transfer(stored);
    update(value, static_cast<T>(stored));
  }
};

namespace detail {

/// A member that is left out of a file when it is empty or unset.
template <class T>
void describe_if_any(Fields& field, std::string_view name, T& value) {
  if constexpr (requires { value.empty(); }) {
    if (field.loading() || !value.empty()) field(name, value);
  } else {
    if (field.loading() || value) field(name, value);
  }
}

}  // namespace detail
}  // namespace gnomon
