// The functions of expressions that deal with layers' spaces and with paths.
#include "expressions/scope.hpp"
#include "geometry/text_layout.hpp"
#include "geometry/transform.hpp"

namespace gnomon::lottie {
namespace {

/// What it lacks is `fallback`.
Vec3 to_point(script::Interpreter& vm, Value value, float fallback = 0) {
  value = vm.unwrap(value);
  const std::span<const Value> items =
      value.is_array() ? std::span<const Value>(value.object->items) : std::span(&value, 1);
  Vec3 point(fallback);
  for (int i = 0; i < 3 && std::cmp_less(i, items.size()); ++i) {
    const double number = vm.to_number(items[i]);
    if (!std::isnan(number)) point[i] = static_cast<float>(std::clamp(number, -1e30, 1e30));
  }
  return point;
}

Value from_point(script::Interpreter& vm, Vec2 point) { return vm.make_array({point.x, point.y}); }

/// Parent from layer: at present, or by its keyframes at `time`.
Mat4 own_matrix(const Call& call, const PropertyNode& layer, std::optional<double> time) {
  Scope& scope = Scope::of(call);
  const auto read = [&](Id name, float fallback = 0) {
    const PropertyNode* const node = layer.children.front()->attribute(name);
    if (node == nullptr) return Vec3(fallback);
    return to_point(call.vm, time ? scope.keyframed(*node, *time) : scope.current(*node), fallback);
  };
  call.vm.spend(50);
  return spatial_matrix(
      {.anchor = read("anchorPoint"_id),
       .position = read("position"_id),
       .scale = read("scale"_id, 100) / 100.0F,
       .rotation = {read("xRotation"_id).x, read("yRotation"_id).x, read("rotation"_id).x},
       .orientation = read("orientation"_id),
       .skew = read("skew"_id).x,
       .skew_axis = read("skewAxis"_id).x});
}

/// There is no camera, so the world is the composition. As in lottie-web, a time applies to the
/// layer but not to its parents.
Value convert_space(const Call& call, bool outwards, bool is_vector) {
  Scope& scope = Scope::of(call);
  const Vec3 point = to_point(call.vm, call.raw(0));
  const PropertyNode& layer = scope.layer_for(call);
  Mat4 m = own_matrix(
      call, layer, call.has(1) ? std::optional(call.number(1) * scope.frame_rate()) : std::nullopt);
  for (const PropertyNode* up = layer.facts->parent; up != nullptr; up = up->facts->parent) {
    m = own_matrix(call, *up, std::nullopt) * m;
  }
  if (is_vector) m[3] = {0, 0, 0, 1};
  Vec3 result = m * Vec4(point, 1);
  if (!outwards) {
    const auto inverse = Affine{m[0].x, m[0].y, m[1].x, m[1].y, m[3].x, m[3].y}.inverse();
    result = {inverse ? inverse->apply(Vec2(point)) : Vec2(0), 0};
  }
  return call.vm.make_array({result.x, result.y, result.z});
}

/// The box around a text's letters, before its animators. As in lottie-web, a shape layer gives 100
/// by 100.
Value source_rect(const Call& call) {
  Scope& scope = Scope::of(call);
  const PropertyNode& layer = scope.layer_for(call);
  Rect box = Rect::from_corners({0, 0}, layer.facts->size);
  const PropertyNode* const group = layer.attribute("text"_id);
  if (const PropertyNode* source = group != nullptr ? group->attribute("sourceText"_id) : nullptr) {
    const auto& documents = std::get<Animated<TextDocument>>(source->keyframed);
    const TextDocument& document = documents.in_theme(scope.theme()).held_at(scope.now(layer));
    const std::string_view words = call.vm.to_string(scope.current(*source));
    call.vm.spend(words == document.source ? 0 : 2000 + 200 * words.size());
    const LaidOutText run =
        words == document.source
            ? document.text
            : lay_out_text(words, document, TextUnit::character, MissingGlyphs::from_system);
    box = {};
    for (const Letter& letter : run.letters) {
      call.vm.spend(10 + letter.glyph->path.points().size());
      const Affine placement =
          Affine::translation(letter.position) * Affine::scaling(Vec2(document.size / glyph_em));
      box = united(box, placement.apply(letter.glyph->path.bounds()));
    }
  }
  script::Object* const rect = call.vm.make_object();
  rect->fields = {{"left"_id, "left", box.x},
                  {"top"_id, "top", box.y},
                  {"width"_id, "width", box.width},
                  {"height"_id, "height", box.height}};
  return rect;
}

/// The path that a function is called on, at the time in its argument `i` if that is given.
const PathValue& own_path(const Call& call, std::size_t i) {
  Scope& scope = Scope::of(call);
  const PathValue* path = Scope::path_in(call.self);
  if (path == nullptr) {
    const PropertyNode& property = scope.property_for(call);
    path =
        Scope::path_in(call.has(i) ? scope.keyframed(property, call.number(i) * scope.frame_rate())
                                   : scope.current(property));
  }
  if (path == nullptr) call.vm.fail("this is not a path");
  return *path;
}

/// Tangents are offsets from their points.
Value list_points(const Call& call, Vec2 Vertex::*part) {
  const PathValue& path = own_path(call, 0);
  script::Object* const list = call.vm.make_array(path.vertices.size());
  std::ranges::transform(path.vertices, list->items.begin(), [&](const Vertex& vertex) {
    return from_point(call.vm, part == &Vertex::point ? vertex.point : vertex.*part - vertex.point);
  });
  return list;
}

detail::PathMeasure::Place place_on(const Call& call) {
  const auto fraction = static_cast<float>(std::fmin(std::fmax(call.number(0, 0.5), 0), 1));
  const PathValue& path = own_path(call, 1);
  const detail::PathMeasure& measure = Scope::of(call).measure(path);
  if (measure.contours().empty())
    return {path.vertices.empty() ? Vec2(0) : path.vertices[0].point, {0, 0}};
  return measure.at(measure.contours()[0], measure.contours()[0].length * fraction);
}

/// `(points, in tangents, out tangents, closed)`. As in lottie-web, it is open by default.
Value create_path(const Call& call) {
  const Value lists[] = {call[0], call[1], call[2]};
  if (!lists[0].is_array()) call.vm.fail("a path needs an array of points");
  const std::span<Vertex> vertices = call.vm.make_span<Vertex>(lists[0].object->items.size());
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const auto at = [&](Value list) {
      const bool has_one = list.is_array() && i < list.object->items.size();
      return has_one ? Vec2(to_point(call.vm, list.object->items[i])) : Vec2(0);
    };
    const Vec2 point = at(lists[0]);
    vertices[i] = {point, point + at(lists[1]), point + at(lists[2])};
  }
  return Scope::of(call).wrap(vertices, call[3].truthy());
}

Value to_composition(const Call& call) { return convert_space(call, true, false); }
Value from_composition(const Call& call) { return convert_space(call, false, false); }
Value vector_to_composition(const Call& call) { return convert_space(call, true, true); }
Value vector_from_composition(const Call& call) { return convert_space(call, false, true); }

constexpr Builtin expression_geometry[] = {
    {"toComp"_id, to_composition},
    {"toWorld"_id, to_composition},
    {"fromComp"_id, from_composition},
    {"fromWorld"_id, from_composition},
    {"fromCompToSurface"_id, from_composition},
    {"toCompVec"_id, vector_to_composition},
    {"toWorldVec"_id, vector_to_composition},
    {"fromCompVec"_id, vector_from_composition},
    {"fromWorldVec"_id, vector_from_composition},
    {"sourceRectAtTime"_id, source_rect},
    {"createPath"_id, create_path},
    {"points"_id, [](const Call& c) { return list_points(c, &Vertex::point); }},
    {"inTangents"_id, [](const Call& c) { return list_points(c, &Vertex::in); }},
    {"outTangents"_id, [](const Call& c) { return list_points(c, &Vertex::out); }},
    {"isClosed"_id, [](const Call& c) { return Value::boolean(own_path(c, 0).closed); }},
    {"pointOnPath"_id, [](const Call& c) { return from_point(c.vm, place_on(c).point); }},
    {"tangentOnPath"_id, [](const Call& c) { return from_point(c.vm, place_on(c).direction); }},
    {"normalOnPath"_id,
     [](const Call& c) { return from_point(c.vm, -detail::left_of(place_on(c).direction)); }},
};

}  // namespace

Value geometry_function(Id name) { return script::find_builtin(expression_geometry, name); }

}  // namespace gnomon::lottie
