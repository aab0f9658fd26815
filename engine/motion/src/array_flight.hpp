#pragma once

#include <functional>
#include <span>
#include <vector>

#include "gnomon/motion/animated_array.hpp"

namespace gnomon::detail {

using OffstageFunction = std::function<Vec4(Vec4 value, std::size_t index)>;

/// An attribute's settings, in its stored form.
struct Attribute {
  AttributeSpec spec;
  std::optional<Transition> transition;
  Stagger stagger;
  OffstageFunction enter;
  OffstageFunction exit;

  static Attribute with_defaults(const AttributeSpec& spec);
};

/// Where the items of an array start from.
struct Departure {
  SharedFloats from;
  SharedFloats velocity;
};

/// One attribute of one batch of items, and its clock.
struct Column {
  ArrayState state;
  Flight flight;
  bool filled = true;  ///< Every item's target is `state.uniform`.
  Vec4 target_min{0};
  Vec4 target_max{0};

  /// At rest, with `values`, or with `uniform` if those are null.
  static Column resting(int width, Vec4 uniform, SharedFloats values = {});

  Vec4 target(std::size_t item) const;
  /// Starts `count` items towards the values that a resting column has, unless they are there.
  void launch(const Attribute& attribute, std::size_t count, Departure departure,
              const Transition& transition);
  void advance(Seconds delta, DueCallbacks& due);
  void settle();
  /// Keeps these items, which go on as they were.
  void keep(std::span<const std::uint32_t> items);
};

/// The array of `value_of(i)` for `count` items.
template <class ValueOf>
SharedFloats tabulate(std::size_t count, int width, const ValueOf& value_of) {
  auto floats = std::make_shared<std::vector<float>>(count * width);
  float* out = floats->data();
  for (std::size_t item = 0; item < count; ++item) {
    const Vec4 value = value_of(item);
    for (int i = 0; i < width; ++i) *out++ = value[i];
  }
  return floats;
}

/// Throws, naming the attribute and the item, unless all are finite.
void require_finite_values(const AttributeSpec& spec, std::span<const float> floats);

}  // namespace gnomon::detail
