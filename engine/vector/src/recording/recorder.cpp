#include "recorder.hpp"

#include <fmt/format.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/unit_range.hpp"
#include "gnomon/vector/internal/hash.hpp"

#include "filters/blur.hpp"
#include "geometry/flatten.hpp"
#include "geometry/stroker.hpp"
#include "paint_shader.hpp"

namespace gnomon::detail {
namespace {

/// Layers are painted by recursion, with a tile or two on the stack for each.
constexpr std::size_t max_open_nodes = 2048;

/// Beyond this, floats no longer tell pixels apart, and sums of bounds could lose the viewport.
constexpr Rect drawable_area{-1e6F, -1e6F, 2e6F, 2e6F};

float usable_sigma(float sigma) { return sigma > 0.05F ? std::min(sigma, max_sigma) : 0; }

Rect drawable_part(const Rect& rect) {
  const auto limit = [](Vec2 p) {
    return Vec2(std::clamp(p.x, drawable_area.x, drawable_area.right()),
                std::clamp(p.y, drawable_area.y, drawable_area.bottom()));
  };
  return rect.empty() ? Rect{} : Rect::from_corners(limit(rect.min()), limit(rect.max()));
}

std::uint64_t key_of(const Group& group) {
  Hash key;
  key.add(group.opacity | static_cast<unsigned>(group.blend) << 8U |
          (group.mask ? static_cast<unsigned>(*group.mask) + 1 : 0) << 16U);
  if (group.recolor) {
    for (const Rgba8 color : {group.recolor->dark, group.recolor->middle, group.recolor->light}) {
      key.add(std::bit_cast<Pixel>(color));
    }
    key.add(group.recolor->amount, 0);
  }
  return key.value();
}

std::uint64_t key_of(const Shape& shape) {
  return Hash().add(shape.geometry_key).add(shape.paint_key).value();
}

}  // namespace

void Recorder::begin(Size size) {
  if (size.width > max_image_side || size.height > max_image_side) {
    throw Error(fmt::format("cannot draw {}x{} pixels: each side must be at most {}", size.width,
                            size.height, max_image_side));
  }
  list_.size = size;
  list_.nodes.clear();
  list_.shape_count = 0;
  list_.groups.clear();
  list_.filters.clear();
  list_.ramps.clear();
  list_.bitmaps.clear();
  open_.clear();
}

const DisplayList& Recorder::finish() const {
  if (!open_.empty()) throw Error("Canvas::finish: a layer was pushed and not popped");
  return list_;
}

Shape& Recorder::next_shape(const Path& path, const Affine& transform) {
  if (list_.shape_count == list_.shapes.size()) list_.shapes.emplace_back();
  Shape& shape = list_.shapes[list_.shape_count];
  shape.path = path;
  shape.geometry_key = 0;
  shape.transform = transform;
  shape.rule = FillRule::non_zero;
  shape.stroked = false;
  return shape;
}

void Recorder::add_shape(const Path& path, const Stroke* stroke, FillRule rule, const Paint& paint,
                         const Affine& transform) {
  if (path.empty() || (stroke != nullptr && !(stroke->width > 0))) return;
  Shape& shape = next_shape(path, transform);
  shape.rule = rule;
  if (stroke != nullptr) {
    shape.stroked = true;
    shape.stroke = *stroke;
  }
  shape.antialias = paint.antialias;
  if (!set_paint(shape, paint, list_.ramps)) return;
  if (const auto* bitmap = std::get_if<BitmapPaint>(&paint.source)) {
    list_.bitmaps.push_back(bitmap->bitmap->levels());
  }
  commit_shape(shape);
}

void Recorder::add_bitmap(const Bitmap& bitmap, const Affine& transform, float opacity) {
  const Size size = bitmap.size();
  rectangle_.clear();
  rectangle_.add_rect(Rect::from_corners({0, 0}, {size.width, size.height}));
  add_shape(rectangle_, nullptr, FillRule::non_zero, {BitmapPaint{&bitmap}, opacity}, transform);
}

void Recorder::commit_shape(Shape& shape) {
  const Affine& m = shape.transform;
  if (m.determinant() == 0) return;
  Rect bounds = bounds_of(shape.path.points(), m);
  if (shape.stroked) {
    bounds = bounds.expanded(reach_of(shape.stroke) *
                             std::sqrt(std::max(m.a * m.a + m.c * m.c, m.b * m.b + m.d * m.d)));
  }
  bounds = drawable_part(bounds);
  if (bounds.empty() || (!in_filter() && intersection(bounds, list_.viewport()).empty())) return;

  Hash geometry;
  geometry.add(shape.path)
      .add(m)
      .add(static_cast<unsigned>(shape.rule) + (shape.antialias ? 0 : 2));
  if (shape.stroked) {
    const Stroke& stroke = shape.stroke;
    geometry.add(stroke.width, stroke.miter_limit)
        .add(static_cast<unsigned>(stroke.cap) << 8U | static_cast<unsigned>(stroke.join) << 1U |
             (stroke.covers_tight_curves ? 1U : 0U));
    for (const float dash : stroke.dashes) geometry.add(dash, stroke.dash_offset);
  }
  shape.geometry_key = geometry.value();
  list_.nodes.push_back({Node::Kind::shape, list_.shape_count++,
                         static_cast<std::uint32_t>(list_.nodes.size() + 1), bounds,
                         key_of(shape)});
  add_to_parent(list_.nodes.back());
}

void Recorder::add_to_parent(const Node& node) {
  if (open_.empty()) return;
  OpenNode& parent = open_.back();
  const Node& parent_node = list_.nodes[parent.node];
  Group* group = parent_node.kind == Node::Kind::group ? &list_.groups[parent_node.index] : nullptr;
  if (group != nullptr && group->mask) {
    parent.mask_bounds = united(parent.mask_bounds, node.bounds);
    return;
  }
  parent.content_bounds = united(parent.content_bounds, node.bounds);
  if (group != nullptr && node.kind == Node::Kind::group) {
    group->content_blends |= list_.groups[node.index].blend != BlendMode::normal;
  }
}

void Recorder::open(Node::Kind kind, std::size_t index, bool ends_layer) {
  if (open_.size() == max_open_nodes) {
    throw Error(fmt::format("layers, masks and effects are nested over {} deep", max_open_nodes));
  }
  open_.push_back({static_cast<std::uint32_t>(list_.nodes.size()), ends_layer,
                   kind == Node::Kind::filter || in_filter()});
  list_.nodes.push_back({kind, static_cast<std::uint32_t>(index)});
}

void Recorder::open_group(const Group& group, bool ends_layer) {
  open(Node::Kind::group, list_.groups.size(), ends_layer);
  list_.groups.push_back(group);
}

void Recorder::open_filter(const Filter& filter) {
  open(Node::Kind::filter, list_.filters.size(), false);
  list_.filters.push_back(filter);
}

void Recorder::push_layer(const LayerStyle& style) {
  const std::size_t depth = open_.size();
  open_group({.opacity = to_byte(style.opacity), .blend = style.blend}, true);
  if (style.shadow) {
    const Pixel color = premultiplied(to_rgba8(style.shadow->color), style.shadow->opacity);
    const Vec2 offset = style.shadow->offset();
    if (color != 0 && drawable_area.contains(offset)) {
      open_filter({Vec2(usable_sigma(style.shadow->sigma())), offset, color, !style.shadow_only});
    } else if (style.shadow_only) {
      list_.groups.back().opacity = 0;
    }
  }
  if (const Vec2 sigma{usable_sigma(style.blur.x), usable_sigma(style.blur.y)}; sigma != Vec2(0)) {
    open_filter({.sigma = sigma});
  }
  if (open_.size() > depth + 1) open_group({}, false);
  if (style.recolor && style.recolor->amount > 0) {
    list_.groups.back().recolor = style.recolor;
    list_.groups.back().recolor->amount = std::min(style.recolor->amount, 1.0F);
  }
}

Group& Recorder::current_group(const char* caller) {
  if (open_.empty()) throw Error(fmt::format("Canvas::{}: no layer was pushed", caller));
  return list_.groups[list_.nodes[open_.back().node].index];
}

void Recorder::begin_mask(MaskMode mode) {
  Group& group = current_group("begin_mask");
  if (group.mask) throw Error("Canvas::begin_mask: the layer has a mask already");
  group.mask = mode;
  group.mask_begin = list_.nodes.size();
}

void Recorder::clip_layer(const Rect& clip, const Affine& transform, MaskMode mode) {
  if (current_group("pop_layer_clipped").mask) {
    throw Error("Canvas::pop_layer_clipped: the layer has a mask already");
  }
  Rect seen = open_.back().content_bounds;
  if (!in_filter()) seen = intersection(seen, list_.viewport());
  if (const std::optional<Affine> inverse = transform.inverse(); inverse && !clip.empty()) {
    const Rect local = inverse->apply(seen.expanded(-0.001F));
    if (local.x >= clip.x && local.y >= clip.y && local.right() <= clip.right() &&
        local.bottom() <= clip.bottom()) {
      return;
    }
  }
  begin_mask(mode);
  if (clip.empty()) return;
  rectangle_.clear();
  add_shape(rectangle_.add_rect(clip), nullptr, FillRule::non_zero, {Rgba8{255, 255, 255, 255}},
            transform);
}

void Recorder::pop_layer() {
  current_group("pop_layer");
  while (!open_.back().ends_layer) close();
  close();
}

void Recorder::close() {
  const OpenNode open = open_.back();
  open_.pop_back();
  Node& node = list_.nodes[open.node];
  node.end = list_.nodes.size();
  if (node.kind == Node::Kind::group) {
    close_group(node, open);
  } else {
    close_filter(node, open);
  }
  if (node.bounds.empty()) {
    list_.nodes.resize(open.node);
    return;
  }
  if (node.kind == Node::Kind::group && node.end == open.node + 2) {
    if (const Group& group = list_.groups[node.index]; group.is_plain() && !group.mask) {
      node = list_.nodes.back();  // The group is no more than its one shape.
      list_.nodes.pop_back();
      --node.end;
      return add_to_parent(node);
    }
  }
  Hash key;
  key.add(node.key);
  for (std::uint32_t child = open.node + 1; child < node.end; child = list_.nodes[child].end) {
    const bool starts_mask =
        node.kind == Node::Kind::group && list_.groups[node.index].mask_begin == child;
    key.add(list_.nodes[child].key + (starts_mask ? 1 : 0));
  }
  node.key = key.value();
  add_to_parent(node);
}

/// A translucent layer of one shape is the same as a translucent shape.
bool Recorder::fade_only_shape(std::uint32_t begin, std::uint32_t end, std::uint8_t opacity) {
  if (end != begin + 1 || list_.nodes[begin].kind != Node::Kind::shape) return false;
  Shape& shape = list_.shapes[list_.nodes[begin].index];
  fade_paint(shape, opacity);
  list_.nodes[begin].key = key_of(shape);
  return true;
}

void Recorder::close_group(Node& node, const OpenNode& open) {
  Group& group = list_.groups[node.index];
  if (group.opacity == 0) return;
  if (!group.mask) group.mask_begin = node.end;
  if (group.opacity != 255 && fade_only_shape(open.node + 1, group.mask_begin, group.opacity)) {
    group.opacity = 255;
  }
  node.bounds = group.mask && !group.mask_is_inverted()
                    ? intersection(open.content_bounds, rounded_out(open.mask_bounds))
                    : open.content_bounds;
  node.key = group.key = key_of(group);
}

void Recorder::close_filter(Node& node, const OpenNode& open) {
  Filter& filter = list_.filters[node.index];
  filter.content_bounds = open.content_bounds;
  if (open.content_bounds.empty()) return;
  const Vec2 reach{blur_reach(filter.sigma.x), blur_reach(filter.sigma.y)};
  const Rect moved = open.content_bounds.translated(filter.offset);
  node.bounds = Rect::from_corners(moved.min() - reach, moved.max() + reach);
  if (filter.keeps_content) node.bounds = united(node.bounds, open.content_bounds);
  node.key = Hash()
                 .add(filter.sigma)
                 .add(filter.offset)
                 .add(std::uint64_t{filter.shadow_color.value_or(0)} << 1U |
                      (filter.keeps_content ? 1U : 0U))
                 .value();
}

}  // namespace gnomon::detail
