#pragma once

#include "gnomon/vector/internal/filter_image.hpp"
#include "gnomon/vector/internal/hash.hpp"

#include "draw/geometry.hpp"
#include "draw/offscreen.hpp"

namespace gnomon::svg {

/// The pixels that a filter works on. They lie along the axes of the element's user space.
struct FilterSpace {
  Size size;
  Affine from_user;
  Offscreen& offscreen;
  /// Draws what an `<feImage>` names, for its subregion.
  std::function<void(NodeId primitive, const Rect& region, detail::FilterImage& image)> draw_image;

  Vec2 scale() const { return {from_user.a, from_user.d}; }
  /// Those that a rectangle of user space touches.
  detail::PixelRect pixels_of(const Rect& region) const;
};

/// A `<filter>` as it applies to one element.
class FilterGraph {
 public:
  FilterGraph(const Frame& frame, Layout& layout, NodeId filter, NodeId element);

  /// In the element's user space. If it is empty, nothing is drawn.
  const Rect& region() const { return region_; }
  /// How far a pixel of the result may depend on others, in pixels at this scale.
  Vec2 reach(Vec2 scale) const;
  /// Its primitives and their children.
  std::size_t size() const { return size_; }
  /// Each `<feImage>`, with its subregion.
  std::vector<std::pair<NodeId, Rect>> images() const;
  /// Adds all that the result depends on, but for the source and those images.
  void add_to(detail::Hash& hash) const;

  detail::FilterImage run(detail::FilterImage source, const FilterSpace& space) const;

 private:
  struct Step {
    NodeId node = no_node;  ///< None for the first two, which are SourceGraphic and SourceAlpha.
    std::vector<std::size_t> inputs;
    Rect region;
    std::size_t uses = 0;
  };
  class Run;

  void add_step(NodeId primitive, std::unordered_map<std::string_view, std::size_t>& names);
  /// Of `primitiveUnits`, in user units.
  Vec2 pair_of(NodeId primitive, Attr attr, float otherwise = 0) const;
  Vec2 offset_of(NodeId primitive, float otherwise) const;

  const Frame& frame_;
  NodeId element_;
  Rect region_;
  Box box_;  ///< With one, the primitives' units are parts of it.
  std::vector<Step> steps_;
  std::size_t size_ = 0;
};

/// Draws a shadow under the image. Lengths are pixels.
void cast_shadow(detail::FilterImage& image, Vec2 offset, Vec2 sigma, Vec4 color, int threads);

}  // namespace gnomon::svg
