#include "draw/frame_builder.hpp"

namespace gnomon::lottie {
namespace {

/// A Gaussian's σ for each unit of blurriness, as lottie-web and Skottie have it.
constexpr float sigma_per_blurriness = 0.3F;

/// `space` maps the space in which the shadow is measured to pixels.
LayerStyle shadow_style(const ShadowEffect& effect, const Sampler& sample, const Affine& space,
                        float softness_scale) {
  const DropShadow own{.angle = degrees(sample.number(effect.angle)),
                       .distance = sample.number(effect.distance)};
  const float softness = sample.number(effect.softness) * std::sqrt(std::abs(space.determinant()));
  Vec2 offset = space.apply_to_vector(own.offset());
  // As in browsers, a sharp shadow moves by whole pixels, and so stays as sharp as its layer.
  if (softness * softness_scale < 0.5F) offset = {std::round(offset.x), std::round(offset.y)};
  const Vec3 color = sample.color(effect.color);
  return {.shadow = DropShadow{.color = to_color(to_bytes({color, 1})),
                               .opacity = sample.number(effect.opacity),
                               .angle = radians(std::atan2(offset.x, -offset.y)),
                               .distance = detail::length(offset),
                               .softness = softness,
                               .softness_scale = softness_scale},
          .shadow_only = sample(effect.shadow_only) != 0};
}

/// An image fills its stated size without distortion; what sticks out is cut.
void draw_image(const ImageContent& image, const Affine& transform, const Brush& brush) {
  const Vec2 own{image.bitmap.size().width, image.bitmap.size().height};
  const float scale = std::max(image.size.x / own.x, image.size.y / own.y);
  const Vec2 corner = (image.size - own * scale) / 2.0F;
  const bool sticks_out = std::min(corner.x, corner.y) < -0.01F;
  if (sticks_out) brush.canvas.push_layer();
  brush.draw(image.bitmap, transform * Affine{scale, 0, 0, scale, corner.x, corner.y});
  if (sticks_out) brush.canvas.pop_layer_clipped(Rect::from_corners({0, 0}, image.size), transform);
}

}  // namespace

void FrameBuilder::draw(const Composition& composition, const Affine& placement,
                        const Sampler& sample, const LottieSettings& settings, Canvas& canvas) {
  settings_ = settings;
  frame_rate_ = composition.frame_rate;
  matrices_.clear();
  shapes_.next_frame(composition.limits);
  text_.next_frame();
  canvas.push_layer();
  draw_layers(composition.layers, placement, sample, {canvas, settings.apply_opacity_to_layers});
  canvas.pop_layer_clipped(Rect::from_corners({0, 0}, composition.size), placement);
}

void FrameBuilder::draw_layers(const std::vector<Layer>& layers, const Affine& transform,
                               const Sampler& sample, const Brush& brush) {
  const Stage stage{layers, transform, sample, matrices_.size()};
  matrices_.resize(stage.first_matrix + layers.size());
  for (int index = static_cast<int>(layers.size()) - 1; index >= 0; --index) {
    if (layers[index].shown) draw_layer(stage, index, brush);
  }
  matrices_.resize(stage.first_matrix);
}

/// Maps the layer's space to its composition's.
Affine FrameBuilder::matrix_of(const Stage& stage, int index) {
  std::optional<Affine>& known = matrices_[stage.first_matrix + index];
  if (known) return *known;
  const Layer& layer = stage.layers[index];
  if (layer.has_depth) return known.emplace(projected_matrix(stage.layers, index, stage.sample));
  const Affine own = flat_matrix(layer, stage.sample);
  return known.emplace(layer.parent == Layer::none ? own : matrix_of(stage, layer.parent) * own);
}

void FrameBuilder::draw_layer(const Stage& stage, int index, const Brush& brush) {
  const Layer& layer = stage.layers[index];
  const double time = stage.sample.time;
  if (time < layer.in_point || time >= layer.out_point ||
      std::holds_alternative<std::monostate>(layer.content)) {
    return;
  }
  brush.group(stage.sample.number(layer.transform.opacity), layer.blend, [&](const Brush& inner) {
    const Affine transform = stage.transform * matrix_of(stage, index);
    if (layer.matte == Layer::none) return draw_with_effects(stage, layer, transform, inner);
    brush.canvas.push_layer();
    draw_with_effects(stage, layer, transform, inner);
    brush.canvas.begin_mask(layer.matte_mode);
    draw_layer(stage, layer.matte, {brush.canvas, brush.fades_layers});
    brush.canvas.pop_layer();
  });
}

LayerStyle FrameBuilder::style_for(const Effect& effect, const Stage& stage, const Layer& layer,
                                   const Affine& transform) const {
  const Sampler& sample = stage.sample;
  return std::visit(
      Overloaded{
          [&](const ShadowEffect& shadow) {
            const bool in_own_space = settings_.shadow_space == ShadowSpace::layer &&
                                      !std::holds_alternative<ShapeGroup>(layer.content) &&
                                      !std::holds_alternative<TextContent>(layer.content);
            return shadow_style(shadow, sample, in_own_space ? transform : stage.transform,
                                settings_.softness_scale);
          },
          [&](const BlurEffect& blur) {
            const float sigma = sample(blur.blurriness) * sigma_per_blurriness;
            const float axes = sample(blur.dimensions);
            return LayerStyle{
                .blur = blur_in_pixels({axes == 3 ? 0 : sigma, axes == 2 ? 0 : sigma}, transform)};
          },
          [&](const FillEffect& fill) {
            const Vec4 color = sample.color(fill.color);
            const Rgba8 bytes = to_bytes(color);
            return LayerStyle{.opacity = sample(fill.opacity) * color.a,
                              .recolor = Recolor{bytes, bytes, bytes}};
          },
          [&](const ToneEffect& tones) {
            const Vec3 dark = sample(tones.dark);
            const Vec3 light = sample(tones.light);
            const Vec3 middle = tones.middle ? sample(*tones.middle) : (dark + light) / 2.0F;
            return LayerStyle{.recolor = Recolor{to_bytes({dark, 1}), to_bytes({middle, 1}),
                                                 to_bytes({light, 1}), sample(tones.amount)}};
          }},
      effect.content);
}

void FrameBuilder::draw_with_effects(const Stage& stage, const Layer& layer,
                                     const Affine& transform, const Brush& brush) {
  Brush inner = brush;
  std::optional<LayerStyle> left_to_shapes;
  int layers = 0;
  for (auto effect = layer.effects.rbegin(); effect != layer.effects.rend(); ++effect) {
    const LayerStyle style = style_for(*effect, stage, layer, transform);
    if (style.shadow && !settings_.apply_shadows_to_layers) {
      inner.shadow = &left_to_shapes.emplace(style);
    } else {
      brush.canvas.push_layer(style);
      ++layers;
    }
  }
  if (MaskBuilder::has_effect(layer.masks)) {
    brush.canvas.push_layer();
    ++layers;
    draw_content(layer, transform, stage.sample, inner);
    masks_.draw(layer.masks, transform, stage.sample, brush.canvas);
  } else {
    draw_content(layer, transform, stage.sample, inner);
  }
  for (; layers > 0; --layers) brush.canvas.pop_layer();
}

void FrameBuilder::draw_content(const Layer& layer, const Affine& transform, const Sampler& sample,
                                const Brush& brush) {
  std::visit(
      Overloaded{
          [](std::monostate) {},
          [&](const ShapeGroup& shapes) { shapes_.draw(shapes, transform, sample, brush); },
          [&](const Precomp& precomp) { draw_precomp(precomp, layer, transform, sample, brush); },
          [&](const Solid& solid) {
            brush.fill(solid.rectangle, {to_bytes(sample.color(solid.color))}, transform);
          },
          [&](const ImageContent& image) { draw_image(image, transform, brush); },
          [&](const TextContent& text) {
            text_.draw(text, layer.masks, transform, sample, brush);
          }},
      layer.content);
}

void FrameBuilder::draw_precomp(const Precomp& precomp, const Layer& layer, const Affine& transform,
                                const Sampler& sample, const Brush& brush) {
  Sampler inside{(sample.time - precomp.start) / precomp.stretch,
                 instance_within(sample.instance, precomp), sample.overrides};
  if (precomp.remapped_time) {
    inside.time = sample(*precomp.remapped_time) * frame_rate_;
    // Seconds in a float land beside the whole frames that were meant.
    if (std::abs(inside.time - std::round(inside.time)) < 1e-4) {
      inside.time = std::round(inside.time);
    }
    // Remapping to the very end shows the last frame, not a blank one.
    if (inside.time == layer.out_point) inside.time -= 1;
  }
  brush.canvas.push_layer();
  draw_layers(*precomp.layers, transform, inside, brush);
  if (precomp.clip) {
    brush.canvas.pop_layer_clipped(Rect::from_corners({0, 0}, *precomp.clip), transform);
  } else {
    brush.canvas.pop_layer();
  }
}

}  // namespace gnomon::lottie
