#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "gnomon/core/math.hpp"

// What `motion` hands to the renderer for an array of values.
namespace gnomon::detail {

/// The renderer uploads each one once, or again when its state's `refills` has grown.
using SharedFloats = std::shared_ptr<const std::vector<float>>;

/// The weights of value = to + a (from - to) + b start_velocity, and their rates per second.
struct MotionWeights {
  float a = 0;
  float b = 0;
  float a_rate = 0;
  float b_rate = 0;
};

/// One attribute of many items at one moment. shaders/motion/array_transition.comp.glsl evaluates
/// it as `value` does.
struct ArrayState {
  static constexpr std::size_t curve_steps = 512;
  static constexpr std::size_t curve_stride = curve_steps + 2;  ///< In vectors of four floats.

  int width = 1;    ///< Floats for each item, 1 to 4.
  Vec4 uniform{0};  ///< The value of every item, if `to` is null.
  SharedFloats to;
  std::uint64_t refills = 0;  ///< How often `to` was written in place.
  SharedFloats from;          ///< Null at rest.
  SharedFloats velocity;      ///< Null if all items started from rest.
  MotionWeights weights;      ///< For every item, if `clocks` is null.

  SharedFloats clocks;  ///< For each item: its start in seconds, and the index of its curve.
  /// With `clocks`. Each curve is a vector whose x is its duration, and then MotionWeights at even
  /// steps from 0 to that.
  SharedFloats curves;
  float time = 0;

  Vec4 min{0};  ///< No item leaves this range before the array is next set.
  Vec4 max{0};

  bool moving() const { return from != nullptr; }
  MotionWeights weights_of(std::size_t item) const;
  Vec4 value(std::size_t item) const;
  Vec4 rate(std::size_t item) const;
  /// The values of all items of a moving array, `width` floats each.
  void evaluate(std::span<float> values) const;
};

/// Items that are drawn together. Their owner defines the order of the attributes.
struct ItemBatch {
  static constexpr int max_attributes = 5;

  std::size_t count = 0;
  std::array<ArrayState, max_attributes> attributes;
  std::uint64_t revision = 0;  ///< No other batch, or other moment of this one, has the same.
};

}  // namespace gnomon::detail
