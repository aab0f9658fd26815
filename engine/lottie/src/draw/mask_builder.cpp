#include "draw/mask_builder.hpp"

#include "geometry/modifiers.hpp"
#include "geometry/transform.hpp"

namespace gnomon::lottie {
namespace {

using Mode = Mask::Mode;

constexpr Rgba8 mask_white{255, 255, 255, 255};
constexpr Rgba8 mask_black{0, 0, 0, 255};

/// A Gaussian's σ for each unit of feather, as Skottie has it.
constexpr float sigma_per_feather = 0.38F;

bool counts(const Mask& mask) { return mask.mode != Mode::none; }
/// These multiply what the masks before them let through.
bool multiplies(const Mask& mask) {
  return mask.mode == Mode::subtract || mask.mode == Mode::intersect;
}
/// These compare two coverages, which blend modes can do for greys on black.
BlendMode comparison_of(const Mask& mask) {
  switch (mask.mode) {
    case Mode::lighten: return BlendMode::lighten;
    case Mode::darken: return BlendMode::darken;
    case Mode::difference: return BlendMode::difference;
    default: return BlendMode::normal;
  }
}

}  // namespace

bool MaskBuilder::has_effect(std::span<const Mask> masks) {
  return std::ranges::any_of(masks, counts);
}

void MaskBuilder::draw(std::span<const Mask> masks, const Affine& transform, const Sampler& sample,
                       Canvas& canvas) {
  const bool in_greys = std::ranges::any_of(
      masks, [](const Mask& mask) { return comparison_of(mask) != BlendMode::normal; });
  canvas.begin_mask(in_greys ? MaskMode::luminance : MaskMode::alpha);
  if (in_greys) canvas.fill(everything_, {mask_black});
  for (auto layers = std::ranges::count_if(masks, multiplies); layers > 0; --layers) {
    canvas.push_layer();
    if (in_greys) canvas.fill(everything_, {mask_black});
  }
  const Mask& first = *std::ranges::find_if(masks, counts);
  if (multiplies(first) || first.mode == Mode::darken) canvas.fill(everything_, {mask_white});

  for (const Mask& mask : masks) {
    if (!counts(mask)) continue;
    const BlendMode comparison = comparison_of(mask);
    if (multiplies(mask)) {
      canvas.begin_mask(mask.mode == Mode::subtract ? MaskMode::inverted_alpha : MaskMode::alpha);
    } else if (comparison != BlendMode::normal) {
      canvas.push_layer({.blend = comparison});
      canvas.fill(everything_, {mask_black});
    }
    draw_one(mask, transform, sample, canvas);
    if (mask.mode != Mode::add) canvas.pop_layer();
  }
}

void MaskBuilder::draw(const StrokeEffect& effect, std::span<const Mask> masks,
                       const Affine& transform, const Sampler& sample, Canvas& canvas) {
  constexpr float tolerance = 0.05F;
  const TrimRange range = TrimRange::of(effect.trim, sample);
  path_.clear();
  trimmed_.clear();
  for (std::size_t i = 0; i < masks.size(); ++i) {
    if (!effect.mask || *effect.mask == static_cast<float>(i + 1)) {
      add_bezier(sample(masks[i].outline.bezier, bezier_), path_);
    }
    if (effect.sequential && i + 1 < masks.size()) continue;
    measure_.measure(path_, tolerance);
    if (!range.keeps_nothing()) add_trimmed(measure_, range, 0, measure_.length(), trimmed_);
    path_.clear();
  }
  if (effect.mode == StrokeEffect::Mode::reveal) canvas.begin_mask();
  canvas.stroke(
      trimmed_, {.width = sample(effect.width), .cap = LineCap::round, .join = LineJoin::round},
      {to_bytes(sample.color(effect.color)), saturated(sample(effect.opacity))}, transform);
}

void MaskBuilder::draw_one(const Mask& mask, const Affine& transform, const Sampler& sample,
                           Canvas& canvas) {
  const Path* path = &mask.outline.fixed;
  if (!mask.outline.bezier.is_static()) {
    path_.clear();
    add_bezier(sample(mask.outline.bezier, bezier_), path_);
    path = &path_;
  }
  const float opacity = sample(mask.opacity);
  const float expansion = sample(mask.expansion);
  const Vec2 feather = Vec2(sample(mask.feather)) * sigma_per_feather;
  if (!mask.inverted && expansion == 0 && feather == Vec2(0)) {
    return canvas.fill(*path, {mask_white, opacity}, transform);
  }

  canvas.push_layer({.opacity = opacity});
  if (mask.inverted) {
    canvas.fill(everything_, {mask_white});
    canvas.begin_mask(MaskMode::inverted_alpha);
  }
  canvas.push_layer({.blur = blur_in_pixels(feather, transform)});
  canvas.fill(*path, {mask_white}, transform);
  if (expansion != 0) {
    if (path != &path_) path_ = *path;
    if (expansion < 0) canvas.begin_mask(MaskMode::inverted_alpha);
    canvas.stroke(path_.close(), {.width = 2 * std::abs(expansion)}, {mask_white}, transform);
  }
  canvas.pop_layer();
  canvas.pop_layer();
}

}  // namespace gnomon::lottie
