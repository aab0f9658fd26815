#include "viewport.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "gnomon/core/error.hpp"

#include "css.hpp"

namespace gnomon::svg {

std::string format_view_box(const Rect& box) {
  return fmt::format("{} {} {} {}", box.x, box.y, box.width, box.height);
}

std::optional<Rect> parse_view_box(std::string_view text) {
  const auto [numbers, complete] = read_numbers(text);
  if (!complete || numbers.size() != 4) return std::nullopt;
  return Rect{numbers[0], numbers[1], numbers[2], numbers[3]};
}

Rect visible_part(const Rect& box, Vec2 size, const std::string& rule) {
  const auto has = [&](const char* word) { return rule.find(word) != std::string::npos; };
  const Vec2 scales = size / box.size();
  if (has("none") || scales.x == scales.y) return box;
  const auto [smaller, larger] = std::minmax(scales.x, scales.y);
  const Vec2 visible = size / (has("slice") ? larger : smaller);
  const auto share = [&](const char* min, const char* max) {
    if (has(min)) return 0.0F;
    return has(max) ? 1.0F : 0.5F;
  };
  const Vec2 alignment(share("xMin", "xMax"), share("YMin", "YMax"));
  const Vec2 corner = box.min() + (box.size() - visible) * alignment;
  return {corner.x, corner.y, visible.x, visible.y};
}

Viewport read_viewport(Element root, const std::string& name) {
  const std::optional<Rect> box = parse_view_box(root.get("viewBox"));
  const std::optional<float> width = parse_length(root.property("width"));
  const std::optional<float> height = parse_length(root.property("height"));
  if ((box && box->empty()) || width.value_or(1) <= 0 || height.value_or(1) <= 0) {
    throw Error(fmt::format("{}: line {}: <{}> has a size or a viewBox that is not above zero",
                            name, root.line(), root.tag()));
  }
  if (!box) {
    if (!width || !height) return {default_viewport};
    const Rect whole{0, 0, *width, *height};
    return {whole, whole, whole.size()};
  }
  if (width && height) {
    const Vec2 size(*width, *height);
    return {*box, visible_part(*box, size, root.get("preserveAspectRatio")), size};
  }
  const float scale = width ? *width / box->width : height.value_or(box->height) / box->height;
  return {*box, *box, box->size() * scale};
}

}  // namespace gnomon::svg
