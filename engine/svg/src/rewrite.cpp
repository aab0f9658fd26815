#include "rewrite.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "css.hpp"
#include "viewport.hpp"

namespace gnomon::svg {
namespace {

/// The equivalent that Filter Effects Level 1 gives in section 9.12. The element itself becomes
/// the flood, so that it keeps the colour that its id, class or style gives it.
void expand_drop_shadow(Element shadow, int number) {
  const auto name = [number](const char* step) {
    return fmt::format("gnomon-{}-{}", step, number);
  };
  const auto or_two = [&](const char* attribute) {
    return shadow.get(attribute).empty() ? "2" : shadow.get(attribute);
  };
  std::string input = shadow.get("in");
  if (input.empty()) {
    std::optional<Element> previous = shadow.previous_sibling();
    while (previous && !previous->tag().starts_with("fe")) previous = previous->previous_sibling();
    if (previous && previous->get("result").empty()) previous->set("result", name("input"));
    input = previous ? previous->get("result") : "SourceGraphic";
  }
  const Element blur = shadow.insert_before("feGaussianBlur");
  blur.set("in", input);
  blur.set("stdDeviation", or_two("stdDeviation"));
  const Element offset = shadow.insert_before("feOffset");
  offset.set("dx", or_two("dx"));
  offset.set("dy", or_two("dy"));
  offset.set("result", name("offset"));
  const Element tint = shadow.insert_after("feComposite");
  tint.set("in2", name("offset"));
  tint.set("operator", "in");
  tint.set("result", name("shadow"));
  const Element merge = tint.insert_after("feMerge");
  merge.append("feMergeNode").set("in", name("shadow"));
  merge.append("feMergeNode").set("in", input);

  for (const char* attribute : {"x", "y", "width", "height", "result"}) {
    if (!shadow.get(attribute).empty()) merge.set(attribute, shadow.get(attribute));
    shadow.unset(attribute);
  }
  const std::string space = shadow.property("color-interpolation-filters");
  for (const Element step : {blur, offset, tint, merge}) {
    if (!space.empty()) step.set("color-interpolation-filters", space);
  }
  shadow.rename("feFlood");
}

/// The nearest viewport, whose size is what percentages are of.
Rect viewport_of(Element element) {
  for (std::optional<Element> e = element; e; e = e->parent()) {
    if (!e->is("svg") && !e->is("symbol")) continue;
    if (const std::optional<Rect> box = parse_view_box(e->get("viewBox"))) return *box;
    const std::optional<float> width = parse_length(e->get("width"));
    const std::optional<float> height = parse_length(e->get("height"));
    if (width && height) return {0, 0, *width, *height};
  }
  return default_viewport;
}

std::optional<Vec2> parse_origin(std::string_view text, Vec2 box) {
  std::vector<std::string_view> parts = words(text);
  if (parts.size() == 1) parts.emplace_back("center");
  if (parts.size() < 2) return std::nullopt;
  if (parts[0] == "top" || parts[0] == "bottom" || parts[1] == "left" || parts[1] == "right") {
    std::swap(parts[0], parts[1]);
  }
  const auto resolve = [](std::string_view part, float whole) -> std::optional<float> {
    if (part == "left" || part == "top") return 0;
    if (part == "right" || part == "bottom") return whole;
    return part == "center" ? whole / 2 : parse_length(part, whole);
  };
  const std::optional<float> x = resolve(parts[0], box.x);
  const std::optional<float> y = resolve(parts[1], box.y);
  return x && y ? std::optional(Vec2(*x, *y)) : std::nullopt;
}

void apply_transform_origin(Element element, FeatureSet& unsupported) {
  const std::string text = element.property("transform-origin");
  if (text.empty() || !element.parent()) return;
  const char* attribute = "transform";
  if (element.is("pattern")) attribute = "patternTransform";
  if (element.tag().ends_with("Gradient")) attribute = "gradientTransform";
  const std::string transform = element.property(attribute);
  const std::optional<Vec2> origin = parse_origin(text, viewport_of(*element.parent()).size());
  if (transform.empty() || transform == "none" || !origin) return;
  const std::string box = element.property("transform-box");
  if (!box.empty() && box != "view-box") {
    unsupported.insert("transform-box");
  } else if (transform == trimmed(element.get(attribute))) {
    element.set(attribute, fmt::format("translate({} {}) {} translate({} {})", origin->x, origin->y,
                                       transform, -origin->x, -origin->y));
  } else {
    element.set("style", fmt::format("{};transform:translate({}px,{}px) {} translate({}px,{}px)",
                                     element.get("style"), origin->x, origin->y, transform,
                                     -origin->x, -origin->y));
  }
}

void note_unsupported(Element element, FeatureSet& unsupported) {
  const std::string_view tag = element.tag();
  if (tag.starts_with("animate") || tag == "set") unsupported.insert("SMIL animation");
  for (const char* name : {"script", "foreignObject", "textPath", "font"}) {
    if (tag == name) unsupported.insert(fmt::format("<{}>", name));
  }
  if (tag == "style") {
    const std::string css = element.text();
    for (const char* name : {"@keyframes", "@font-face", "transform-origin"}) {
      if (css.find(name) != std::string::npos) {
        unsupported.insert(fmt::format("{} in a style sheet", name));
      }
    }
  }
  if (element.property("vector-effect") == "non-scaling-stroke")
    unsupported.insert("vector-effect");
  if (!element.get("kernelUnitLength").empty()) unsupported.insert("kernelUnitLength");
  if (!element.get("pathLength").empty()) unsupported.insert("pathLength");
  if (const std::string clip = element.property("clip-path");
      clip.find('(') != std::string::npos && !clip.starts_with("url(")) {
    unsupported.insert("a CSS shape as a clip path");
  }
  if ((tag == "text" || tag == "tspan") && words(element.get("x")).size() > 1) {
    unsupported.insert("a position for each letter");
  }
}

}  // namespace

void rewrite_for_librsvg(XmlDocument& document, FeatureSet& unsupported) {
  int shadows = 0;
  for (const Element element : document.elements()) {
    mend_attributes(element);
    note_unsupported(element, unsupported);
    apply_transform_origin(element, unsupported);
    if (element.is("feDropShadow") && element.parent()) expand_drop_shadow(element, ++shadows);
  }
  guard_filters(document);
  mend_paint_servers(document);
  replace_compound_clips(document, viewport_of(document.root()));
  size_used_viewports(document);
  guard_filter_images(document, unsupported);
}

}  // namespace gnomon::svg
