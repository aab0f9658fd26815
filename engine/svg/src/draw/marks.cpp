// Fills, strokes and markers.
#include "draw/painter.hpp"

namespace gnomon::svg {
namespace {

/// Where a marker may go. A direction is zero where there is no segment.
struct Vertex {
  Vec2 point{0};
  Vec2 in{0};
  Vec2 out{0};

  float degrees() const {
    const auto angle = [](Vec2 v) { return glm::degrees(std::atan2(v.y, v.x)); };
    if (in == Vec2(0) || out == Vec2(0)) return angle(in + out);
    return angle(in) + std::remainder(angle(out) - angle(in), 360.0F) / 2;
  }
};

std::vector<Vertex> vertices_of(const Geometry& geometry) {
  std::vector<Vertex> vertices;
  const Vec2* point = geometry.path.points().data();
  std::size_t start = 0;
  std::uint32_t index = 0;
  for (const Path::Verb verb : geometry.path.verbs()) {
    const bool is_inside_arc = std::ranges::binary_search(geometry.inside_arcs, index - 1);
    ++index;
    if (verb == Path::Verb::move) {
      start = vertices.size();
      vertices.push_back({*point++});
      continue;
    }
    const Vec2 from = vertices.back().point;
    detail::Cubic curve{from, from, from,
                        verb == Path::Verb::close ? vertices[start].point : *point};
    if (verb == Path::Verb::cubic) curve = {from, point[0], point[1], point[2]};
    if (verb != Path::Verb::close) point += verb == Path::Verb::cubic ? 3 : 1;
    // A segment without length goes on as the one before it.
    const Vec2 before = vertices.back().in;
    const auto or_before = [&](Vec2 direction) {
      return direction != Vec2(0) ? direction : before;
    };
    if (is_inside_arc) {
      vertices.pop_back();
    } else {
      vertices.back().out = or_before(curve.start_direction());
    }
    vertices.push_back({curve.p3, or_before(curve.end_direction())});
    if (verb == Path::Verb::close) vertices.back().out = vertices[start].out;
  }
  return vertices;
}

/// No less than the path's own.
float length_of_hull(const Path& path) {
  struct Sum {
    float total = 0;
    void begin(Vec2 /*start*/) {}
    void end(bool /*closed*/) {}
    void line(Vec2 from, Vec2 to) { total += detail::length(to - from); }
    void cubic(const detail::Cubic& c) {
      total +=
          detail::length(c.p1 - c.p0) + detail::length(c.p2 - c.p1) + detail::length(c.p3 - c.p2);
    }
  } sum;
  detail::walk(path, sum);
  return sum.total;
}

/// Fill is 0, stroke 1 and markers 2.
std::vector<int> paint_order(std::string_view text) {
  std::vector<int> order;
  for (const std::string_view word : words_of(text.substr(0, 64))) {
    order.push_back(index_in("fill stroke markers", word));
    if (order.back() < 0 || std::ranges::count(order, order.back()) > 1) return {0, 1, 2};
  }
  for (const int kind : {0, 1, 2}) {
    if (std::ranges::count(order, kind) == 0) order.push_back(kind);
  }
  return order;
}

bool is_antialiased(const Frame& frame, NodeId id) {
  return !is_shape(frame.node(id).tag) || frame.choice(id, "shape-rendering"_attr) >= 2;
}

FillRule rule_of(const Value& value) {
  return value.is("evenodd") ? FillRule::even_odd : FillRule::non_zero;
}

}  // namespace

void Painter::put(const Mark& mark, detail::Paint paint) {
  paint.antialias = mark.antialias;
  if (detail::Canvas* canvas = target_->canvas()) {
    if (mark.stroke == nullptr) return canvas->fill(mark.path, paint, mark.to_pixels, mark.rule);
    return canvas->stroke(mark.path, *mark.stroke, paint, mark.to_pixels);
  }
  const Box box = tight_box(mark.path, mark.to_pixels);
  if (!box) return;
  float reach = mark.stroke != nullptr ? mark.stroke->width / 2 * mark.to_pixels.max_scale() : 0;
  // A filter must not cut the tips off miters, but a file's size need not allow for the longest.
  if (offscreen_ != nullptr && mark.stroke != nullptr)
    reach *= std::max(mark.stroke->miter_limit, 1.5F);
  target_->add_ink(box->expanded(reach));
}

/// `style` is the node whose fill and stroke they are.
void Painter::draw_marks(NodeId id, NodeId style, const Path& path, const Affine& ctm) {
  vertices_.add(path.verbs().size(), frame_.node(id).line);
  if (path.empty() || frame_.choice(id, "visibility"_attr) != 0) return;
  const bool is_text = !is_shape(frame_.node(id).tag);
  Mark fill{.path = path, .to_pixels = ctm, .antialias = is_antialiased(frame_, id)};
  if (!is_text)
    fill.rule = rule_of(frame_.get(id, clipping_ ? "clip-rule"_attr : "fill-rule"_attr));
  if (clipping_) return put(fill, {Rgba8{255, 255, 255, 255}});
  for (const int kind : paint_order(frame_.get(id, "paint-order"_attr).text)) {
    if (kind == 0)
      paint(fill, "fill"_attr, {id, ctm, context_}, style,
            frame_.opacity(style, "fill-opacity"_attr));
    if (kind == 1) draw_stroke(id, style, path, ctm);
    if (kind == 2 && !is_text) draw_markers(id, ctm);
  }
}

void Painter::draw_stroke(NodeId id, NodeId style, const Path& path, const Affine& ctm) {
  if (frame_.get(style, "stroke"_attr).is("none")) return;
  Stroke stroke{.width = frame_.length(style, "stroke-width"_attr, Axis::diagonal),
                .cap = static_cast<LineCap>(frame_.choice(style, "stroke-linecap"_attr)),
                .join = static_cast<LineJoin>(frame_.choice(style, "stroke-linejoin"_attr)),
                .miter_limit = frame_.number(style, "stroke-miterlimit"_attr),
                .covers_tight_curves = false};
  if (!(stroke.width > 0)) return;
  const long line = frame_.node(id).line;
  const NodeId element = frame_.node(id).tag == "#text"_tag ? frame_.node(id).parent : id;
  const bool in_pixels = frame_.choice(element, "vector-effect"_attr) == 1;
  const Path placed = in_pixels ? Path().add_path(path, ctm) : Path();
  const Mark mark{.path = in_pixels ? placed : path,
                  .to_pixels = in_pixels ? Affine{} : ctm,
                  .stroke = &stroke,
                  .antialias = is_antialiased(frame_, id)};
  if (!mark.antialias && target_->canvas() != nullptr) {  // Or it could miss every pixel's centre.
    stroke.width = std::max(stroke.width, 1 / mark.to_pixels.max_scale());
  }

  const Value& dashes = frame_.get(style, "stroke-dasharray"_attr);
  if (const std::size_t count = dashes.numbers.size() / 2; count > 0) {
    vertices_.add(count + path.verbs().size(), line);
    const float stated_length = frame_.number(id, "pathLength"_attr);
    if (stated_length > 0) vertices_.add(8 * path.verbs().size(), line);
    const float scale = stated_length > 0 ? measure_of(path).length() / stated_length : 1;
    const float whole = side_of(frame_.viewport_size(id), Axis::diagonal);
    float period = 0;
    for (std::size_t i = 0; i < count; ++i) {
      period += stroke.dashes.emplace_back(std::max(dashes.length(i).of(whole), 0.0F) * scale);
    }
    stroke.dash_offset = frame_.get(style, "stroke-dashoffset"_attr).length().of(whole) * scale;
    // While drawing, the canvas counts them, and dashes that grow from nothing are no fault.
    if (period > 0 && offscreen_ == nullptr) {
      const float total = length_of_hull(path) / period * static_cast<float>(count) / 2;
      dashes_.add(static_cast<std::uint64_t>(std::fmin(total, 1e18F)), line);
    }
  }
  paint(mark, "stroke"_attr, {id, ctm, context_}, style,
        frame_.opacity(style, "stroke-opacity"_attr));
}

void Painter::draw_markers(NodeId id, const Affine& ctm) {
  if (frame_.node(id).tag > "polygon"_tag) return;
  const NodeId start = frame_.linked(id, "marker-start"_attr, "marker"_tag);
  const NodeId middle = frame_.linked(id, "marker-mid"_attr, "marker"_tag);
  const NodeId end = frame_.linked(id, "marker-end"_attr, "marker"_tag);
  if (start == no_node && middle == no_node && end == no_node) return;
  const std::vector<Vertex> vertices = vertices_of(layout_.geometry(id));
  const Context context{id, ctm, context_};
  context_ = &context;
  const auto mark = [&](NodeId marker, const Vertex& vertex, bool is_start) {
    if (marker == no_node || is_open(marker)) return;
    const Value& orient = frame_.get(marker, "orient"_attr);
    float degrees = orient.kind == Value::Kind::keyword ? vertex.degrees() : orient.number();
    if (is_start && orient.is("auto-start-reverse")) degrees += 180;
    draw_marker(marker, id, vertex.point, degrees, ctm);
  };
  mark(start, vertices.front(), true);
  for (std::size_t i = 1; i + 1 < vertices.size(); ++i) mark(middle, vertices[i], false);
  mark(end, vertices.back(), false);
  context_ = context.outer;
}

void Painter::draw_marker(NodeId marker, NodeId shape, Vec2 point, float degrees,
                          const Affine& ctm) {
  const Visit visit(*this, marker);
  const Vec2 size = frame_.point(marker, "markerWidth"_attr, "markerHeight"_attr);
  const Rect area{0, 0, size.x, size.y};
  const std::optional<Rect> box = view_box_of(frame_.find(marker, "viewBox"_attr));
  if (area.empty() || (box && box->empty())) return;
  const Affine fit =
      box ? fit_box(*box, area, frame_.get(marker, "preserveAspectRatio"_attr)) : Affine{};
  const float scale = frame_.get(marker, "markerUnits"_attr).is("strokeWidth")
                          ? frame_.length(shape, "stroke-width"_attr, Axis::diagonal)
                          : 1;
  const Affine placement =
      ctm * Affine::translation(point) * Affine::rotation(gnomon::degrees(degrees)) *
      Affine::scaling(Vec2(scale)) *
      Affine::translation(-fit.apply(frame_.point(marker, "refX"_attr, "refY"_attr)));
  const bool clips = frame_.choice(marker, "overflow"_attr) >= 2;
  if (clips) target_->push_layer();
  draw_children(marker, placement * fit);
  if (clips) target_->pop_layer_clipped(area, placement);
}

}  // namespace gnomon::svg
