// Loading, and drawing at several times. After a form feed comes the id of an element to draw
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
  // These are low, so that slow files are not all that is found.
  const SvgLimits limits{.unpacked_bytes = 300'000,
                         .nodes = 1000,
                         .vertices = 20'000,
                         .dashes = 10'000,
                         .surfaces = 100,
                         .image_pixels = 1U << 20U,
                         .raster = {200'000, 2'000'000, 200'000, 10'000}};
  const Svg svg = parse_svg(text, "fuzz", {std::string(input), limits});
  const Affine placement = placement_for(svg, choice);
  Image image({static_cast<int>(target_side), static_cast<int>(target_side)});
  SvgRasterizer rasterizer(svg);
  rasterizer.draw(view_of(image), placement);
  if (svg.duration() == 0s) return;

  // What was kept from earlier pictures must not show in a later one.
  const Seconds time = svg.duration() * static_cast<double>(choice % 1009) / 400;
  rasterizer.draw(view_of(image), time, placement, {.target_is_unchanged = true});
  Image fresh(image.size);
  SvgRasterizer(svg).draw(view_of(fresh), time, placement);
  if (fresh != image) fail_after_loading(Error("the picture depends on the one before"));
}
