// Colours, gradients and patterns.
#include "gnomon/core/image.hpp"
#include "gnomon/vector/internal/hash.hpp"

#include "draw/painter.hpp"
#include "draw/regions.hpp"

namespace gnomon::svg {
namespace {

/// A gradient's or a pattern's. Percentages are of `viewport`.
Affine server_transform(const Templated& server, Attr attr, Vec2 viewport) {
  const Affine matrix = matrix_of(server.get(attr), {});
  const Value* const origin = server.find("transform-origin"_attr);
  if (origin == nullptr) return matrix;
  const Vec2 point{origin->length(0).of(viewport.x), origin->length(1).of(viewport.y)};
  return Affine::translation(point) * matrix * Affine::translation(-point);
}

}  // namespace

/// `owner` has the box and the user space that a paint server refers to.
void Painter::paint(const Mark& mark, Attr attr, const Context& owner, NodeId style,
                    float opacity) {
  const Value& value = frame_.get(style, attr);
  if (value.is("none")) return;
  if (value.is("context-fill") || value.is("context-stroke")) {
    if (owner.outer == nullptr) return;
    return paint(mark, value.is("context-fill") ? "fill"_attr : "stroke"_attr, *owner.outer,
                 owner.outer->node, opacity);
  }
  if (value.kind == Value::Kind::link) {
    const NodeId server = frame_.tree().find(value.links[0]);
    const Tag tag = server != no_node ? frame_.node(server).tag : Tag{};
    const bool is_gradient = tag == "linearGradient"_tag || tag == "radialGradient"_tag;
    if (is_gradient && paint_gradient(mark, server, owner, opacity)) return;
    if (tag == "pattern"_tag && paint_pattern(mark, server, owner, opacity)) return;
  }
  put(mark, {to_bytes(frame_.color(style, value)), opacity});
}

/// This and `paint_pattern` return false where the paint's fallback applies.
bool Painter::paint_gradient(const Mark& mark, NodeId gradient, const Context& owner,
                             float opacity) {
  const Templated server(frame_, gradient);
  if (server.content() == no_node) return false;
  stops_.clear();
  const Node& content = frame_.node(server.content());
  vertices_.add(content.children.size(), frame_.node(owner.node).line);
  for (const NodeId stop : content.children) {
    if (frame_.node(stop).tag != "stop"_tag) continue;
    Vec4 color = frame_.color(stop, frame_.get(stop, "stop-color"_attr));
    color.w *= frame_.opacity(stop, "stop-opacity"_attr);
    stops_.push_back({frame_.opacity(stop, "offset"_attr), to_bytes(color)});
  }
  if (stops_.empty()) return false;

  const bool of_box = server.in_box_units("gradientUnits"_attr);
  Affine to_user =
      server_transform(server, "gradientTransform"_attr, frame_.viewport_size(owner.node));
  if (of_box) {
    const Box box = layout_.box(owner.node);
    if (!box || box->empty()) return false;
    to_user = from_unit_square(box) * to_user;
  }
  if (!to_user.inverse()) return true;
  if (mark.to_pixels != owner.ctm)
    to_user = mark.to_pixels.inverse().value_or(Affine{}) * owner.ctm * to_user;

  const Vec2 whole = of_box ? Vec2(1) : frame_.viewport_size(owner.node);
  const auto point = [&](Attr x, Attr y, Vec2 otherwise) {
    return Vec2(server.length(x, whole.x, otherwise.x), server.length(y, whole.y, otherwise.y));
  };
  const auto spread = static_cast<detail::Spread>(server.get("spreadMethod"_attr).choice);
  if (frame_.node(gradient).tag == "linearGradient"_tag) {
    put(mark, {detail::LinearGradient{point("x1"_attr, "y1"_attr, {0, 0}),
                                      point("x2"_attr, "y2"_attr, {1, 0}), stops_, spread},
               opacity, to_user});
    return true;
  }
  const Vec2 center = point("cx"_attr, "cy"_attr, {0.5F, 0.5F});
  const Vec2 focus = point("fx"_attr, "fy"_attr, center / whole);
  const float diagonal = side_of(whole, Axis::diagonal);
  put(mark, {detail::RadialGradient{center, server.length("r"_attr, diagonal, 0.5F), focus - center,
                                    stops_, spread, server.length("fr"_attr, diagonal)},
             opacity, to_user});
  return true;
}

bool Painter::paint_pattern(const Mark& mark, NodeId pattern, const Context& owner, float opacity) {
  const Templated server(frame_, pattern);
  Tiling tiling{server.content(), server.region("patternUnits"_attr, {}, layout_, owner.node),
                owner.ctm * server_transform(server, "patternTransform"_attr,
                                             frame_.viewport_size(owner.node))};
  if (tiling.content == no_node || is_open(tiling.content) || tiling.tile.empty()) return false;
  if (const std::optional<Rect> box = view_box_of(server.find("viewBox"_attr))) {
    tiling.content_to_tile = fit_box(*box, Rect::from_corners({0, 0}, tiling.tile.size()),
                                     server.get("preserveAspectRatio"_attr));
  } else if (server.in_box_units("patternContentUnits"_attr)) {
    tiling.content_to_tile = Affine::scaling(layout_.box(owner.node).value_or(Rect{}).size());
  }
  const Visit visit(*this, tiling.content);
  if (target_->canvas() == nullptr) {
    if (offscreen_ == nullptr && tiles_.try_emplace(tiling.content).second) {
      surfaces_.add(1, frame_.node(owner.node).line);
      measure([&] { draw_children(tiling.content, tiling.content_to_tile); });
    }
    put(mark, {});
    return true;
  }

  const std::optional<Affine> to_cells =
      (tiling.to_pixels * from_unit_square(tiling.tile)).inverse();
  if (!to_cells) return true;
  const Rect seen = intersection(measure([&] { put(mark, {}); }), target_->area());
  if (seen.empty()) return true;
  const Rect cells = rounded_out(to_cells->apply(seen).expanded(-1e-3F));
  // One tile, as design tools use for an image, is drawn straight. So are a few very large ones.
  const Vec2 pixels = scales_of(tiling.to_pixels) * tiling.tile.size();
  const bool is_huge = pixels.x * pixels.y > offscreen_->largest_area();
  if (!cells.empty() && cells.width * cells.height <= (is_huge ? 9.0F : 1.0F)) {
    paint_tiles(mark, tiling, cells, opacity);
  } else {
    paint_repeated_tile(mark, tiling, opacity);
  }
  return true;
}

void Painter::paint_tiles(const Mark& mark, const Tiling& tiling, const Rect& cells,
                          float opacity) {
  const Rect first = Rect::from_corners({0, 0}, tiling.tile.size());
  target_->push_layer({.opacity = opacity});
  for (int row = 0; row < static_cast<int>(cells.height); ++row) {
    for (int column = 0; column < static_cast<int>(cells.width); ++column) {
      const Vec2 corner = tiling.tile.min() + (cells.min() + Vec2(column, row)) * first.size();
      const Affine placement = tiling.to_pixels * Affine::translation(corner);
      // The shape ends where a lone tile does, and two soft edges would thin each other out.
      const bool clips = cells.width * cells.height > 1;
      if (clips) target_->push_layer();
      draw_children(tiling.content, placement * tiling.content_to_tile);
      if (clips) target_->pop_layer_clipped(first, placement);
    }
  }
  target_->begin_mask(detail::MaskMode::alpha);
  put(mark, {Rgba8{255, 255, 255, 255}});
  target_->pop_layer();
}

void Painter::paint_repeated_tile(const Mark& mark, const Tiling& tiling, float opacity) {
  Vec2 pixels = scales_of(tiling.to_pixels) * tiling.tile.size();
  pixels *= std::fmin(std::sqrt(offscreen_->largest_area() / (pixels.x * pixels.y)), 1.0F);
  const auto side = [](float length) {
    return static_cast<int>(std::fmax(std::fmin(std::round(length), float{max_image_side}), 1.0F));
  };
  const Size size{side(pixels.x), side(pixels.y)};
  const Vec2 scale = Vec2(size.width, size.height) / tiling.tile.size();
  const Affine to_tile = Affine::scaling(scale) * tiling.content_to_tile;

  detail::Hash key;
  key.add(tiling.content).add(to_tile).add(Vec2(size.width, size.height));
  const std::uint64_t in_this_frame = key.value();
  if (!tiles_.contains(in_this_frame)) {
    surfaces_.add(1, frame_.node(tiling.content).line);
    offscreen_->spend(size, 1);
    detail::Canvas& canvas = record(size, [&] { draw_children(tiling.content, to_tile); });
    const detail::Bitmap* tile = offscreen_->find(key.add(canvas.key()).value());
    if (tile == nullptr) {
      Image image(size);
      offscreen_->finish(canvas, view_of(image));
      tile = &offscreen_->keep(key.value(), view_of(image), true);
    }
    tiles_[in_this_frame] = tile;
  }
  const Affine to_path = mark.to_pixels.inverse().value_or(Affine{}) * tiling.to_pixels *
                         Affine::translation(tiling.tile.min()) * Affine::scaling(1.0F / scale);
  put(mark, {detail::BitmapPaint{tiles_[in_this_frame]}, opacity, to_path});
}

}  // namespace gnomon::svg
