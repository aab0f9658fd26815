// Overlay items as scene files hold them. A name or a word here may be added but never changed.

#include "saved_item.hpp"

#include "gnomon/overlay/internal/descriptions.hpp"

#include "descriptions.hpp"

namespace gnomon {

void describe(Fields& field, Group& group) { field("fills_parent", group.fills_parent); }

/// One letter for each step, as in SVG, and the points that the steps take in turn.
void describe(Fields& field, Path& path) {
  constexpr std::string_view letters = "MLCZ";
  std::string verbs;
  for (const Path::Verb verb : path.verbs()) verbs += letters[static_cast<std::size_t>(verb)];
  std::vector<Vec2> points(path.points().begin(), path.points().end());
  field("verbs", verbs);
  field("points", points);
  if (!field.loading()) return;

  path.clear();
  std::span<const Vec2> left = points;
  for (const char verb : verbs) {
    const std::size_t count = verb == 'C' ? 3 : verb == 'Z' ? 0 : 1;
    if (letters.find(verb) == std::string_view::npos)
      throw Error("a path's verbs must be M, L, C and Z");
    if (count > left.size()) throw Error("a path has fewer points than its verbs take");
    if (verb == 'M') path.move_to(left[0]);
    if (verb == 'L') path.line_to(left[0]);
    if (verb == 'C') path.cubic_to(left[0], left[1], left[2]);
    if (verb == 'Z') path.close();
    left = left.subspan(count);
  }
}

void describe(Fields& field, Stroke& stroke) {
  field("width", stroke.width);
  field("cap", stroke.cap, {"butt", "round", "square"});
  field("join", stroke.join, {"miter", "round", "bevel"});
  field("miter_limit", stroke.miter_limit);
  field("dashes", stroke.dashes);
  field("dash_offset", stroke.dash_offset);
  field("covers_tight_curves", stroke.covers_tight_curves);
}

void describe(Fields& field, Shape& shape) {
  field("path", shape.path);
  field("fill", shape.fill);
  field("fill_rule", shape.fill_rule, {"non_zero", "even_odd"});
  field("stroke_color", shape.stroke_color);
  field("stroke", shape.stroke);
}

void describe(Fields& field, BakeOptions& options) {
  field("markers", options.markers);
  field("scale", options.scale);
  field("budget_bytes", options.budget_bytes);
}

void describe(Fields& field, LottieSettings& settings) {
  field("softness_scale", settings.softness_scale);
  field("shadow_space", settings.shadow_space, {"composition", "layer"});
  field("apply_shadows_to_layers", settings.apply_shadows_to_layers);
  field("apply_opacity_to_layers", settings.apply_opacity_to_layers);
}

void describe(Fields& field, KeypathOverride& change) {
  using enum LottieProperty;
  field("keypath", change.keypath);
  field("property", change.property,
        {"color", "opacity", "stroke_width", "anchor", "position", "scale", "rotation",
         "shadow_color", "shadow_opacity", "shadow_angle", "shadow_distance", "shadow_softness"});
  if (const LottieProperty is = change.property; field.loading()) {
    change.value = is == color || is == shadow_color               ? KeypathValue(Color())
                   : is == rotation || is == shadow_angle          ? KeypathValue(Angle())
                   : is == anchor || is == position || is == scale ? KeypathValue(Vec2(0))
                                                                   : KeypathValue(0.0F);
  }
  std::visit([&](auto& value) { field("value", value); }, change.value);
}

void describe(Fields& field, TextOverride& change) {
  field("keypath", change.keypath);
  field("text", change.text);
}

void describe(Fields& field, SvgOverride& change) {
  field("selector", change.selector);
  describe_if_any(field, "fill", change.fill);
  describe_if_any(field, "stroke", change.stroke);
}

namespace document {

void describe(Fields& field, SavedMarks& marks) {
  describe(field, field.loading() ? marks.loaded : *marks.shown);
}

void describe(Fields& field, SavedArtwork& artwork) {
  using Kind = detail::ArtworkFile::Kind;
  detail::ArtworkState& state = artwork.state;
  field("type", artwork.kind, {"lottie", "svg", "picture"});
  describe_if_any(field, "file", artwork.file);
  describe_if_any(field, "data", artwork.data);
  if (artwork.kind == Kind::picture) describe_if_any(field, "png", artwork.png);
  if (artwork.kind == Kind::svg) {
    describe_if_any(field, "element", artwork.part);
    describe_if_any(field, "overrides", state.paints);
    describe_if_any(field, "animated", state.has_svg_playback);
  }
  if (artwork.kind == Kind::picture) return;
  if (artwork.kind == Kind::lottie) describe_if_any(field, "animation", artwork.part);
  describe_if_any(field, "baked", artwork.baked);
  if (artwork.kind == Kind::svg && !state.has_svg_playback) return;
  field("marker", state.marker);
  field("frame", state.frame);
  describe_if_any(field, "dwell", state.dwell);
  field("playing", state.playing);
  field("loop", state.play.loop);
  field("ping_pong", state.play.ping_pong);
  describe_if_any(field, "returning", state.returning);
  field("speed", state.play.speed);
  if (artwork.kind == Kind::svg) return;
  field("settings", state.settings);
  describe_if_any(field, "overrides", state.values);
  describe_if_any(field, "texts", state.texts);
  describe_if_any(field, "theme", state.theme);
}

void describe(Fields& field, SavedFollowing& following) {
  describe_if_any(field, "node", following.node);
  field("point", following.point);
  describe_if_any(field, "priority", following.priority);
}

void describe(Fields& field, SavedItem& item) {
  describe_if_any(field, "id", item.id);
  describe(field, item.options);
  describe_if_any(field, "focused", item.focused);
  describe_if_any(field, "follows", item.follows);
  describe_if_any(field, "group", item.group);
  describe_if_any(field, "box", item.box);
  describe_if_any(field, "text", item.text);
  describe_if_any(field, "text_field", item.text_field);
  describe_if_any(field, "shape", item.shape);
  describe_if_any(field, "marks", item.marks);
  describe_if_any(field, "artwork", item.artwork);
  describe_if_any(field, "children", item.children);
}

}  // namespace document
}  // namespace gnomon
