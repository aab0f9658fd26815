// Scene files hold these names and words and outlive releases, so one may be added but never
// changed.

#include "gnomon/overlay/internal/descriptions.hpp"

#include "gnomon/core/fields.hpp"

namespace gnomon {
namespace {

void describe_font(Fields& field, Font& font, const FieldOptions& size = {}) {
  field("font_family", font.family);
  field("font_size", font.size, size);
  field("font_weight", font.weight);
  field("italic", font.italic);
}

}  // namespace

void describe(Fields& field, DropShadow& shadow) {
  field("color", shadow.color);
  field("opacity", shadow.opacity, {.min = 0, .max = 1});
  field("angle", shadow.angle);
  field("distance", shadow.distance);
  field("softness", shadow.softness, {.min = 0});
  field("softness_scale", shadow.softness_scale, {.min = 0});
}

void describe(Fields& field, Box& box) {
  field("fill", box.fill);
  field("corner_radius", box.corner_radius, {.min = 0});
  field("border_color", box.border_color);
  field("border_width", box.border_width, {.min = 0});
}

void describe(Fields& field, Text& text) {
  field("text", text.text);
  field("color", text.color);
  describe_font(field, text.font);
  field("wrap_width", text.layout.wrap_width);
  field("align", text.layout.align, {"left", "center", "right"});
  field("line_spacing", text.layout.line_spacing);
  field("letter_spacing", text.layout.letter_spacing);
}

void describe(Fields& field, TextField& text_field) {
  field("text", text_field.text);
  field("placeholder", text_field.placeholder);
  field("color", text_field.color);
  describe_font(field, text_field.font, {.min = 0, .max = 1e6, .above_min = true});
  field("max_length", text_field.max_length, {.min = 1, .max = 4096});
  field("box", text_field.box);
  field("padding", text_field.padding, {.min = 0});
}

void describe(Fields& field, ItemLayout& layout) {
  field("flow", layout.flow, {"stack", "row", "column"});
  field("padding", layout.padding, {.min = 0});
  field("gap", layout.gap, {.min = 0});
  field("stretches", layout.stretches);
}

void describe(Fields& field, ItemOptions& options) {
  field("name", options.name);
  field("anchor", options.anchor,
        {"top_left", "top", "top_right", "left", "center", "right", "bottom_left", "bottom",
         "bottom_right"});
  field("position", options.position);
  detail::describe_if_any(field, "pivot", options.pivot);
  field("size", options.size, {.min = 0});
  field("scale", options.scale);
  field("stretch", options.stretch);
  field("rotation", options.rotation);
  field("opacity", options.opacity, {.min = 0, .max = 1});
  field("tint", options.tint);
  detail::describe_if_any(field, "shadow", options.shadow);
  field("blend", options.blend,
        {"normal", "multiply", "screen", "overlay", "darken", "lighten", "color_dodge",
         "color_burn", "hard_light", "soft_light", "difference", "exclusion", "hue", "saturation",
         "color", "luminosity", "add", "hard_mix"});
  field("clips_children", options.clips_children);
  field("keep_on_screen", options.keep_on_screen);
  field("order", options.order);
  field("visible", options.visible);
  field("layout", options.layout);
  field("focusable", options.focusable);
  field("focus_ring", options.focus_ring);
}

}  // namespace gnomon
