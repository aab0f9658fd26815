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
        amount_(sample(selector.amount)) {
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

const TextDocument& document_at(const TextContent& content, double time) {
  const TextDocument* current = &content.documents.front();
  for (const TextDocument& document : content.documents) {
    if (document.time <= time) current = &document;
  }
  return *current;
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

const SetText& TextBuilder::text_for(const TextContent& content, const TextDocument& document,
                                     const Sampler& sample) {
  if (sample.overrides == nullptr) return document.text;
  const std::string* text =
      sample.overrides->find_text(target_key(sample.instance, text_target(content)));
  if (text == nullptr) return document.text;
  return replaced_texts_.get(target_key(std::hash<std::string>()(*text), &document), [&] {
    return set_text(*text, document, content.grouping, MissingGlyphs::from_system);
  });
}

void TextBuilder::animate(const TextAnimator& animator, const SetText& text,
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
                  .fill = animator.fill ? sample(*animator.fill) : Vec3(0),
                  .stroke = animator.stroke ? sample(*animator.stroke) : Vec3(0),
                  .stroke_width = sample(animator.stroke_width)};

  for (std::size_t i = 0; i < poses_.size(); ++i) {
    const float weight =
        selection.weight(static_cast<float>(shuffle_[text.letters[i].units[unit]]));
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
    if (animator.fill) pose.fill += (full.fill - pose.fill) * weight;
    if (animator.stroke) pose.stroke += (full.stroke - pose.stroke) * weight;
  }
}

/// Tracking widens the gap before each letter but a line's first, and the line stays aligned.
void TextBuilder::spread_tracking(const SetText& text, TextAlign align) {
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
  add_bezier(value_at(masks[path.mask].outline.bezier, sample.time, bezier_), path_);
  measure_.measure(path_, 0.05F);
  return !measure_.contours().empty();
}

/// Maps from around the letter's pivot, which without the path would be at `pivot`.
Affine TextBuilder::place_on_path(const TextPath& path, const TextDocument& document,
                                  const Letter& letter, Vec2 pivot, const Sampler& sample) const {
  const auto& contour = measure_.contours().front();
  const float first_margin = sample(path.first_margin);
  const float in_line = pivot.x - letter.line_start;
  const float room = contour.length - letter.line_width;
  float distance = first_margin + in_line + room * static_cast<float>(document.align) / 2;
  if (sample(path.spread) != 0 && letter.line_width > letter.advance) {
    const float share =
        (letter.position.x - letter.line_start) / (letter.line_width - letter.advance);
    distance = first_margin + in_line + (room - first_margin + sample(path.last_margin)) * share;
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
  const TextDocument& document = document_at(content, sample.time);
  const SetText& text = text_for(content, document, sample);
  const Vec4 fill = sample.color(document.fill.value_or(Vec3(0)), text_color_target(content));
  poses_.assign(
      text.letters.size(),
      {.fill = fill,
       .stroke = document.stroke.value_or(Vec3(0)),
       .stroke_width = sample.number(document.stroke_width, text_stroke_width_target(content))});
  bool stroked = document.stroke.has_value();
  for (const TextAnimator& animator : content.animators) {
    animate(animator, text, sample);
    stroked = stroked || animator.stroke;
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
      if (document.fill) inner.fill(outline, {to_bytes({pose.fill, fill.a})}, matrix);
      if (!stroked) return;
      inner.stroke(outline, {.width = pose.stroke_width / glyph_scale, .join = LineJoin::round},
                   {to_bytes({pose.stroke, 1})}, matrix);
    });
  }
}

}  // namespace gnomon::lottie
