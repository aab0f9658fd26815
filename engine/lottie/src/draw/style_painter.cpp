#include "draw/style_painter.hpp"

namespace gnomon::lottie {
namespace {

/// Stops in a flat list: each an offset followed by `width` − 1 values.
struct StopList {
  std::span<const float> numbers;
  std::size_t width;
  std::size_t next = 0;  ///< The first stop that has not been passed.

  std::size_t size() const { return numbers.size() / width; }
  bool done() const { return next == size(); }
  /// In whole percent, as on the web.
  float offset(std::size_t stop) const {
    return std::round(saturated(numbers[stop * width]) * 100) / 100;
  }

  /// One value at an offset between the stop passed last and the next.
  float value(float at, std::size_t channel) const {
    const auto of = [&](std::size_t stop) { return numbers[stop * width + 1 + channel]; };
    if (next == 0) return of(0);
    if (done()) return of(next - 1);
    const float span = offset(next) - offset(next - 1);
    const float share = span > 0 ? (at - offset(next - 1)) / span : 1;
    return of(next - 1) + (of(next) - of(next - 1)) * saturated(share);
  }
};

}  // namespace

/// Colour and alpha have separate stops; this merges them.
void StylePainter::read_stops(const Style& style, const Gradient& gradient, const Sampler& sample) {
  const std::span<const float> numbers = value_at(gradient.stops, sample.time, numbers_);
  const std::size_t color_numbers = 4 * std::min(gradient.color_count, numbers.size() / 4);
  StopList colors{numbers.first(color_numbers), 4};
  StopList alphas{numbers.subspan(color_numbers), 2};
  stops_.clear();
  while (colors.size() > 0 && !(colors.done() && alphas.done())) {
    const float color_offset = colors.done() ? 2 : colors.offset(colors.next);
    const float alpha_offset = alphas.done() ? 2 : alphas.offset(alphas.next);
    const float at = std::min(color_offset, alpha_offset);
    Vec4 color =
        sample.color({colors.value(at, 0), colors.value(at, 1), colors.value(at, 2)}, &style.color);
    if (alphas.size() > 0) color.a *= alphas.value(at, 0);
    stops_.push_back({at, to_bytes(color)});
    if (color_offset == at) ++colors.next;
    if (alpha_offset == at) ++alphas.next;
  }
}

Paint StylePainter::gradient_paint(const Style& style, const Gradient& gradient,
                                   const Sampler& sample) {
  read_stops(style, gradient, sample);
  const Vec2 start = sample(gradient.start);
  const Vec2 end = sample(gradient.end);
  if (!gradient.radial) return {LinearGradient{start, end, stops_}};
  const Affine turn = Affine::rotation(degrees(sample(gradient.highlight_angle)));
  const Vec2 focus = turn.apply_to_vector(end - start) * sample(gradient.highlight_length);
  return {RadialGradient{start, detail::length(end - start), focus, stops_}};
}

void StylePainter::paint(const Style& style, const Path& path, const Affine& transform,
                         const Sampler& sample, const Brush& brush) {
  Paint paint = style.gradient ? gradient_paint(style, *style.gradient, sample)
                               : Paint{to_bytes(sample.color(style.color))};
  paint.opacity = saturated(sample.number(style.opacity));
  brush.group(1, style.blend, [&](const Brush& inner) {
    if (!style.pen) return inner.fill(path, paint, transform, style.rule);
    const Pen& pen = *style.pen;
    stroke_.width = sample.number(pen.width);
    stroke_.cap = pen.cap;
    stroke_.join = pen.join;
    const float miter_limit = sample(pen.miter_limit);
    stroke_.miter_limit = miter_limit >= 0 ? miter_limit : 4;
    stroke_.dashes.clear();
    for (const AnimatedNumber& dash : pen.dashes) stroke_.dashes.push_back(sample(dash));
    stroke_.dash_offset = sample(pen.dash_offset);
    inner.stroke(path, stroke_, paint, transform);
  });
}

}  // namespace gnomon::lottie
