#pragma once

#include "display_list.hpp"

namespace gnomon::detail {

/// How many items of each kind a display list has.
struct ListPosition {
  std::uint32_t node, shape, group, filter, ramp, bitmap;
};

struct Canvas::Recording::Data {
  ListPosition start{};  ///< Where `list` began in its picture. Its indices still count from there.
  DisplayList list;
  bool in_filter = false;
  std::size_t bytes = 0;
};

/// Turns a canvas's calls into a display list, with bounds and keys for every node. It leaves out
/// what cannot be seen and simplifies layers that need not be layers.
class Recorder {
 public:
  void begin(Size size);
  /// A null `stroke` fills.
  void add_shape(const Path& path, const Stroke* stroke, FillRule rule, const Paint& paint,
                 const Affine& transform);
  void add_bitmap(const Bitmap& bitmap, const Affine& transform, float opacity);
  void push_layer(const LayerStyle& style);
  void begin_mask(MaskMode mode);
  void clip_layer(const Rect& clip, const Affine& transform, MaskMode mode);
  void pop_layer();

  // recording.cpp
  ListPosition position() const;
  void copy_since_start(Canvas::Recording::Data& recording) const;
  bool append(const Canvas::Recording::Data& recording);

  /// Throws if a layer is open.
  const DisplayList& finish() const;

 private:
  /// A group or filter that is still being recorded.
  struct OpenNode {
    std::uint32_t node = 0;
    bool ends_layer = false;  ///< It is the outermost of those that one `push_layer` opened.
    bool in_filter = false;
    Rect content_bounds;
    Rect mask_bounds;
  };

  Shape& next_shape(const Path& path, const Affine& transform);
  void commit_shape(Shape& shape);
  void open_group(const Group& group, bool ends_layer);
  void open_filter(const Filter& filter);
  void open(Node::Kind kind, std::size_t index, bool ends_layer);
  void close();
  void close_group(Node& node, const OpenNode& open);
  void close_filter(Node& node, const OpenNode& open);
  bool fade_only_shape(std::uint32_t begin, std::uint32_t end, std::uint8_t opacity);
  void add_to_parent(const Node& node);
  Group& current_group(const char* caller);
  bool in_filter() const { return !open_.empty() && open_.back().in_filter; }

  DisplayList list_;
  std::vector<OpenNode> open_;
  Path rectangle_;
};

}  // namespace gnomon::detail
