#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "gnomon/core/color.hpp"
#include "gnomon/core/detail/pointers.hpp"
#include "gnomon/motion/transition.hpp"

namespace gnomon {

/// Says which item is which when data is reordered, filtered or grown.
using DataKey = std::uint64_t;

/// How much later than the transition each item starts: `400ms` spreads the starts evenly over
/// that time, and a function gives the delay for an index.
struct Stagger {
  Stagger() = default;
  template <class Rep, class Period>
  Stagger(std::chrono::duration<Rep, Period> first_to_last) : spread(first_to_last) {}
  template <std::invocable<std::size_t> Function>
  Stagger(Function function) : delay_of(std::move(function)) {}

  Seconds spread{0};
  std::function<Seconds(std::size_t index)> delay_of;
};

/// Where items come from or go to: one value for all, or a function of the value that an item
/// has in the data and of its index there.
template <class T>
struct Offstage {
  Offstage() = default;
  Offstage(const T& value) : value_of([value](const T&, std::size_t) { return value; }) {}
  template <std::invocable<const T&, std::size_t> Function>
  Offstage(Function function) : value_of(std::move(function)) {}

  std::function<T(const T& value, std::size_t index)> value_of;
};

/// One attribute's own way of moving.
template <class T>
struct ArrayMotion {
  /// Used instead of the transition that is given for all attributes at once.
  std::optional<Transition> transition;
  Stagger stagger;
  /// Without these, sizes grow from and shrink to nothing, and other attributes stay as they are.
  Offstage<T> enter;
  Offstage<T> exit;
};

namespace detail {
class ItemTable;
struct AttributeSpec;
struct AttributeValues;
}  // namespace detail

/// One attribute of an AnimatedSet. `T` is float, Vec2, Vec3, Angle, Quat or Color. Bad values
/// throw, and change nothing.
template <class T>
class AnimatedArray {
 public:
  /// @private
  AnimatedArray(detail::ItemTable& table, int attribute)
      : table_(std::unique_ptr<detail::ItemTable, detail::NoDelete>(&table)),
        attribute_(attribute) {}
  AnimatedArray(AnimatedArray&&) noexcept = default;
  AnimatedArray& operator=(AnimatedArray&&) noexcept = default;

  /// One value for each item. Without a transition it uses the attribute's own, if it has one; pass
  /// `Transition{}` to be there at once. The count may change only while the items have no keys and
  /// no other attribute is an array.
  void set(std::span<const T> values, const std::optional<Transition>& transition = {});
  void set(std::initializer_list<T> values, const std::optional<Transition>& transition = {}) {
    set(std::span(values.begin(), values.size()), transition);
  }
  /// One value for all items, and for those that come later.
  void fill(const T& value, const std::optional<Transition>& transition = {});

  /// Applies to later changes.
  void animate(ArrayMotion<T> motion);

  T value(std::size_t index) const;  ///< Where the item is now.
  T target(std::size_t index) const;

  /// @private For saving: what later items get.
  T fill_value() const;
  /// @private For saving: whether the items have values of their own, or nothing else counts them.
  bool needs_array() const;
  /// @private For the owner's `set`.
  detail::AttributeValues encode(std::span<const T> values) const;

 private:
  detail::Owned<detail::ItemTable, detail::NoDelete> table_;
  int attribute_;
};

/// Many items whose attributes are arrays that move on the GPU: the base of Points, Lines,
/// Polygons, Instances and MarkSet. Programs do not derive from it.
class AnimatedSet {
 public:
  AnimatedSet(AnimatedSet&&) noexcept;
  AnimatedSet& operator=(AnimatedSet&&) noexcept;

  /// Without the items that are on their way out.
  std::size_t size() const;
  /// Empty if the items are told apart by index. Read them before the set next changes.
  std::span<const DataKey> keys() const;
  bool moving() const;

  /// All items exit, and are forgotten.
  void clear(const Transition& transition = {});
  /// All items exit or enter. The data stays, and may be changed meanwhile.
  void set_visible(bool visible, const Transition& transition = {});
  bool visible() const;

  /// @private What to draw.
  std::span<const detail::ItemBatch> batches() const;
  /// @private A step of time. Returns whether the batches changed.
  bool step(Seconds delta, detail::DueCallbacks& due);
  /// @private For data that is new in each frame, with no allocation: the arrays to write up to
  /// `most` items into, in their stored form. The items are then at rest, and have no keys.
  std::array<float*, 4> begin_refill(std::size_t most);
  /// @private How many were written.
  void end_refill(std::size_t count);

 protected:
  explicit AnimatedSet(std::initializer_list<detail::AttributeSpec> attributes);
  ~AnimatedSet();

  detail::ItemTable& table() { return *table_; }
  /// `values` has one entry for each attribute, in order.
  void assign(std::span<const DataKey> keys, std::initializer_list<detail::AttributeValues> values,
              const Transition& transition);
  /// The same without even the attributes' own transitions.
  void assign_at_once(std::initializer_list<detail::AttributeValues> values,
                      std::span<const DataKey> keys = {});

 private:
  detail::Owned<detail::ItemTable> table_;
};

namespace detail {

/// Colours are stored premultiplied, angles in radians, and rotations as x, y, z, w. A scalar may
/// be missing, so it is stored as (value, 1), and NaN as (0, 0).
enum class AttributeKind : std::uint8_t { plain, size, angle, rotation, scalar };

struct AttributeSpec {
  const char* name;
  int width;
  Vec4 initial;
  AttributeKind kind = AttributeKind::plain;
};

struct AttributeValues {
  SharedFloats floats;  ///< Null leaves the attribute as it is.
};

}  // namespace detail

extern template class AnimatedArray<float>;
extern template class AnimatedArray<Vec2>;
extern template class AnimatedArray<Vec3>;
extern template class AnimatedArray<Angle>;
extern template class AnimatedArray<Quat>;
extern template class AnimatedArray<Color>;

}  // namespace gnomon
