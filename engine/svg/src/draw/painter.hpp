#pragma once

#include "draw/filter_graph.hpp"
#include "draw/geometry.hpp"
#include "draw/offscreen.hpp"
#include "draw/target.hpp"

namespace gnomon::svg {

/// Walks one frame of a tree, once, into calls on a canvas. Each `Affine` maps the user space of
/// the node beside it to pixels, unless its name says otherwise.
class Painter {
 public:
  /// Without an `offscreen` it only measures, and holds the file to its limits. `revision` differs
  /// between frames that may differ.
  Painter(const Frame& frame, Layout& layout, const SvgLimits& limits, Offscreen* offscreen,
          std::uint64_t revision = 0);

  /// Draws one node, as its ancestors place and style it. `from_root` is for the root's viewport.
  void draw(NodeId subject, const Affine& from_root, Target& target);

 private:
  /// What `context-fill` and `context-stroke` refer to.
  struct Context {
    NodeId node = no_node;
    Affine ctm;
    const Context* outer = nullptr;
  };
  /// A fill or a stroke.
  struct Mark {
    const Path& path;
    Affine to_pixels;
    const Stroke* stroke = nullptr;
    FillRule rule = FillRule::non_zero;
    bool antialias = true;
  };
  /// A pattern as it applies to one shape.
  struct Tiling {
    NodeId content = no_node;
    Rect tile;
    Affine to_pixels;        ///< From the space that the tile is in.
    Affine content_to_tile;  ///< With the tile's corner at the origin.
  };
  struct FilterStep {
    char letter;
    const float* arguments;
    NodeId filter;
  };
  /// While one lives, its node is being drawn, so that a reference back to it is seen.
  class Visit;

  // painter.cpp
  void draw_node(NodeId id, const Affine& parent_ctm);
  void draw_content(NodeId id, const Affine& ctm);
  void draw_children(NodeId id, const Affine& ctm);
  void draw_image(NodeId id, const Rect& area, const Affine& ctm, bool clips);
  bool has_clip(NodeId id) const;
  void pop_with_clip(NodeId id, NodeId boxed, const Affine& ctm);
  void pop_with_mask(NodeId mask, NodeId boxed, const Affine& ctm);
  bool is_open(NodeId id) const { return std::ranges::count(open_, id) > 0; }
  /// Draws on a canvas of its own, which is not finished.
  detail::Canvas& record(Size size, const std::function<void()>& draw);
  Rect measure(const std::function<void()>& draw);

  // marks.cpp
  void draw_marks(NodeId id, NodeId style, const Path& path, const Affine& ctm);
  void draw_stroke(NodeId id, NodeId style, const Path& path, const Affine& ctm);
  void draw_markers(NodeId id, const Affine& ctm);
  void draw_marker(NodeId marker, NodeId shape, Vec2 point, float degrees, const Affine& ctm);
  void put(const Mark& mark, detail::Paint paint);

  // paint_servers.cpp
  void paint(const Mark& mark, Attr attr, const Context& owner, NodeId style, float opacity);
  bool paint_gradient(const Mark& mark, NodeId gradient, const Context& owner, float opacity);
  bool paint_pattern(const Mark& mark, NodeId pattern, const Context& owner, float opacity);
  void paint_tiles(const Mark& mark, const Tiling& tiling, const Rect& cells, float opacity);
  void paint_repeated_tile(const Mark& mark, const Tiling& tiling, float opacity);

  // filters.cpp
  void draw_filtered(NodeId id, const Affine& ctm);
  void draw_through(NodeId id, std::span<const FilterStep> steps, const Affine& ctm);
  void draw_filter_image(NodeId primitive, const Rect& region, const Affine& ctm);

  const Frame& frame_;
  Layout& layout_;
  const SvgLimits& limits_;
  Offscreen* offscreen_;
  std::uint64_t revision_;
  Tally nodes_;
  Tally vertices_;
  Tally dashes_;
  Tally surfaces_;

  Target* target_ = nullptr;
  std::size_t canvas_depth_ = 0;
  std::vector<NodeId> open_;
  std::vector<NodeId> way_to_subject_;
  const Context* context_ = nullptr;
  bool clipping_ = false;  ///< Shapes are drawn as the parts of a clip path.
  std::vector<detail::GradientStop> stops_;
  std::unordered_map<std::uint64_t, const detail::Bitmap*> tiles_;
};

class Painter::Visit {
 public:
  Visit(Painter& painter, NodeId id) : open_(painter.open_) {
    const long line = painter.frame_.node(id).line;
    painter.nodes_.add(1, line);
    if (open_.size() >= painter.limits_.nesting) {
      Tally(painter.limits_.nesting, "nested elements and references", "nesting").refuse(line);
    }
    open_.push_back(id);
  }
  Visit(const Visit&) = delete;
  Visit& operator=(const Visit&) = delete;
  ~Visit() { open_.pop_back(); }

 private:
  std::vector<NodeId>& open_;
};

}  // namespace gnomon::svg
