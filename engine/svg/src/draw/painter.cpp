#include "draw/painter.hpp"

#include "draw/regions.hpp"

namespace gnomon::svg {
namespace {

/// Loading counts one frame, and each tile of a pattern once. A picture may take this much more.
constexpr std::uint64_t drawing_allowance = 8;

}  // namespace

Painter::Painter(const Frame& frame, Layout& layout, const SvgLimits& limits, Offscreen* offscreen,
                 std::uint64_t revision)
    : frame_(frame),
      layout_(layout),
      limits_(limits),
      offscreen_(offscreen),
      revision_(revision),
      nodes_(limits.nodes, "elements, with references expanded", "nodes",
             offscreen != nullptr ? drawing_allowance : 1),
      vertices_(limits.vertices, "vertices, with references expanded", "vertices",
                offscreen != nullptr ? 2 : 1),
      dashes_(limits.dashes, "dashes", "dashes", offscreen != nullptr ? drawing_allowance : 1),
      surfaces_(limits.surfaces, "filter steps, masks and pattern tiles", "surfaces",
                offscreen != nullptr ? drawing_allowance : 1) {}

void Painter::draw(NodeId subject, const Affine& from_root, Target& target) {
  target_ = &target;
  for (NodeId id = subject; id != no_node; id = frame_.node(id).parent)
    way_to_subject_.push_back(id);
  draw_node(root_node, from_root);
}

detail::Canvas& Painter::record(Size size, const std::function<void()>& draw) {
  detail::Canvas& canvas = offscreen_->canvas(++canvas_depth_, size);
  Target inner(canvas, size);
  Target* const outer = std::exchange(target_, &inner);
  draw();
  target_ = outer;
  --canvas_depth_;
  return canvas;
}

Rect Painter::measure(const std::function<void()>& draw) {
  Target inner;
  Target* const outer = std::exchange(target_, &inner);
  draw();
  target_ = outer;
  return inner.ink();
}

void Painter::draw_node(NodeId id, const Affine& parent_ctm) {
  // A sprite sheet hides its root.
  const bool leads_to_subject =
      way_to_subject_.size() > 1 && std::ranges::count(way_to_subject_, id) > 0;
  if ((!leads_to_subject && !frame_.is_displayed(id)) || is_open(id)) return;
  const Visit visit(*this, id);
  const Affine ctm = parent_ctm * layout_.transform(id);
  const bool measures = target_->canvas() == nullptr;
  if (!measures && !ctm.inverse()) return;

  detail::LayerStyle style;
  NodeId mask = no_node;
  bool filters = false;
  if (!clipping_) {
    style.opacity = frame_.opacity(id, "opacity"_attr);
    style.blend = static_cast<BlendMode>(frame_.choice(id, "mix-blend-mode"_attr));
    mask = frame_.linked(id, "mask"_attr, "mask"_tag);
    if (mask != no_node && is_open(mask)) mask = no_node;
    filters = !frame_.get(id, "filter"_attr).text.empty();
  }
  if (style.opacity == 0 && !measures) return;
  const bool clips = has_clip(id);
  const bool is_layer = style.opacity < 1 || style.blend != BlendMode::normal ||
                        frame_.get(id, "isolation"_attr).is("isolate");

  if (is_layer) target_->push_layer(style);
  if (mask != no_node) target_->push_layer();
  if (clips) target_->push_layer();
  if (filters) {
    draw_filtered(id, ctm);
  } else {
    draw_content(id, ctm);
  }
  if (clips) pop_with_clip(id, id, ctm);
  if (mask != no_node) pop_with_mask(mask, id, ctm);
  if (is_layer) target_->pop_layer();
}

void Painter::draw_content(NodeId id, const Affine& ctm) {
  const Node& node = frame_.node(id);
  const auto hides_overflow = [&] { return frame_.choice(id, "overflow"_attr) >= 2; };
  if (is_shape(node.tag)) {
    draw_marks(id, id, layout_.geometry(id).path, ctm);
  } else if (node.tag == "#text"_tag) {
    NodeId text = node.parent;
    while (frame_.node(text).tag < "text"_tag) text = frame_.node(text).parent;
    if (frame_.node(text).tag != "text"_tag) return;
    const std::vector<Geometry::Part>& parts = layout_.geometry(text).parts;
    for (auto part = std::ranges::lower_bound(parts, id, {}, &Geometry::Part::owner);
         part != parts.end() && part->owner == id; ++part) {
      draw_marks(id, part->style, part->path, ctm);
    }
  } else if (node.tag == "image"_tag) {
    if (frame_.choice(id, "visibility"_attr) != 0) return;
    draw_image(id, layout_.image_area(id), ctm, hides_overflow());
  } else if (node.tag == "svg"_tag || node.tag == "symbol"_tag) {
    const Frame::Viewport viewport = frame_.viewport(id);
    if (viewport.area.empty()) return;
    const bool clips = node.parent != no_node && hides_overflow();
    if (clips) target_->push_layer();
    draw_children(id, ctm * viewport.transform);
    if (clips) target_->pop_layer_clipped(viewport.area, ctm);
  } else if (node.tag == "use"_tag) {
    const Context context{id, ctm, context_};
    context_ = &context;
    draw_children(id, ctm);
    context_ = context.outer;
  } else {
    draw_children(id, ctm);
  }
}

void Painter::draw_children(NodeId id, const Affine& ctm) {
  const auto step = std::find(way_to_subject_.begin() + 1, way_to_subject_.end(), id);
  if (step != way_to_subject_.end()) return draw_node(step[-1], ctm);
  const Node& node = frame_.node(id);
  nodes_.add(node.children.size() / 16, node.line);
  for (const NodeId child : node.children) {
    const Tag tag = frame_.node(child).tag;
    const bool is_drawn = clipping_
                              ? tag <= "ellipse"_tag || tag == "use"_tag
                              : is_graphic(tag) || (tag == "symbol"_tag && node.tag == "use"_tag);
    if (is_drawn) draw_node(child, ctm);
  }
}

void Painter::draw_image(NodeId id, const Rect& area, const Affine& ctm, bool clips) {
  const Vec2 size = layout_.natural_size(id);
  const Rect natural{0, 0, size.x, size.y};
  if (natural.empty() || area.empty()) return;
  const Affine fit = fit_box(natural, area, frame_.get(id, "preserveAspectRatio"_attr));
  const Rect shown = clips ? intersection(fit.apply(natural), area) : fit.apply(natural);
  const std::string& link = frame_.get(id, "href"_attr).links[0];
  const auto bitmap = frame_.tree().images.find(link);
  if (bitmap == frame_.tree().images.end()) {
    const Context* const outer = std::exchange(context_, nullptr);
    target_->push_layer();
    draw_node(frame_.tree().find(link), ctm * fit);
    target_->pop_layer_clipped(shown, ctm);
    context_ = outer;
  } else if (detail::Canvas* canvas = target_->canvas()) {
    const bool smooth = frame_.choice(id, "image-rendering"_attr) >= 4;
    canvas->fill(Path().add_rect(shown), {detail::BitmapPaint{&bitmap->second, smooth}, 1, fit},
                 ctm);
  } else {
    target_->add_ink(ctm.apply(shown));
  }
}

bool Painter::has_clip(NodeId id) const {
  const Value* const value = frame_.find(id, "clip-path"_attr);
  if (value == nullptr) return false;
  const NodeId clip = frame_.linked(id, "clip-path"_attr, "clipPath"_tag);
  return value->kind == Value::Kind::shape || (clip != no_node && !is_open(clip));
}

/// Ends the layer, cut to the `clip-path` of `id`. Box units are those of `boxed`.
void Painter::pop_with_clip(NodeId id, NodeId boxed, const Affine& ctm) {
  target_->begin_mask(detail::MaskMode::alpha);
  const NodeId clip = frame_.linked(id, "clip-path"_attr, "clipPath"_tag);
  if (clip == no_node) {
    const Value& shape = frame_.get(id, "clip-path"_attr);
    const Path path = basic_shape(shape, layout_.reference_box(boxed, shape.choice));
    vertices_.add(path.verbs().size(), frame_.node(id).line);
    put({path, ctm, nullptr, shape.links.empty() ? FillRule::non_zero : FillRule::even_odd},
        {Rgba8{255, 255, 255, 255}});
    return target_->pop_layer();
  }
  const Visit visit(*this, clip);
  Affine content = ctm * layout_.transform(clip);
  if (frame_.choice(clip, "clipPathUnits"_attr) == 1) {
    content = content * from_unit_square(layout_.box(boxed));
  }
  const bool is_clipped = has_clip(clip);
  if (is_clipped) target_->push_layer();
  const bool was_clipping = std::exchange(clipping_, true);
  draw_children(clip, content);
  clipping_ = was_clipping;
  if (is_clipped) pop_with_clip(clip, boxed, ctm);
  target_->pop_layer();
}

void Painter::pop_with_mask(NodeId mask, NodeId boxed, const Affine& ctm) {
  const Visit visit(*this, mask);
  surfaces_.add(1, frame_.node(boxed).line);
  const int mode = frame_.choice(boxed, "mask-mode"_attr);
  const bool by_alpha = (mode == 2 ? frame_.choice(mask, "mask-type"_attr) : mode) == 1;
  target_->begin_mask(by_alpha ? detail::MaskMode::alpha : detail::MaskMode::luminance);
  const Templated element(frame_, mask);
  const bool of_box = element.in_box_units("maskContentUnits"_attr);
  target_->push_layer();
  draw_children(mask, of_box ? ctm * from_unit_square(layout_.box(boxed)) : ctm);
  target_->pop_layer_clipped(element.region("maskUnits"_attr, usual_region, layout_, boxed), ctm);
  target_->pop_layer();
}

}  // namespace gnomon::svg
