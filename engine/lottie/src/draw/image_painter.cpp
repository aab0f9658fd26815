#include "draw/image_painter.hpp"

#include "gnomon/core/image.hpp"

namespace gnomon::lottie {

void ImagePainter::next_frame(const LottieLimits& limits) {
  svg_bitmaps_.next_frame();
  svg_budget_.reset(limits.image_pixels);
}

/// With at least a pixel for each of the target's, in steps of two, so that a bitmap serves while
/// the layer's scale changes a little. `transform` maps the SVG's own size to the target.
const Bitmap& ImagePainter::rasterized(const Svg& svg, const Affine& transform) {
  constexpr float longest_side = 4096;
  const float wanted = std::max(detail::length({transform.a, transform.b}),
                                detail::length({transform.c, transform.d}));
  const float scale = std::exp2(std::ceil(std::log2(std::fmax(wanted, 1e-6F)) - 1e-3F));
  const auto side = [&](float own) {
    return static_cast<int>(std::fmin(std::fmax(std::round(own * scale), 1), longest_side));
  };
  const Size size{side(svg.size().x), side(svg.size().y)};
  const std::uint64_t key = target_key(std::uint64_t{1} * size.width << 16U | size.height, &svg);
  if (!svg_bitmaps_.was_used(key)) svg_budget_.spend(size.area());
  return svg_bitmaps_.get(key, [&] {
    Image image(size);
    SvgRasterizer(svg).draw(
        view_of(image), Affine::scaling(Vec2(size.width, size.height) / svg.size()) *
                            Affine::fit(svg.view_box(), Rect::from_corners({0, 0}, svg.size())));
    unpremultiply(view_of(image));
    return Bitmap(image);
  });
}

void ImagePainter::draw(const ImageAsset& asset, const Affine& transform, const Sampler& sample,
                        const Brush& brush) {
  const ImageContent& image = in_theme(asset.themed, dominant_theme(sample.themes), asset.own);
  const Svg* const svg = std::get_if<Svg>(&image.source);
  const Bitmap* bitmap = std::get_if<Bitmap>(&image.source);
  if (svg == nullptr && bitmap == nullptr) return;
  const auto size_of = [](const Bitmap& b) { return Vec2(b.size().width, b.size().height); };
  const Vec2 own = svg != nullptr ? svg->size() : size_of(*bitmap);
  Vec2 scale = image.size / own;
  if (image.fit == ImageContent::Fit::slice) scale = Vec2(std::max(scale.x, scale.y));
  if (image.fit == ImageContent::Fit::meet) scale = Vec2(std::min(scale.x, scale.y));
  const Vec2 spare = image.size - own * scale;
  Affine placement =
      transform * Affine::translation(spare * image.alignment) * Affine::scaling(scale);
  if (svg != nullptr) {
    bitmap = &rasterized(*svg, placement);
    placement = placement * Affine::scaling(own / size_of(*bitmap));
  }
  const bool sticks_out = std::min(spare.x, spare.y) < -0.02F;
  if (sticks_out) brush.canvas.push_layer();
  brush.draw(*bitmap, placement);
  if (sticks_out) brush.canvas.pop_layer_clipped(Rect::from_corners({0, 0}, image.size), transform);
}

}  // namespace gnomon::lottie
