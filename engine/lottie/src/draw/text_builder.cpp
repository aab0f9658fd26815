#include "draw/text_builder.hpp"

#include <numbers>
#include <numeric>

#include "geometry/outlines.hpp"
#include "geometry/text_layout.hpp"
#include "geometry/transform.hpp"

namespace gnomon::lottie {
namespace {

/// A range selector at one time.
class Selection {
 public:
  Selection(const RangeSelector& selector, int unit_count, const Sampler& sample)
      : shape_(selector.shape),
        smoothness_(sample(selector.smoothness)),
        amount_(selector.by_expression ? 1 : sample(selector.amount)) {
    const float unit = selector.in_percent ? static_cast<float>(unit_count) / 100 : 1;
    const float offset = sample(selector.offset);
    start_ = (sample(selector.start) + offset) * unit;
    end_ = (sample(selector.end) + offset) * unit;
    if (start_ > end_) std::swap(start_, end_);
    const float low = sample(selector.ease_low);
    const float high = sample(selector.ease_high);
    easing_ = {std::max(low, 0.0F), std::max(-low, 0.0F), 1 - std::max(high, 0.0F),
               1 + std::min(high, 0.0F)};
  }

  /// How much the unit with this index is selected.
  float weight(float index) const {
    const float eased = easing_(profile(index));
    return saturated((eased - 0.5F) / std::max(smoothness_, 1e-6F) + 0.5F) * amount_;
  }

 private:
  float profile(float index) const {
    using Shape = RangeSelector::Shape;
    if (shape_ == Shape::square) return std::min(end_, index + 1) - std::max(start_, index);
    const float along = saturated((index + 0.5F - start_) / std::max(end_ - start_, 1e-6F));
    const float from_middle = 2 * along - 1;
    switch (shape_) {
      case Shape::ramp_up: return along;
      case Shape::ramp_down: return 1 - along;
      case Shape::triangle: return 1 - std::abs(from_middle);
      case Shape::round: return std::sqrt(1 - from_middle * from_middle);
      default: return (1 + std::cos(from_middle * std::numbers::pi_v<float>)) / 2;
    }
  }

  RangeSelector::Shape shape_;
  float smoothness_;
  float amount_;
  float start_;
  float end_;
  ease::CubicBezier easing_;
};

/// A text animator's fill or stroke at one time.
class PaintChange {
 public:
  PaintChange(const TextPaintAnimator& animator, const Sampler& sample)
      : color_(animator.color ? std::optional(sample(*animator.color)) : std::nullopt),
        hsv_{sample(animator.hue), sample(animator.saturation), sample(animator.brightness)},
        opacity_(sample(animator.opacity)) {}

  void apply(Vec4& paint, float weight) const {
    Vec3 rgb = color_ ? glm::mix(Vec3(paint), *color_, weight) : Vec3(paint);
    if (hsv_ != Vec3(0)) rgb = add_hsv(rgb, hsv_ * weight);
    paint = {rgb, paint.a * (1 + (opacity_ - 1) * weight)};
  }

 private:
  static Vec3 add_hsv(Vec3 c, Vec3 change) {
    const float high = std::max({c.r, c.g, c.b});
    const float chroma = high - std::min({c.r, c.g, c.b});
    const float sector = !(chroma > 0) ? 0
                         : high == c.r ? (c.g - c.b) / chroma
                         : high == c.g ? (c.b - c.r) / chroma + 2
                                       : (c.r - c.g) / chroma + 4;
    const Vec3 hues = glm::fract(sector / 6 + change.x + Vec3(0, 2, 1) / 3.0F);
    const Vec3 pure = glm::clamp(glm::abs(hues * 6.0F - 3.0F) - 1.0F, 0.0F, 1.0F);
    return glm::mix(Vec3(1), pure, saturated((high > 0 ? chroma / high : 0) + change.y)) *
           saturated(high + change.z);
  }

  std::optional<Vec3> color_;
  Vec3 hsv_;
  float opacity_;
};

/// A colour of the text's document, blended over the themes.
Vec3 themed_color(const TextContent& content, std::optional<Vec3> TextDocument::*color,
                  const Sampler& sample) {
  Vec3 sum(0);
  for (const ThemeWeight part : sample.themes) {
    const TextDocument& document = content.documents.in_theme(part.theme).held_at(sample.time);
    sum += (document.*color).value_or(Vec3(0)) * part.weight;
  }
  return sum;
}

}  // namespace

Affine TextBuilder::Pose::matrix() const {
  Affine result = Affine::scaling(scale) * Affine::translation(-anchor);
  if (skew != 0) result = skewing(skew, skew_axis) * result;
  if (rotation != Vec3(0)) {
    // Turns about y and x, seen straight on.
    const Affine y = Affine::rotation(degrees(rotation.y));
    const Affine x = Affine::rotation(degrees(rotation.x));
    result = Affine{y.a, x.b * y.b, 0, x.a} * Affine::rotation(degrees(rotation.z)) * result;
  }
  return result;
}

const LaidOutText& TextBuilder::text_for(const TextContent& content, const TextDocument& document,
                                         const Sampler& sample) {
  const std::string* const text = sample.text(content);
  if (text == nullptr || *text == document.source) return document.text;
  return replaced_texts_.get(target_key(std::hash<std::string>()(*text), &document), [&] {
    return lay_out_text(*text, document, content.grouping, MissingGlyphs::from_system);
  });
}

void TextBuilder::animate(const TextAnimator& animator, const LaidOutText& text,
                          const Sampler& sample) {
  const auto unit = static_cast<std::size_t>(animator.selector.unit);
  const Selection selection(animator.selector, text.unit_counts[unit], sample);
  shuffle_.resize(text.unit_counts[unit] + 1);
  std::iota(shuffle_.begin(), shuffle_.end(), 0);
  if (animator.selector.shuffled) {  // The same way in every frame.
    std::sort(shuffle_.begin(), shuffle_.end() - 1, [](int a, int b) {
      return detail::Hash().add(a).value() < detail::Hash().add(b).value();
    });
  }
  const Pose full{.anchor = sample(animator.anchor),
                  .position = sample(animator.position),
                  .scale = sample(animator.scale),
                  .rotation = {sample(animator.rotation_x), sample(animator.rotation_y),
                               sample(animator.rotation)},
                  .skew = sample(animator.skew),
                  .skew_axis = sample(animator.skew_axis),
                  .tracking = sample(animator.tracking),
                  .opacity = animator.opacity ? sample(*animator.opacity) : 1,
                  .stroke_width = sample(animator.stroke_width)};

  const PaintChange fill(animator.fill, sample);
  const PaintChange stroke(animator.stroke, sample);
  for (std::size_t i = 0; i < poses_.size(); ++i) {
    const int index = shuffle_[text.letters[i].units[unit]];
    const float weight =
        animator.selector.by_expression
            ? sample.selection(animator.selector.amount, index, text.unit_counts[unit])
            : selection.weight(static_cast<float>(index));
    Pose& pose = poses_[i];
    pose.anchor += full.anchor * weight;
    pose.position += full.position * weight;
    pose.scale *= detail::lerp(Vec2(1), full.scale, weight);
    pose.rotation += full.rotation * weight;
    pose.skew += full.skew * weight;
    pose.skew_axis += full.skew_axis * weight;
    pose.tracking += full.tracking * weight;
    pose.stroke_width += full.stroke_width * weight;
    if (animator.opacity) pose.opacity += (full.opacity * weight - pose.opacity) * weight;
    fill.apply(pose.fill, weight);
    stroke.apply(pose.stroke, weight);
  }
}

/// Tracking widens the gap before each letter but a line's first, and the line stays aligned.
void TextBuilder::spread_tracking(const LaidOutText& text, TextAlign align) {
  const auto line_of = [&](std::size_t i) {
    return text.letters[i].units[static_cast<int>(TextUnit::line)];
  };
  for (std::size_t first = 0, end = 0; first < poses_.size(); first = end) {
    float added = 0;
    for (end = first + 1; end < poses_.size() && line_of(end) == line_of(first); ++end) {
      added += poses_[end].tracking;
      poses_[end].shift = added;
    }
    for (std::size_t i = first; i < end; ++i) {
      poses_[i].shift -= added * static_cast<float>(align) / 2;
    }
  }
}

bool TextBuilder::measure_path(const TextPath& path, std::span<const Mask> masks,
                               const Sampler& sample) {
  if (path.mask >= masks.size()) return false;
  path_.clear();
  add_bezier(sample(masks[path.mask].outline.bezier, bezier_), path_);
  measure_.measure(path_, 0.05F);
  return !measure_.contours().empty();
}

/// Maps from around the letter's pivot, which without the path would be at `pivot`.
Affine TextBuilder::place_on_path(const TextPath& path, const TextDocument& document,
                                  const Letter& letter, Vec2 pivot, const Sampler& sample) const {
  const auto& contour = measure_.contours().front();
  const float first_margin = sample(path.first_margin);
  const float in_line = pivot.x - letter.line_start;
  const float slack = contour.length - letter.line_width;
  float distance = first_margin + in_line + slack * static_cast<float>(document.align) / 2;
  if (sample(path.spread) != 0 && letter.line_width > letter.advance) {
    const float along =
        (letter.position.x - letter.line_start) / (letter.line_width - letter.advance);
    distance = first_margin + in_line + (slack - first_margin + sample(path.last_margin)) * along;
  }
  const bool reversed = sample(path.reversed) != 0;
  if (reversed) distance = contour.length - distance;
  if (contour.closed) distance -= std::floor(distance / contour.length) * contour.length;

  // Beyond the ends of an open path, letters go straight on.
  const auto [point, direction] = measure_.at(contour, distance);
  const Vec2 origin = point + direction * (distance - std::clamp(distance, 0.0F, contour.length));
  Vec2 x_axis = reversed ? -direction : direction;
  if (sample(path.perpendicular) == 0) x_axis = {1, 0};
  return Affine{x_axis.x, x_axis.y, -x_axis.y, x_axis.x, origin.x, origin.y} *
         Affine::translation({0, pivot.y - document.origin.y});
}

void TextBuilder::draw(const TextContent& content, std::span<const Mask> masks,
                       const Affine& transform, const Sampler& sample, const Brush& brush) {
  const TextDocument& document =
      content.documents.in_theme(dominant_theme(sample.themes)).held_at(sample.time);
  const LaidOutText& text = text_for(content, document, sample);
  const Vec4 fill =
      sample.color(themed_color(content, &TextDocument::fill, sample), text_color_target(content));
  poses_.assign(
      text.letters.size(),
      {.fill = fill,
       .stroke = {themed_color(content, &TextDocument::stroke, sample), 1},
       .stroke_width = sample.number(document.stroke_width, text_stroke_width_target(content))});
  bool stroked = document.stroke.has_value();
  for (const TextAnimator& animator : content.animators) {
    animate(animator, text, sample);
    stroked = stroked || animator.stroke.color;
  }
  spread_tracking(text, document.align);
  const bool on_path = content.path && measure_path(*content.path, masks, sample);

  constexpr float cap_height = 1.2F * 0.714F;  // In ems; what lottie-web aligns groups by.
  const Vec2 alignment = sample(content.group_alignment);
  const float glyph_scale = document.size / glyph_em;
  for (std::size_t i = 0; i < poses_.size(); ++i) {
    const Letter& letter = text.letters[i];
    const Pose& pose = poses_[i];
    const Vec2 to_pivot{letter.group_width * (1 + alignment.x) / 2 - letter.group_offset,
                        alignment.y * cap_height * document.size};
    const Vec2 pivot = letter.position + to_pivot + pose.position + Vec2(pose.shift, 0);
    const Affine placement = on_path ? place_on_path(*content.path, document, letter, pivot, sample)
                                     : Affine::translation(pivot);
    const Affine matrix = transform * placement * pose.matrix() * Affine::translation(-to_pivot) *
                          Affine::scaling(Vec2(glyph_scale));
    brush.group(pose.opacity, BlendMode::normal, [&](const Brush& inner) {
      const Path& outline = letter.glyph->path;
      if (document.fill) inner.fill(outline, {to_bytes(pose.fill)}, matrix);
      if (!stroked) return;
      inner.stroke(outline, {.width = pose.stroke_width / glyph_scale, .join = LineJoin::round},
                   {to_bytes(pose.stroke)}, matrix);
    });
  }
}

}  // namespace gnomon::lottie
