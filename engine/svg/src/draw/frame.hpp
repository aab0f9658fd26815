#pragma once

#include <span>

#include "gnomon/core/internal/unit_range.hpp"

#include "tree/tree.hpp"

namespace gnomon::svg {

using detail::to_bytes;

/// What a percentage is of.
enum class Axis : std::uint8_t { x, y, diagonal };

inline float side_of(Vec2 size, Axis axis) {
  if (axis == Axis::diagonal) return std::sqrt((size.x * size.x + size.y * size.y) / 2);
  return axis == Axis::x ? size.x : size.y;
}

/// Maps `box` into `frame`, as a `preserveAspectRatio` says.
Affine fit_box(const Rect& box, const Rect& frame, const Value& aspect);
std::optional<Rect> view_box_of(const Value* value);

/// The values of a tree at one time: its own, with those of animations and overrides above them.
class Frame {
 public:
  struct Override {
    NodeId node;
    Attr attr;
    Value color;
    float weight = 1;
  };
  /// What an `<svg>` or a `<symbol>` sets up.
  struct Viewport {
    Rect area;  ///< In the space around it.
    Affine transform;
    Vec2 size{300, 150};  ///< What percentages are of, inside it.
  };
  using Changes = std::vector<std::pair<Attr, Value>>;

  explicit Frame(const Tree& tree) : tree_(tree) {}

  void update(Ticks time, std::span<const Override> overrides);

  const Tree& tree() const { return tree_; }
  const Node& node(NodeId id) const { return tree_.nodes[id]; }
  /// What animations and overrides have set on the node.
  std::span<const std::pair<Attr, Value>> changes(NodeId id) const;

  /// Null if the node neither states nor inherits it.
  const Value* find(NodeId id, Attr attr) const;
  /// Or else its initial value.
  const Value& get(NodeId id, Attr attr) const;
  float number(NodeId id, Attr attr) const { return get(id, attr).number(); }
  int choice(NodeId id, Attr attr) const { return get(id, attr).choice; }
  /// From 0 to 1.
  float opacity(NodeId id, Attr attr) const;
  float resolve(NodeId id, Length length, Axis axis) const;
  /// 0 for a keyword.
  float length(NodeId id, Attr attr, Axis axis) const {
    return resolve(id, get(id, attr).length(), axis);
  }
  Vec2 point(NodeId id, Attr x, Attr y) const {
    return {length(id, x, Axis::x), length(id, y, Axis::y)};
  }
  /// With `currentColor` filled in.
  Vec4 color(NodeId id, const Value& value) const;
  /// The node that the attribute names, if it has this tag.
  NodeId linked(NodeId id, Attr attr, Tag tag) const;
  bool is_displayed(NodeId id) const;

  Viewport viewport(NodeId id) const;
  /// Of the viewport that the node is in.
  Vec2 viewport_size(NodeId id) const;

 private:
  Value& change(NodeId id, Attr attr);

  const Tree& tree_;
  std::vector<Changes> changes_;  ///< For each node; or empty, while there are none.
  std::vector<NodeId> changed_;
};

}  // namespace gnomon::svg
