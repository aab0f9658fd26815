#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "gnomon/core/geometry2d.hpp"

#include "xml.hpp"

namespace gnomon::svg {

/// What a browser gives a picture that has no size.
inline constexpr Rect default_viewport{0, 0, 300, 150};

/// Nothing unless it is four finite numbers.
std::optional<Rect> parse_view_box(std::string_view text);
std::string format_view_box(const Rect& box);

/// The user space that a viewport of `size` shows of `box`, by the preserveAspectRatio `rule`.
Rect visible_part(const Rect& box, Vec2 size, const std::string& rule);

struct Viewport {
  Rect root_box;
  Rect view_box;  ///< Empty if it has to be measured.
  Vec2 size{0};
};

/// Of an <svg> or a <symbol>. Throws an Error that starts with `name` if it has no area.
Viewport read_viewport(Element root, const std::string& name);

}  // namespace gnomon::svg
