// The limits, the rewriting and the drawing. After a form feed comes the id of an element to draw
// alone.
#include <functional>

#include "gnomon/core/image.hpp"
#include "gnomon/svg/svg.hpp"

#include "fuzz.hpp"

namespace {

using namespace gnomon;

constexpr float target_side = 16;

/// Fits the picture to the target, then scales, flips, turns and slides it by the bits of `choice`.
Affine placement_for(const Svg& svg, std::size_t choice) {
  const auto pick = [&](std::initializer_list<float> values) {
    const float value = values.begin()[choice % values.size()];
    choice /= values.size();
    return value;
  };
  const Vec2 shift{pick({0, 0.5F, -5, -15.5F, 15}), pick({0, 0.25F, -9, 12})};
  const float scale = pick({1, 1, 4, 0.1F, 0.001F});
  const Vec2 scales{scale * pick({1, 1, -1}), scale * pick({1, 1, 0.05F})};
  return Affine::translation(shift) * Affine::rotation(30_deg * pick({0, 0, 0, 1})) *
         Affine::scaling(scales) * Affine::fit(svg.view_box(), {0, 0, target_side, target_side});
}

}  // namespace

void try_input(std::string_view input) {
  const std::size_t choice = std::hash<std::string_view>()(input);
  const std::string_view text = take_part(input);
  // Drawing cannot be stopped, so these are low.
  const SvgLimits limits{.unpacked_bytes = 300'000,
                         .nodes = 1000,
                         .vertices = 20'000,
                         .dashes = 10'000,
                         .surfaces = 100,
                         .image_pixels = 1U << 20U};
  const Svg svg = parse_svg(text, "fuzz", {std::string(input), limits});
  // Under an extreme transform dashes take minutes, and slow files would be all that is found.
  if (text.find("dasharray") != std::string_view::npos) return;
  Image image({static_cast<int>(target_side), static_cast<int>(target_side)});
  SvgRasterizer(svg).draw(view_of(image), placement_for(svg, choice));
}
