#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "gnomon/svg/svg.hpp"

#include "support/probes.hpp"

namespace gnomon::test {

inline std::string markup(std::string_view content,
                          std::string_view root = R"(viewBox="0 0 64 64")") {
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" {}>{}</svg>)", root, content);
}

inline const std::string red_square = R"(<rect width="64" height="64" fill="red"/>)";

inline Image picture_of(SvgRasterizer& rasterizer, Size size = {64, 64}) {
  Image image(size, {1, 2, 3, 4});
  rasterizer.draw(view_of(image));
  return image;
}

inline Image picture_of(const Svg& svg, Size size = {64, 64}) {
  SvgRasterizer rasterizer(svg);
  return picture_of(rasterizer, size);
}

inline Image picture_at(const Svg& svg, double seconds) {
  Image image({64, 64});
  SvgRasterizer(svg).draw(view_of(image), Seconds(seconds));
  return image;
}

/// Around the pixels that are at least half covered.
inline Rect ink_of(const Image& image) {
  Rect ink;
  for (int y = 0; y < image.size.height; ++y) {
    for (int x = 0; x < image.size.width; ++x) {
      if (image.at(x, y).a >= 128) ink = united(ink, Rect::from_corners({x, y}, {x + 1, y + 1}));
    }
  }
  return ink;
}

inline testing::AssertionResult covers(std::string_view content, const Rect& wanted,
                                       double seconds = 0) {
  const Rect ink = ink_of(picture_at(parse_svg(markup(content)), seconds));
  if (ink == wanted) return testing::AssertionSuccess();
  return testing::AssertionFailure() << fmt::format("at {} s it covers {} {} {} {}: {}", seconds,
                                                    ink.x, ink.y, ink.width, ink.height, content);
}

inline Image placed(const Svg& svg, const Affine& placement) {
  Image image({64, 64});
  SvgRasterizer(svg).draw(view_of(image), placement);
  return image;
}

inline testing::AssertionResult draws(std::string_view content, const std::vector<Probe>& probes) {
  return shows(picture_of(parse_svg(markup(content))), probes);
}

inline testing::AssertionResult refused(const std::string& text,
                                        std::initializer_list<std::string_view> parts,
                                        const SvgLimits& limits = {}) {
  return throws_error([&] { parse_svg(text, "bad.svg", {.limits = limits}); }, parts);
}

inline std::string repeated(std::string_view text, int times) {
  std::string result;
  for (int i = 0; i < times; ++i) result += text;
  return result;
}

}  // namespace gnomon::test
