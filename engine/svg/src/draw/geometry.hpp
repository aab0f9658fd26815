#pragma once

#include "gnomon/vector/path.hpp"

#include "draw/frame.hpp"
#include "report.hpp"

namespace gnomon::svg {

/// Unlike an empty `Rect`, it may be a line or a point.
using Box = std::optional<Rect>;
Box united_boxes(const Box& a, const Box& b);
/// Around the curves themselves.
Box tight_box(const Path& path, const Affine& transform = {});

/// The outlines of a shape or a `<text>`, in its user space.
struct Geometry {
  /// Letters, or a line that decorates them.
  struct Part {
    NodeId owner;  ///< The run of characters.
    NodeId style;  ///< Whose fill and stroke it has.
    Path path;
  };

  Path path;
  std::vector<std::uint32_t> inside_arcs;  ///< The verbs of `path` that end at no vertex.
  std::vector<Part> parts;                 ///< In the order of their owners.
  Box box;
};

Path trace_path(const Value& data, std::vector<std::uint32_t>* inside_arcs = nullptr);
Geometry outline_of(const Frame& frame, NodeId shape);
/// Of a `clip-path` such as `circle()`.
Path basic_shape(const Value& shape, const Rect& box);
/// To a thousandth of its size or better.
detail::PathMeasure measure_of(const Path& path);

/// Where the nodes of a frame are, and how large. It remembers what it has found.
class Layout {
 public:
  using Geometries = std::vector<std::shared_ptr<const Geometry>>;

  /// `known` is empty, or another layout's `geometries` for the same tree.
  Layout(const Frame& frame, Geometries known, const SvgLimits& limits);

  /// Must follow each change of the frame.
  void reset();
  const Geometries& geometries() const { return geometries_; }

  /// Of a shape or a `<text>`.
  const Geometry& geometry(NodeId id);
  /// From the node's user space to its parent's.
  Affine transform(NodeId id);
  /// From its children's user space to its own.
  Affine content_transform(NodeId id) const;
  /// The object bounding box, in its user space.
  Box box(NodeId id);
  /// What `transform-box`'s keyword of this number stands for.
  Rect reference_box(NodeId id, int choice);
  /// The size of what an `<image>` or `<feImage>` names; zero if that is missing.
  Vec2 natural_size(NodeId id) const;
  Rect image_area(NodeId id) const;

 private:
  Box find_box(NodeId id);
  Affine offset_transform(NodeId id);

  const Frame& frame_;
  const SvgLimits& limits_;
  Tally vertices_;
  Geometries geometries_;
  std::vector<NodeId> reshaped_;
  std::unordered_map<NodeId, Box> boxes_;
  std::unordered_map<const Value*, std::shared_ptr<const Geometry>> by_path_data_;
};

}  // namespace gnomon::svg
