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
    const float weight = span > 0 ? (at - offset(next - 1)) / span : 1;
    return of(next - 1) + (of(next) - of(next - 1)) * saturated(weight);
  }
};

}  // namespace

/// Colour and alpha have separate stops; this makes one list of both.
void StylePainter::merge_stops(const ColorRamp& ramp, std::vector<Stop>& stops) {
  const std::span<const float> numbers = ramp.numbers;
  const std::size_t color_numbers = 4 * std::min(ramp.color_count, numbers.size() / 4);
  StopList colors{numbers.first(color_numbers), 4};
  StopList alphas{numbers.subspan(color_numbers), 2};
  stops.clear();
  while (colors.size() > 0 && !(colors.done() && alphas.done())) {
    const float color_offset = colors.done() ? 2 : colors.offset(colors.next);
    const float alpha_offset = alphas.done() ? 2 : alphas.offset(alphas.next);
    const float at = std::min(color_offset, alpha_offset);
    stops.push_back({at,
                     {colors.value(at, 0), colors.value(at, 1), colors.value(at, 2),
                      alphas.size() > 0 ? alphas.value(at, 0) : 1}});
    if (color_offset == at) ++colors.next;
    if (alpha_offset == at) ++alphas.next;
  }
}

/// Moves `merged_` towards `themed_`, with a stop wherever either has one.
void StylePainter::blend_stops(float weight) {
  const auto color_at = [](const std::vector<Stop>& stops, std::size_t next, float offset) {
    if (next == 0 || next == stops.size()) return stops[next == 0 ? 0 : next - 1].color;
    const float span = stops[next].offset - stops[next - 1].offset;
    return glm::mix(stops[next - 1].color, stops[next].color,
                    span > 0 ? saturated((offset - stops[next - 1].offset) / span) : 1);
  };
  blended_.clear();
  for (std::size_t a = 0, b = 0; a < merged_.size() || b < themed_.size();) {
    const float first = a < merged_.size() ? merged_[a].offset : 2;
    const float second = b < themed_.size() ? themed_[b].offset : 2;
    const float at = std::min(first, second);
    blended_.push_back({at, glm::mix(color_at(merged_, a, at), color_at(themed_, b, at), weight)});
    a += first == at ? 1 : 0;
    b += second == at ? 1 : 0;
  }
  merged_.swap(blended_);
}

void StylePainter::read_stops(const Style& style, const Gradient& gradient, const Sampler& sample) {
  merged_.clear();
  float total = 0;
  for (const ThemeWeight part : sample.themes) {
    merge_stops(sample.ramp(gradient.stops, part.theme, ramp_),
                merged_.empty() ? merged_ : themed_);
    if (!gradient.stops.binding) break;
    if (total > 0 && !merged_.empty() && !themed_.empty())
      blend_stops(part.weight / (total + part.weight));
    total = merged_.empty() ? 0 : total + part.weight;
  }
  stops_.clear();
  for (const Stop& stop : merged_) {
    stops_.push_back({stop.offset, to_bytes(sample.color(stop.color, &style.color) *
                                            Vec4(1, 1, 1, stop.color.a))});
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
    if (!style.stroke) return inner.fill(path, paint, transform, style.rule);
    const StrokeStyle& line = *style.stroke;
    stroke_.width = sample.number(line.width);
    stroke_.cap = line.cap;
    stroke_.join = line.join;
    const float miter_limit = sample(line.miter_limit);
    stroke_.miter_limit = miter_limit >= 0 ? miter_limit : 4;
    stroke_.dashes.clear();
    for (const AnimatedNumber& dash : line.dashes) stroke_.dashes.push_back(sample(dash));
    stroke_.dash_offset = sample(line.dash_offset);
    inner.stroke(path, stroke_, paint, transform);
  });
}

}  // namespace gnomon::lottie
