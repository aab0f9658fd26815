#pragma once

#include <optional>
#include <vector>

#include "gnomon/motion/animated_array.hpp"
#include "gnomon/overlay/item.hpp"

namespace gnomon {

/// The arrays have one length. An empty one leaves each mark's value as it is. So do empty keys,
/// while the number of marks stays.
struct MarkData {
  std::vector<DataKey> keys;
  std::vector<Vec2> positions;
  std::vector<Vec2> sizes;
  std::vector<Color> colors;
  std::vector<Angle> rotations;
  std::vector<float> corner_radii;
};

/// Rounded rectangles in logical pixels, drawn in one call. By default they are white dots.
class MarkSet final : public AnimatedSet {
 public:
  MarkSet();

  /// Replaces the marks. Keys, or else indices, say which old mark becomes which new one.
  void set(const MarkData& data, const Transition& transition = {});

  AnimatedArray<Vec2> positions{table(), 0};  ///< Of their centres.
  AnimatedArray<Vec2> sizes{table(), 1};      ///< 8 by 8 by default.
  AnimatedArray<Color> colors{table(), 2};
  AnimatedArray<Angle> rotations{table(), 3};
  AnimatedArray<float> corner_radii{table(), 4};  ///< Fully round by default.
};

/// An item that shows Marks: `dots->positions.set(next_year, 600ms)`.
class MarksItem : public Item {
 public:
  MarksItem() = default;
  /// Throws unless the item shows marks.
  explicit MarksItem(const Item& item);

  MarkSet* operator->() const;
  /// The index of the front mark at a point of the screen.
  std::optional<std::size_t> mark_at(Vec2 point) const;
};

}  // namespace gnomon
