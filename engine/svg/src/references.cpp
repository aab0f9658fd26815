// What is drawn by reference, where librsvg differs from browsers: viewports behind a <use>, clip
// paths that are more than one shape, and the templates and viewBoxes of paints.
#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "css.hpp"
#include "rewrite.hpp"
#include "viewport.hpp"

namespace gnomon::svg {
namespace {

void add_style(Element element, std::string_view css) {
  element.set("style", fmt::format("{};{}", element.get("style"), css));
}

std::string first_given(const std::string& value, const std::string& fallback) {
  return value.empty() || value == "auto" ? fallback : value;
}

/// An <svg> that does nothing but say what 100% is.
void make_measure(Element svg, const std::string& width, const std::string& height) {
  svg.set("width", first_given(width, "100%"));
  svg.set("height", first_given(height, "100%"));
  svg.set("style", "overflow:visible");
}

/// Makes a <symbol> or an <svg> an <svg> that fills its parent, which takes over its size.
void fill_parent(Element viewport) {
  const Element outer = viewport.insert_before("svg");
  make_measure(outer, viewport.get("width"), viewport.get("height"));
  if (viewport.is("symbol")) {
    outer.insert_before("defs").adopt(outer);
    add_style(viewport, "display:inline");
  }
  outer.adopt(viewport);
  viewport.rename("svg");
  viewport.set("width", "100%");
  viewport.set("height", "100%");
}

bool is_shape(Element element) {
  return std::ranges::count(words("path rect circle ellipse line polyline polygon"),
                            element.tag()) > 0;
}

/// Remembers them, since many shapes may inherit from one element with a long style.
using ClipRules = std::map<const void*, std::string>;

std::string inherited_clip_rule(Element element, ClipRules& known) {
  const auto [entry, is_new] = known.try_emplace(element.key());
  std::string& rule = entry->second;
  if (is_new && (rule = element.property("clip-rule")) != "evenodd" && rule != "nonzero") {
    rule = element.parent() ? inherited_clip_rule(*element.parent(), known) : "nonzero";
  }
  return rule;
}

/// librsvg joins a clip path's shapes into one path, where they can cancel, and does not clip them.
/// It also gives up the whole picture if the clip path's transform is flat.
bool needs_mask(Element clip) {
  const std::vector<Element> shapes = clip.children();
  const auto is_clipped = [](Element e) { return !id_in_url(e.property("clip-path")).empty(); };
  return std::ranges::all_of(shapes, is_shape) &&
         (shapes.size() > 1 || !clip.get("transform").empty() || is_clipped(clip) ||
          std::ranges::any_of(shapes, is_clipped));
}

/// A mask of the clip path's shapes in white. `reach` is as far as anything may be from the origin.
void add_mask_for(Element clip, const std::string& id, float reach, ClipRules& rules) {
  const Element mask = clip.insert_after("mask");
  mask.set("id", id);
  mask.set("maskUnits", "userSpaceOnUse");
  for (const char* name : {"x", "y"}) mask.set(name, fmt::format("{}", -reach));
  for (const char* name : {"width", "height"}) mask.set(name, fmt::format("{}", 2 * reach));
  mask.set("maskContentUnits", first_given(clip.get("clipPathUnits"), "userSpaceOnUse"));
  const Element group = mask.append("g");
  for (const char* name : {"transform", "clip-path"}) {
    if (!clip.property(name).empty()) group.set(name, clip.property(name));
  }
  for (const Element shape : clip.children()) {
    add_style(group.append_copy(shape),
              "fill:#fff!important;fill-opacity:1!important;opacity:1!important;"
              "stroke:none!important;marker:none!important;filter:none!important;"
              "mask:none;fill-rule:" +
                  inherited_clip_rule(shape, rules) + "!important");
  }
}

}  // namespace

void size_used_viewports(XmlDocument& document) {
  const ElementIndex index(document);
  std::set<const void*> filling;
  int count = 0;
  for (const Element use : document.elements()) {
    const std::optional<Element> target = use.is("use") ? index.linked_by(use) : std::nullopt;
    if (!target || !target->parent() || !(target->is("symbol") || target->is("svg"))) continue;
    if (filling.insert(target->key()).second) fill_parent(*target);
    const Element own_size = *target->parent();
    const Element measure = document.root().append("defs").append("svg");
    make_measure(measure, first_given(use.get("width"), own_size.get("width")),
                 first_given(use.get("height"), own_size.get("height")));
    measure.set("id", fmt::format("gnomon-viewport-{}", ++count));
    measure.append("use").set("href", use.get("href"));
    use.set("href", '#' + measure.get("id"));
  }
}

void replace_compound_clips(XmlDocument& document, const Rect& view_box) {
  const std::vector<Element> elements = document.elements();
  for (const Element sheet : elements) {
    // The rewriting does not follow selectors, so it could not honour these.
    if (!sheet.is("style")) continue;
    const std::string css = sheet.text();
    for (const Declaration& declaration : declarations(css)) {
      if (declaration.name == "clip-rule" || declaration.name == "mask") return;
    }
  }
  // Room for groups that scale down, within the 23 bits of cairo's pixel coordinates.
  const float reach =
      256 * std::max(std::abs(view_box.x) + view_box.width, std::abs(view_box.y) + view_box.height);
  ClipRules rules;
  std::map<std::string, std::string> masks;  // By the clip path's id.
  for (const Element clip : elements) {
    if (!clip.is("clipPath") || clip.get("id").empty() || !needs_mask(clip)) continue;
    const auto [mask, is_new] =
        masks.emplace(clip.get("id"), fmt::format("gnomon-clip-{}", masks.size()));
    if (is_new) add_mask_for(clip, mask->second, reach, rules);
  }
  if (masks.empty()) return;
  for (const Element element : document.elements()) {
    const auto mask = masks.find(id_in_url(element.property("clip-path")));
    const bool in_clip =
        element.is("clipPath") || (element.parent() && element.parent()->is("clipPath"));
    if (mask == masks.end() || in_clip || !id_in_url(element.property("mask")).empty()) continue;
    add_style(element, fmt::format("clip-path:none;mask:url(#{})", mask->second));
  }
}

void mend_paint_servers(XmlDocument& document) {
  const ElementIndex index(document);
  const auto is_gradient = [](Element element) { return element.tag().ends_with("Gradient"); };
  for (const Element paint : document.elements()) {
    if (!paint.is("pattern") && !is_gradient(paint)) continue;
    const std::optional<Element> base = index.linked_by(paint);
    if (!base || *base == paint ||
        !(paint.is("pattern") ? base->is("pattern") : is_gradient(*base))) {
      paint.unset("href");
    }

    // librsvg scales the margin by which it centres a viewBox in the tile.
    const std::optional<Rect> box = parse_view_box(paint.get("viewBox"));
    const Vec2 tile{parse_length(paint.get("width")).value_or(0),
                    parse_length(paint.get("height")).value_or(0)};
    const std::vector<Element> content = paint.children();
    if (paint.get("patternUnits") != "userSpaceOnUse" || !box || box->empty() || content.empty() ||
        tile.x <= 0 || tile.y <= 0) {
      continue;
    }
    const Rect shown = visible_part(*box, tile, paint.get("preserveAspectRatio"));
    const Element group = paint.append("g");
    group.set("transform", fmt::format("scale({} {}) translate({} {})", tile.x / shown.width,
                                       tile.y / shown.height, -shown.x, -shown.y));
    for (const Element part : content) group.adopt(part);
    paint.unset("viewBox");
    paint.unset("patternContentUnits");
  }
}

}  // namespace gnomon::svg
