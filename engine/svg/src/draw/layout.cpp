#include "draw/geometry.hpp"
#include "draw/text_layout.hpp"

namespace gnomon::svg {
namespace {

Tally vertex_tally(const SvgLimits& limits) {
  return {limits.vertices, "vertices, with references expanded", "vertices"};
}

}  // namespace

Layout::Layout(const Frame& frame, Geometries known, const SvgLimits& limits)
    : frame_(frame),
      limits_(limits),
      vertices_(vertex_tally(limits)),
      geometries_(std::move(known)) {
  geometries_.resize(frame.tree().nodes.size());
  for (NodeId id = 0; id < geometries_.size(); ++id) {
    if (frame.node(id).reshapes) reshaped_.push_back(id);
  }
}

void Layout::reset() {
  for (const NodeId id : reshaped_) geometries_[id] = nullptr;
  boxes_.clear();
  vertices_ = vertex_tally(limits_);
}

const Geometry& Layout::geometry(NodeId id) {
  std::shared_ptr<const Geometry>& kept = geometries_[id];
  if (kept) return *kept;
  const Node& node = frame_.node(id);
  if (node.tag == "text"_tag) {
    kept = std::make_shared<Geometry>(lay_out_text(frame_, *this, id, vertices_));
    return *kept;
  }
  // The copies that <use> makes of a path share its outline.
  const Value* const data =
      node.tag == "path"_tag && !node.reshapes ? node.find("d"_attr) : nullptr;
  const bool is_shared = data != nullptr && data->kind == Value::Kind::path;
  if (is_shared) kept = by_path_data_[data];
  if (!kept) {
    kept = std::make_shared<Geometry>(outline_of(frame_, id));
    vertices_.add(kept->path.verbs().size(), node.line);
    if (is_shared) by_path_data_[data] = kept;
  }
  return *kept;
}

Rect Layout::reference_box(NodeId id, int choice) {
  const NodeId viewport = frame_.node(id).viewport;
  if (viewport == no_node) return frame_.viewport(id).area;
  if (choice == 0) return Rect::from_corners({0, 0}, frame_.viewport_size(id));
  const bool has_stroke = choice >= 3 && !frame_.get(id, "stroke"_attr).is("none");
  return box(id).value_or(Rect{}).expanded(
      has_stroke ? frame_.length(id, "stroke-width"_attr, Axis::diagonal) / 2 : 0);
}

Affine Layout::offset_transform(NodeId id) {
  const Path path = trace_path(frame_.get(id, "offset-path"_attr));
  if (path.empty()) return {};
  vertices_.add(16 * path.verbs().size(), frame_.node(id).line);
  Track track{measure_of(path)};
  for (const std::string_view word : words_of(frame_.get(id, "offset-rotate"_attr).text)) {
    track.follows = track.follows || is_one_of(word, "auto reverse");
    track.degrees += word == "reverse" ? 180 : parse_quantity(word).value_or(Quantity{}).amount;
  }
  const float length = track.measure.length();
  float distance = frame_.get(id, "offset-distance"_attr).length().of(length);
  if (path.verbs().back() == Path::Verb::close) distance -= std::floor(distance / length) * length;
  return matrix_of(track.at(distance), {});
}

Affine Layout::transform(NodeId id) {
  const Node& node = frame_.node(id);
  if (node.tag < "text"_tag || node.tag == "symbol"_tag) return {};
  constexpr std::array steps{"css:translate"_attr, "css:rotate"_attr, "css:scale"_attr,
                             "offset-path"_attr, "transform"_attr};
  Affine result = matrix_of(frame_.get(id, "motion"_attr), {});
  if (std::ranges::any_of(steps, [&](Attr attr) { return frame_.find(id, attr) != nullptr; })) {
    const Rect box = reference_box(id, frame_.choice(id, "transform-box"_attr));
    Vec2 origin = node.parent == no_node ? box.center() : box.min();
    if (const Value* stated = frame_.find(id, "transform-origin"_attr)) {
      origin = box.min() + Vec2(stated->length(0).of(box.width), stated->length(1).of(box.height));
    }
    result = result * Affine::translation(origin);
    for (const Attr attr : steps) {
      const Value* const step = frame_.find(id, attr);
      if (step == nullptr) continue;
      if (step->kind == Value::Kind::transform) result = result * matrix_of(*step, box.size());
      if (step->kind == Value::Kind::path) {
        result = result * Affine::translation(-origin) * offset_transform(id);
      }
    }
    result = result * Affine::translation(-origin);
  }
  return node.tag == "use"_tag ? result * Affine::translation(frame_.point(id, "x"_attr, "y"_attr))
                               : result;
}

Affine Layout::content_transform(NodeId id) const {
  const Tag tag = frame_.node(id).tag;
  return tag == "svg"_tag || tag == "symbol"_tag ? frame_.viewport(id).transform : Affine{};
}

Box Layout::box(NodeId id) {
  if (is_shape(frame_.node(id).tag)) return geometry(id).box;
  if (const auto found = boxes_.find(id); found != boxes_.end()) return found->second;
  const Box result = find_box(id);
  return boxes_[id] = result;
}

Box Layout::find_box(NodeId id) {
  const Node& node = frame_.node(id);
  if (node.tag == "text"_tag) return geometry(id).box;
  if (is_text_content(node.tag)) return box(node.parent);
  if (node.tag == "image"_tag) return image_area(id);
  const Affine content = content_transform(id);
  Box all;
  for (const NodeId child : node.children) {
    const Tag tag = frame_.node(child).tag;
    const bool is_drawn = tag >= "text"_tag && (is_graphic(tag) || node.tag == "use"_tag);
    if (!is_drawn || !frame_.is_displayed(child)) continue;
    if (const Box own = box(child))
      all = united_boxes(all, (content * transform(child)).apply(*own));
  }
  return all;
}

Vec2 Layout::natural_size(NodeId id) const {
  const Value& link = frame_.get(id, "href"_attr);
  if (link.links.empty()) return {0, 0};
  const Tree& tree = frame_.tree();
  if (const auto image = tree.images.find(link.links[0]); image != tree.images.end()) {
    return {image->second.size().width, image->second.size().height};
  }
  const NodeId root = tree.find(link.links[0]);
  const bool is_file = root != no_node && frame_.node(root).parent == no_node;
  return is_file ? frame_.viewport(root).area.size() : Vec2(0);
}

Rect Layout::image_area(NodeId id) const {
  const Vec2 natural = natural_size(id);
  const Vec2 corner = frame_.point(id, "x"_attr, "y"_attr);
  Vec2 size = frame_.point(id, "width"_attr, "height"_attr);
  const bool has_width = !frame_.get(id, "width"_attr).is("auto");
  const bool has_height = !frame_.get(id, "height"_attr).is("auto");
  if (natural.x > 0 && natural.y > 0) {
    if (!has_width) size.x = has_height ? size.y * natural.x / natural.y : natural.x;
    if (!has_height) size.y = size.x * natural.y / natural.x;
  }
  return {corner.x, corner.y, size.x, size.y};
}

}  // namespace gnomon::svg
