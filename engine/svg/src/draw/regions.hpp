#pragma once

#include "draw/geometry.hpp"

// What masks, filters and paint servers share.
namespace gnomon::svg {

/// An element with the templates that its `href` leads to, whose attributes it takes.
class Templated {
 public:
  Templated(const Frame& frame, NodeId id) : frame_(frame) {
    constexpr std::size_t longest = 16;
    const auto kind = [&](NodeId node) {
      const Tag tag = frame.node(node).tag;
      return tag == "radialGradient"_tag ? "linearGradient"_tag : tag;
    };
    while (id != no_node && chain_.size() < longest &&
           (chain_.empty() || kind(id) == kind(chain_[0]))) {
      chain_.push_back(id);
      const Value& link = frame.get(id, "href"_attr);
      id = link.links.empty() ? no_node : frame.tree().find(link.links[0]);
    }
  }

  /// The first of them that states it, or else the element itself.
  NodeId holder(Attr attr) const {
    for (const NodeId id : chain_) {
      // One kind of gradient has no use for the other's coordinates.
      const bool is_other_kind = frame_.node(id).tag != frame_.node(chain_[0]).tag;
      if (is_other_kind && info_of(attr).grammar == Grammar::length) continue;
      if (frame_.find(id, attr) != nullptr) return id;
    }
    return chain_[0];
  }
  const Value* find(Attr attr) const { return frame_.find(holder(attr), attr); }
  const Value& get(Attr attr) const { return frame_.get(holder(attr), attr); }
  bool in_box_units(Attr units) const { return get(units).choice == 1; }

  /// The first of them with children, or `no_node`.
  NodeId content() const {
    for (const NodeId id : chain_) {
      if (!frame_.node(id).children.empty()) return id;
    }
    return no_node;
  }

  /// Percentages are of `whole`. `otherwise` is the fraction where it is not stated.
  float length(Attr attr, float whole, float otherwise = 0) const {
    const Value* const value = find(attr);
    const bool stated = value != nullptr && value->kind == Value::Kind::lengths;
    return stated ? value->length().of(whole) : otherwise * whole;
  }

  /// From `x`, `y`, `width` and `height`, in the user space of `user`, whose box it may be a part
  /// of. It is empty if it needs a box and there is none.
  Rect region(Attr units, const Rect& otherwise, Layout& layout, NodeId user) const {
    const bool of_box = in_box_units(units);
    const Vec2 whole = of_box ? Vec2(1) : frame_.viewport_size(user);
    const Rect rect{length("x"_attr, whole.x, otherwise.x), length("y"_attr, whole.y, otherwise.y),
                    length("width"_attr, whole.x, otherwise.width),
                    length("height"_attr, whole.y, otherwise.height)};
    if (!of_box || rect.empty()) return rect;
    const Rect box = layout.box(user).value_or(Rect{});
    return {box.x + rect.x * box.width, box.y + rect.y * box.height, rect.width * box.width,
            rect.height * box.height};
  }

 private:
  const Frame& frame_;
  std::vector<NodeId> chain_;
};

/// Of a mask or a filter that states none.
inline constexpr Rect usual_region{-0.1F, -0.1F, 1.2F, 1.2F};

/// Maps the unit square onto the box. It is flat if there is none.
inline Affine from_unit_square(const Box& box) {
  const Rect rect = box.value_or(Rect{});
  return {rect.width, 0, 0, rect.height, rect.x, rect.y};
}

/// How many pixels long each axis's unit is.
inline Vec2 scales_of(const Affine& m) { return {std::hypot(m.a, m.b), std::hypot(m.c, m.d)}; }

}  // namespace gnomon::svg
