#include <fmt/format.h>

#include "gnomon/core/image.hpp"
#include "gnomon/core/internal/require.hpp"

#include "document.hpp"
#include "draw/painter.hpp"

namespace gnomon {

struct SvgRasterizer::State {
  Svg svg;
  const svg::Document& document = svg::Document::of(svg);
  svg::Frame frame{document.tree};
  svg::Layout layout{frame, document.geometries, document.options.limits};
  svg::Offscreen offscreen{document.options.limits.raster};
  std::vector<svg::Frame::Override> overrides;
  detail::Hash overrides_key;

  explicit State(Svg drawn) : svg(std::move(drawn)) {}

  void draw(PixelView target, svg::Ticks time, const Affine& placement,
            const RasterOptions& options) {
    using svg::operator""_attr;
    frame.update(time, overrides);
    layout.reset();
    offscreen.begin_picture(target.size, options.threads);
    detail::Canvas& canvas = offscreen.canvas(0, target.size);
    svg::Target picture(canvas, target.size);
    canvas.push_layer();
    if (document.subject == svg::root_node) {
      const Vec4 background =
          frame.color(svg::root_node, frame.get(svg::root_node, "background-color"_attr));
      canvas.fill(Path().add_rect(document.view_box), {svg::to_bytes(background)}, placement);
    }
    const std::uint64_t revision = detail::Hash(overrides_key).add(time).value();
    svg::Painter(frame, layout, document.options.limits, &offscreen, revision)
        .draw(document.subject, placement * document.user_from_root, picture);
    canvas.pop_layer_clipped(document.view_box, placement, detail::MaskMode::ceiling);
    offscreen.finish(canvas, target, options.target_is_unchanged);
  }
};

SvgRasterizer::SvgRasterizer(Svg svg) : state_(std::make_unique<State>(std::move(svg))) {}
SvgRasterizer::SvgRasterizer(SvgRasterizer&&) noexcept = default;
SvgRasterizer& SvgRasterizer::operator=(SvgRasterizer&&) noexcept = default;
SvgRasterizer::~SvgRasterizer() = default;

void SvgRasterizer::set_overrides(std::span<const SvgOverride> overrides) {
  set_overrides(overrides, {});
}

void SvgRasterizer::set_overrides(std::span<const SvgOverride> overrides,
                                  std::span<const float> weights) {
  using svg::operator""_attr;
  for (const SvgOverride& entry : overrides) detail::require_selector(state_->svg, entry.selector);
  state_->overrides.clear();
  state_->overrides_key = {};
  // As in CSS, an id beats a class, and otherwise the later wins.
  for (const char kind : {'.', '#'}) {
    for (const SvgOverride& entry : overrides) {
      if (entry.selector[0] != kind) continue;
      const float weight = weights.empty() ? 1 : weights[&entry - overrides.data()];
      for (const auto& [attr, color] :
           {std::pair("fill"_attr, entry.fill), {"stroke"_attr, entry.stroke}}) {
        if (!color) continue;
        const Rgba8 c = to_rgba8(*color);
        const svg::Value value = svg::Value::of_color(Vec4(c.r, c.g, c.b, c.a) / 255.0F);
        for (const svg::NodeId node : state_->document.tree.selectors.at(entry.selector)) {
          state_->overrides.push_back({node, attr, value, weight});
          state_->overrides_key.add(node)
              .add(std::bit_cast<std::uint32_t>(c))
              .add(weight, static_cast<float>(attr));
        }
      }
    }
  }
}

void SvgRasterizer::draw(PixelView target, Seconds time, const Affine& placement,
                         const RasterOptions& options) {
  if (target.size.empty()) return;
  detail::require_pixels(target);
  detail::require_between("the longer side of an SVG's target",
                          std::max(target.size.width, target.size.height), 1, max_image_side);
  const svg::Ticks ticks = std::clamp<svg::Ticks>(svg::to_ticks(time.count()), 0, svg::forever / 4);
  try {
    state_->draw(target, state_->document.tree.animations.empty() ? 0 : ticks, placement, options);
  } catch (const Error& error) {
    state_->offscreen.end_picture();
    throw Error(fmt::format("{}: {}", state_->document.name, error.what()));
  }
  state_->offscreen.end_picture();
}

void SvgRasterizer::draw(PixelView target, Seconds time, const RasterOptions& options) {
  const Rect box = state_->svg.view_box();
  const Vec2 size = state_->svg.size();
  const Rect frame = Rect::from_corners({0, 0}, Vec2(target.size.width, target.size.height));
  draw(target, time,
       Affine::fit({0, 0, size.x, size.y}, frame) * Affine::scaling(size / box.size()) *
           Affine::translation(-box.min()),
       options);
}

void SvgRasterizer::draw(PixelView target, const Affine& placement) {
  draw(target, Seconds(0), placement);
}
void SvgRasterizer::draw(PixelView target) { draw(target, Seconds(0)); }

experimental::RasterStats SvgRasterizer::stats() const { return state_->offscreen.stats(); }

}  // namespace gnomon
