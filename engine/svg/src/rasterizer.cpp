#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include "gnomon/core/image.hpp"
#include "gnomon/core/internal/require.hpp"

#include "css.hpp"
#include "document.hpp"

namespace gnomon {
namespace {

/// The share of a pixel between two parallel edges, from its centre's distances to them.
float coverage_between(float to_first, float to_second) {
  return std::clamp(std::min(to_first, 0.5F) + std::min(to_second, 0.5F), 0.0F, 1.0F);
}

/// Converts from cairo's pixels, and clips to `box`. A pixel on the edge keeps no more alpha than
/// the box covers of it. Multiplying the two would thin out a shape that ends where the box ends.
void convert_and_clip(PixelView target, const Rect& box, const Affine& placement) {
  const std::optional<Affine> inverse = placement.inverse();
  if (!inverse) return;
  const Vec2 pixels_per_unit(1 / std::hypot(inverse->a, inverse->c),
                             1 / std::hypot(inverse->b, inverse->d));
  for (int y = 0; y < target.size.height; ++y) {
    Rgba8* row = target.row(y);
    for (int x = 0; x < target.size.width; ++x) {
      const auto argb = std::bit_cast<std::uint32_t>(row[x]);
      if (argb == 0) continue;
      const Vec2 point = inverse->apply(Vec2(x, y) + 0.5F);
      const Vec2 before = (point - box.min()) * pixels_per_unit;
      const Vec2 after = (box.max() - point) * pixels_per_unit;
      const float most =
          255 * coverage_between(before.x, after.x) * coverage_between(before.y, after.y);
      const auto alpha = static_cast<float>(argb >> 24U);
      const float share = alpha > most ? most / alpha : 1;
      const auto channel = [&](unsigned shift) {
        const auto byte = static_cast<std::uint8_t>(argb >> shift);
        return share < 1 ? static_cast<std::uint8_t>(std::lround(byte * share)) : byte;
      };
      row[x] = {channel(16), channel(8), channel(0), channel(24)};
    }
  }
}

}  // namespace

struct SvgRasterizer::State {
  Svg svg;
  std::unique_ptr<svg::Handle> handle;
  std::string css;
  std::set<std::string> overridden;  ///< Each selector with its property.
};

SvgRasterizer::SvgRasterizer(Svg svg) : state_(std::make_unique<State>(State{std::move(svg)})) {}
SvgRasterizer::SvgRasterizer(SvgRasterizer&&) noexcept = default;
SvgRasterizer& SvgRasterizer::operator=(SvgRasterizer&&) noexcept = default;
SvgRasterizer::~SvgRasterizer() = default;

void SvgRasterizer::set_overrides(std::span<const SvgOverride> overrides) {
  std::string css;
  std::set<std::string> overridden;
  for (const SvgOverride& entry : overrides) {
    detail::require_selector(state_->svg, entry.selector);
    const auto add = [&](const char* property, const std::optional<Color>& color) {
      if (!color) return;
      const std::string rule =
          fmt::format("{}{}{{{}", entry.selector[0],
                      svg::escape_identifier(entry.selector.substr(1)), property);
      const Rgba8 c = to_rgba8(*color);
      css += fmt::format("{}:#{:02x}{:02x}{:02x}{:02x}!important}}", rule, c.r, c.g, c.b, c.a);
      overridden.insert(rule);
    };
    add("fill", entry.fill);
    add("stroke", entry.stroke);
  }
  // librsvg never forgets a style, so taking one back needs a new handle.
  if (!std::ranges::includes(overridden, state_->overridden)) state_->handle.reset();
  state_->css = std::move(css);
  state_->overridden = std::move(overridden);
}

void SvgRasterizer::draw(PixelView target, const Affine& placement) {
  if (target.size.empty()) return;
  detail::require_pixels(target);
  detail::require_between("the longer side of an SVG's target",
                          std::max(target.size.width, target.size.height), 1, max_image_side);
  if (!state_->handle) state_->handle = svg::Document::of(state_->svg).take_handle();
  state_->handle->draw(target, placement, state_->css);
  convert_and_clip(target, state_->svg.view_box(), placement);
}

void SvgRasterizer::draw(PixelView target) {
  const Rect box = state_->svg.view_box();
  const Vec2 size = state_->svg.size();
  const Rect frame = Rect::from_corners({0, 0}, Vec2(target.size.width, target.size.height));
  draw(target, Affine::fit({0, 0, size.x, size.y}, frame) * Affine::scaling(size / box.size()) *
                   Affine::translation(-box.min()));
}

}  // namespace gnomon
