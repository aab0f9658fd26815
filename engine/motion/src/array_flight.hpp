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

/// A curve that items of a column follow, each from its own start time.
struct Track {
  Flight flight;         ///< Only its curve counts, not its time.
  SharedFloats samples;  ///< One curve of `ArrayState::curves`.
};

struct Column;

/// Where an item is before a change: in a column, or, if that is null, at `entrance`.
struct Origin {
  const Column* column = nullptr;
  std::size_t item = 0;
  Vec4 entrance{0};
};

/// One attribute of one batch of items, and their clocks.
struct Column {
  ArrayState state;
  std::vector<Track> tracks;
  double time = 0;     ///< Seconds since the launch, as are `start` and `end`.
  double start = 0;    ///< Of every item, if the state has no clocks.
  double end = 0;      ///< When the last item arrives.
  Flight callbacks;    ///< Of the transition that last started an item.
  bool filled = true;  ///< Every item's target is `state.uniform`.
  Vec4 target_min{0};
  Vec4 target_max{0};

  /// At rest, with `values`, or with `uniform` if those are null.
  static Column resting(int width, Vec4 uniform, SharedFloats values = {});

  bool running() const { return state.moving() || callbacks.running(); }
  Seconds time_left() const;
  Vec4 target(std::size_t item) const;
  /// Starts `count` items towards the values that this resting column has. An item that is on its
  /// way to the same value goes on as it was.
  void launch(const Attribute& attribute, std::size_t count, const Transition& transition,
              const std::function<Origin(std::size_t item)>& origin_of);
  /// The same for the items of `old`, in their order.
  void launch(const Attribute& attribute, std::size_t count, const Transition& transition,
              const Column& old);
  /// Takes over the callbacks of the column that this one replaces, or interrupts them.
  void succeed(Column& old, DueCallbacks& due);
  void advance(Seconds delta, DueCallbacks& due);
  void settle();
  /// Keeps these items, which go on as they were.
  void keep(std::span<const std::uint32_t> items);
};

/// The array of `value_of(i)` for `count` items.
template <class ValueOf>
std::shared_ptr<std::vector<float>> tabulate(std::size_t count, int width,
                                             const ValueOf& value_of) {
  auto floats = std::make_shared<std::vector<float>>(count * width);
  float* out = floats->data();
  for (std::size_t item = 0; item < count; ++item) {
    const Vec4 value = value_of(item);
    for (int i = 0; i < width; ++i) *out++ = value[i];
  }
  return floats;
}

/// These items of an array, which may be null.
SharedFloats gather(const SharedFloats& floats, int width, std::span<const std::uint32_t> items);

/// Throws, naming the attribute and the item, unless all are finite.
void require_finite_values(const AttributeSpec& spec, std::span<const float> floats);

}  // namespace gnomon::detail
