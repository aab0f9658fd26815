#include "draw/shape_builder.hpp"

#include "geometry/transform.hpp"

namespace gnomon::lottie {
namespace {

/// A tenth of a pixel, in a path's units. It is a power of two, so that results made with it stay
/// the same, and can be reused, while a layer's scale changes a little.
float tolerance_under(const Affine& m) {
  const float scale = std::sqrt(std::max(m.a * m.a + m.b * m.b, m.c * m.c + m.d * m.d));
  return std::ldexp(1.0F, std::ilogb(0.125F / (scale > 1e-3F ? std::min(scale, 1e4F) : 1e-3F)));
}

/// The transform of the copy that is `steps` steps from the original.
Affine repeated(const Transform& step, float steps, const Sampler& sample) {
  const Vec2 anchor = sample(step.anchor);
  const auto scale_by = [&](float factor) {  // Part of a step scales linearly.
    const float whole = std::trunc(steps);
    const float part = 1 + (factor - 1) * std::abs(steps - whole);
    return std::pow(factor, whole) * (steps < 0 ? 1 / part : part);
  };
  const Vec2 scale = sample(step.scale);
  return Affine::translation(anchor + Vec2(sample(step.position)) * steps) *
         Affine::scaling({scale_by(scale.x), scale_by(scale.y)}) *
         Affine::rotation(degrees(sample(step.rotation) * steps)) * Affine::translation(-anchor);
}

}  // namespace

void ShapeBuilder::next_frame(const LottieLimits& limits) {
  merges_.next_frame();
  merge_budget_.reset(limits.vertices);
}

Path& ShapeBuilder::new_path() {
  if (paths_used_ == paths_.size()) paths_.emplace_back();
  Path& path = paths_[paths_used_++];
  path.clear();
  return path;
}

std::span<ShapeBuilder::Outline> ShapeBuilder::outlines_in(const Scope& scope) {
  return std::span(outlines_).subspan(scope.first_outline);
}

// Outlines.

void ShapeBuilder::add_outline(const Bezier& bezier) {
  Path& path = new_path();
  add_bezier(bezier, path);
  outlines_.push_back({&path});
}

void ShapeBuilder::add(const PathOutline& outline, const Scope& scope) {
  if (!outline.bezier.is_static()) {
    add_outline(scope.sample(outline.bezier, bezier_));
  } else {
    outlines_.push_back({&outline.fixed});
  }
}

template <class Primitive>
void ShapeBuilder::add(const Primitive& primitive, const Scope& scope) {
  make_outline(primitive, scope.sample, bezier_);
  add_outline(bezier_);
}

// Modifiers. As on the web, each outline is modified in its own space.

template <class Modify>
void ShapeBuilder::modify_contours(const Scope& scope, const Modify& modify) {
  for (Outline& outline : outlines_in(scope)) {
    Path& result = new_path();
    for_each_contour(*outline.path, bezier_, [&](const Bezier& contour) {
      modify(contour, outline);
      add_bezier(modified_, result);
    });
    outline.path = &result;
  }
}

void ShapeBuilder::add(const RoundCorners& round, const Scope& scope) {
  const float radius = scope.sample(round.radius);
  if (!(radius > 0)) return;
  modify_contours(scope, [&](const Bezier& contour, const Outline&) {
    round_corners(contour, radius, modified_);
  });
}

void ShapeBuilder::add(const PuckerBloat& pucker, const Scope& scope) {
  const float amount = scope.sample(pucker.amount);
  if (amount == 0) return;
  modify_contours(scope, [&](const Bezier& contour, const Outline&) {
    pucker_bloat(contour, amount, modified_);
  });
}

void ShapeBuilder::add(const ZigZag& zigzag, const Scope& scope) {
  const float amplitude = scope.sample(zigzag.amplitude);
  if (amplitude == 0 || outlines_in(scope).empty()) return;
  const float ridges = scope.sample.count(zigzag.ridges);
  const bool smooth = scope.sample(zigzag.point_type) == 2;
  modify_contours(scope, [&](const Bezier& contour, const Outline&) {
    zig_zag(contour, amplitude, ridges > 0 ? static_cast<int>(std::lround(ridges)) : 0, smooth,
            modified_);
  });
}

void ShapeBuilder::add(const OffsetPath& offset, const Scope& scope) {
  Offsetter::Settings settings{scope.sample(offset.amount), offset.join,
                               scope.sample(offset.miter_limit)};
  if (settings.amount == 0) return;
  modify_contours(scope, [&](const Bezier& contour, const Outline& outline) {
    settings.tolerance = tolerance_under(scope.transform * outline.placement);
    offsetter_.offset(contour, settings, modified_);
  });
}

void ShapeBuilder::add(const Trim& trim, const Scope& scope) {
  const TrimRange range = TrimRange::of(trim, scope.sample);
  if (range.keeps_all()) return;
  const std::span<Outline> outlines = outlines_in(scope);
  const auto measure = [&](const Outline& outline) {
    measure_.measure(*outline.path, tolerance_under(scope.transform * outline.placement));
    return measure_.length();
  };
  const bool in_sequence = trim.sequential && outlines.size() > 1 && !range.keeps_nothing();
  float total = 0;
  for (const Outline& outline : outlines) {
    if (in_sequence && !outline.merged) total += measure(outline);
  }
  float before = 0;
  for (Outline& outline : outlines) {
    Path& result = new_path();
    if (!range.keeps_nothing()) {
      const float length = measure(outline);
      if (in_sequence && !outline.merged) {
        add_trimmed(measure_, range, std::exchange(before, before + length), total, result);
      } else {
        add_trimmed(measure_, range, 0, length, result);
      }
    }
    outline.path = &result;
  }
}

void ShapeBuilder::add(const Merge& merge, const Scope& scope) {
  const std::span<Outline> outlines = outlines_in(scope);
  if (!merge.operation || std::ranges::count(outlines, false, &Outline::merged) < 2) {
    for (Outline& outline : outlines) outline.joins_previous = &outline != outlines.data();
    return;
  }
  const float tolerance = tolerance_under(scope.transform);
  detail::Hash key;
  key.add(static_cast<std::uint64_t>(*merge.operation)).add(tolerance, 0);
  for (const Outline& outline : outlines) {
    key.add((outline.joins_previous ? 1U : 0U) | (outline.merged ? 2U : 0U));
    if (!outline.merged) key.add(*outline.path).add(outline.placement);
  }
  const Path& result = merges_.get(key.value(), [&] {
    std::vector<Path> operands;
    bool starts_operand = true;
    for (const Outline& outline : outlines) {
      starts_operand = starts_operand || !outline.joins_previous;
      if (outline.merged) continue;
      if (std::exchange(starts_operand, false)) operands.emplace_back();
      operands.back().add_path(*outline.path, outline.placement);
    }
    return detail::combine_paths(operands, *merge.operation, tolerance, merge_budget_);
  });
  for (Outline& outline : outlines) outline.merged = true;
  outlines_.push_back({&result});
}

// Styles and groups.

void ShapeBuilder::add(const Style& style, const Scope& scope) {
  if (!scope.visible) return;
  const std::size_t first = placed_.size();
  for (std::size_t i = scope.first_outline; i < outlines_.size(); ++i) {
    if (!outlines_[i].merged) placed_.push_back({i, outlines_[i].placement});
  }
  if (placed_.size() > first) steps_.push_back({&style, first, placed_.size(), scope.transform});
}

void ShapeBuilder::add(const ShapeGroup& group, const Scope& scope) {
  const Transform* transform = group.transform.get();
  add_group(group.items, transform != nullptr ? flat_matrix(*transform, scope.sample) : Affine(),
            transform != nullptr ? scope.sample.number(transform->opacity) : 1, group.blend, scope);
}

void ShapeBuilder::add(const Repeater& repeater, const Scope& scope) {
  const Sampler& sample = scope.sample;
  const float copies = std::ceil(sample.count(repeater.copies));
  const float offset = sample(repeater.offset);
  const float start_opacity = sample(repeater.start_opacity);
  const float fading = (sample(repeater.end_opacity) - start_opacity) / std::max(copies - 1, 1.0F);
  for (int i = 0; static_cast<float>(i) < copies; ++i) {
    const auto from_top = static_cast<float>(i);
    const float copy = repeater.first_on_top ? from_top : copies - 1 - from_top;
    add_group(repeater.items, repeated(*repeater.step, offset + copy, sample),
              start_opacity + fading * from_top, BlendMode::normal, scope);
  }
}

void ShapeBuilder::add_group(const std::vector<ShapeItem>& items, const Affine& placement,
                             float opacity, BlendMode blend, const Scope& outer) {
  const Scope scope{outer.sample, outer.transform * placement, outlines_.size(),
                    outer.visible && opacity > 0};
  const std::size_t first_step = steps_.size();
  add_items(items, scope);
  if (steps_.size() > first_step && (opacity < 1 || blend != BlendMode::normal)) {
    steps_.push_back({.first = first_step, .opacity = opacity, .blend = blend});
  }
  for (Outline& outline : outlines_in(scope)) outline.placement = placement * outline.placement;
}

void ShapeBuilder::add_items(const std::vector<ShapeItem>& items, const Scope& scope) {
  for (const ShapeItem& item : items) {
    std::visit([this, &scope](const auto& content) { this->add(content, scope); }, item.content);
  }
}

void ShapeBuilder::paint_steps(std::size_t first, std::size_t end, const Sampler& sample,
                               const Brush& brush) {
  while (end > first) {
    const Step& step = steps_[--end];
    if (step.style == nullptr) {
      brush.group(step.opacity, step.blend,
                  [&](const Brush& inner) { paint_steps(step.first, end, sample, inner); });
      end = step.first;
      continue;
    }
    const auto placed = std::span(placed_).subspan(step.first, step.end - step.first);
    const Path* path = outlines_[placed.front().outline].path;
    if (placed.size() > 1 || placed.front().placement != Affine()) {
      combined_.clear();
      for (const auto& part : placed) {
        combined_.add_path(*outlines_[part.outline].path, part.placement);
      }
      path = &combined_;
    }
    painter_.paint(*step.style, *path, step.transform, sample, brush);
  }
}

void ShapeBuilder::draw(const ShapeGroup& shapes, const Affine& transform, const Sampler& sample,
                        const Brush& brush) {
  outlines_.clear();
  placed_.clear();
  steps_.clear();
  paths_used_ = 0;
  add(shapes, {sample, transform, 0, true});
  paint_steps(0, steps_.size(), sample, brush);
}

}  // namespace gnomon::lottie
