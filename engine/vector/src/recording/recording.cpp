// Copies a stretch of one display list into a later one.
#include "memory.hpp"
#include "recorder.hpp"

namespace gnomon::detail {
namespace {

template <class Item>
void copy_tail(const std::vector<Item>& from, std::size_t first, std::vector<Item>& to) {
  to.assign(from.begin() + static_cast<std::ptrdiff_t>(first), from.end());
}

}  // namespace

ListPosition Recorder::position() const {
  const auto count = [](const auto& items) { return static_cast<std::uint32_t>(items.size()); };
  return {count(list_.nodes),   list_.shape_count,  count(list_.groups),
          count(list_.filters), count(list_.ramps), count(list_.bitmaps)};
}

void Recorder::copy_since_start(Canvas::Recording::Data& recording) const {
  const ListPosition start = recording.start;
  DisplayList& copy = recording.list;
  copy.size = list_.size;
  recording.in_filter = in_filter();
  copy_tail(list_.nodes, start.node, copy.nodes);
  copy_tail(list_.groups, start.group, copy.groups);
  copy_tail(list_.filters, start.filter, copy.filters);
  copy_tail(list_.ramps, start.ramp, copy.ramps);
  copy_tail(list_.bitmaps, start.bitmap, copy.bitmaps);
  copy.shape_count = list_.shape_count - start.shape;
  if (copy.shapes.size() < copy.shape_count) copy.shapes.resize(copy.shape_count);
  std::copy_n(list_.shapes.begin() + start.shape, copy.shape_count, copy.shapes.begin());

  std::size_t bytes = bytes_held(copy.nodes, copy.shapes, copy.groups, copy.filters, copy.ramps);
  for (const Shape& shape : copy.shapes) bytes += shape.path.points().size_bytes();
  recording.bytes = std::max(recording.bytes, bytes);
}

bool Recorder::append(const Canvas::Recording::Data& recording) {
  const DisplayList& copy = recording.list;
  // What was left out as invisible depends on both.
  if (copy.size != list_.size || recording.in_filter != in_filter()) return false;
  const ListPosition start = recording.start;
  const ListPosition here = position();
  for (Node node : copy.nodes) {
    node.index += node.kind == Node::Kind::shape   ? here.shape - start.shape
                  : node.kind == Node::Kind::group ? here.group - start.group
                                                   : here.filter - start.filter;
    node.end += here.node - start.node;
    list_.nodes.push_back(node);
  }
  for (const Group& group : copy.groups) {
    list_.groups.emplace_back(group).mask_begin += here.node - start.node;
  }
  list_.filters.insert(list_.filters.end(), copy.filters.begin(), copy.filters.end());
  list_.ramps.insert(list_.ramps.end(), copy.ramps.begin(), copy.ramps.end());
  list_.bitmaps.insert(list_.bitmaps.end(), copy.bitmaps.begin(), copy.bitmaps.end());
  for (const Shape& source : std::span(copy.shapes).first(copy.shape_count)) {
    if (list_.shape_count == list_.shapes.size()) list_.shapes.emplace_back();
    Shape& shape = list_.shapes[list_.shape_count++];
    if (shape.geometry_key != source.geometry_key) {
      shape = source;
    } else {  // The picture before left the same path in this place.
      shape.shader = source.shader;
      shape.opacity = source.opacity;
      shape.opaque = source.opaque;
      shape.paint_key = source.paint_key;
    }
    if (auto* const gradient = std::get_if<GradientShader>(&shape.shader)) {
      gradient->first_segment += here.ramp - start.ramp;
    }
  }
  for (std::uint32_t i = here.node; i < list_.nodes.size(); i = list_.nodes[i].end) {
    add_to_parent(list_.nodes[i]);
  }
  return true;
}

}  // namespace gnomon::detail
