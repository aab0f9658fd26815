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

}  // namespace

void FrameBuilder::draw(const Composition& composition, const Affine& placement,
                        const Sampler& sample, const LottieSettings& settings, Canvas& canvas) {
  if (std::exchange(settings_, settings) != settings) forget_recordings();
  layers_recorded_ = 0;
  recordings_.next_frame(composition.main.expanded_count);
  frame_rate_ = composition.frame_rate;
  matrices_.clear();
  shapes_.next_frame(composition.limits);
  text_.next_frame();
  images_.next_frame(composition.limits);
  canvas.push_layer();
  draw_layers(composition.main.layers, placement, sample, 0,
              {canvas, settings.apply_opacity_to_layers});
  canvas.pop_layer_clipped(Rect::from_corners({0, 0}, composition.size), placement);
}

void FrameBuilder::draw_layers(const std::vector<Layer>& layers, const Affine& transform,
                               const Sampler& sample, std::size_t first_slot, const Brush& brush) {
  const LayerStack stack{layers, transform, sample, matrices_.size(), first_slot};
  matrices_.resize(stack.first_matrix + layers.size());
  for (int index = static_cast<int>(layers.size()) - 1; index >= 0; --index) {
    if (layers[index].shown) draw_layer(stack, index, brush);
  }
  matrices_.resize(stack.first_matrix);
}

/// Maps the layer's space to its composition's.
Affine FrameBuilder::matrix_of(const LayerStack& stack, int index) {
  std::optional<Affine>& known = matrices_[stack.first_matrix + index];
  if (known) return *known;
  const Layer& layer = stack.layers[index];
  if (layer.has_depth) return known.emplace(projected_matrix(stack.layers, index, stack.sample));
  const Affine own = flat_matrix(layer, stack.sample);
  return known.emplace(layer.parent == Layer::none ? own : matrix_of(stack, layer.parent) * own);
}

void FrameBuilder::draw_layer(const LayerStack& stack, int index, const Brush& brush) {
  const Layer& layer = stack.layers[index];
  const double time = stack.sample.time;
  if (time < layer.in_point || time >= layer.out_point ||
      std::holds_alternative<std::monostate>(layer.content)) {
    return;
  }
  brush.group(stack.sample.number(layer.transform.opacity), layer.blend, [&](const Brush& inner) {
    Affine transform = stack.transform * matrix_of(stack, index);
    for (auto effect = layer.effects.rbegin(); effect != layer.effects.rend(); ++effect) {
      const auto* const moves = std::get_if<TransformEffect>(&effect->content);
      if (moves != nullptr) transform = transform * effect_matrix(*moves, stack.sample);
    }
    if (layer.matte == Layer::none) return draw_with_effects(stack, layer, transform, inner);
    brush.canvas.push_layer();
    draw_with_effects(stack, layer, transform, inner);
    brush.canvas.begin_mask(layer.matte_mode);
    draw_layer(stack, layer.matte, {brush.canvas, brush.fades_layers});
    brush.canvas.pop_layer();
  });
}

LayerStyle FrameBuilder::style_for(const Effect& effect, const LayerStack& stack,
                                   const Layer& layer, const Affine& transform) const {
  const Sampler& sample = stack.sample;
  return std::visit(
      Overloaded{
          [&](const ShadowEffect& shadow) {
            const bool in_own_space = settings_.shadow_space == ShadowSpace::layer &&
                                      !std::holds_alternative<ShapeGroup>(layer.content) &&
                                      !std::holds_alternative<TextContent>(layer.content);
            return shadow_style(shadow, sample, in_own_space ? transform : stack.transform,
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
          [&](const TransformEffect& moves) {
            return LayerStyle{.opacity = sample(moves.opacity)};
          },
          [](const StrokeEffect&) { return LayerStyle{}; },
          [&](const ToneEffect& tones) {
            const Vec3 dark = sample(tones.dark);
            const Vec3 light = sample(tones.light);
            const Vec3 middle = tones.middle ? sample(*tones.middle) : (dark + light) / 2.0F;
            return LayerStyle{.recolor = Recolor{to_bytes({dark, 1}), to_bytes({middle, 1}),
                                                 to_bytes({light, 1}), sample(tones.amount)}};
          }},
      effect.content);
}

void FrameBuilder::draw_with_effects(const LayerStack& stack, const Layer& layer,
                                     const Affine& transform, const Brush& brush) {
  Brush inner = brush;
  std::optional<LayerStyle> left_to_shapes;
  const auto has_layer = [&](const Effect& effect) {
    return settings_.apply_shadows_to_layers ||
           !std::holds_alternative<ShadowEffect>(effect.content);
  };
  const auto hides_content = [](const StrokeEffect* stroke) {
    return stroke != nullptr && stroke->mode == StrokeEffect::Mode::alone;
  };
  for (auto effect = layer.effects.rbegin(); effect != layer.effects.rend(); ++effect) {
    const LayerStyle style = style_for(*effect, stack, layer, transform);
    if (has_layer(*effect)) {
      brush.canvas.push_layer(style);
    } else {
      inner.shadow = &left_to_shapes.emplace(style);
    }
    if (hides_content(std::get_if<StrokeEffect>(&effect->content)))
      brush.canvas.push_layer({.opacity = 0});
  }
  const bool is_masked = MaskBuilder::has_effect(layer.masks);
  if (is_masked) brush.canvas.push_layer();
  draw_content(stack, layer, transform, inner);
  if (is_masked) {
    masks_.draw(layer.masks, transform, stack.sample, brush.canvas);
    brush.canvas.pop_layer();
  }
  for (const Effect& effect : layer.effects) {
    const auto* const stroke = std::get_if<StrokeEffect>(&effect.content);
    if (hides_content(stroke)) brush.canvas.pop_layer();
    if (stroke != nullptr) masks_.draw(*stroke, layer.masks, transform, stack.sample, brush.canvas);
    if (has_layer(effect)) brush.canvas.pop_layer();
  }
}

template <class Draw>
void FrameBuilder::draw_or_replay(const LayerStack& stack, const Layer& layer,
                                  const Affine& transform, std::optional<std::size_t> still_period,
                                  const Brush& brush, const Draw& draw) {
  const auto record = [&] {
    ++layers_recorded_;
    draw();
  };
  if (!still_period || brush.shadow != nullptr) return record();
  detail::Hash key;
  key.add(generation_ << 32U | *still_period).add(transform).add(brush.opacity, 0);
  recordings_.draw(stack.first_slot + layer.expanded_index, key.value(), brush.canvas, record);
}

void FrameBuilder::draw_content(const LayerStack& stack, const Layer& layer,
                                const Affine& transform, const Brush& brush) {
  const Sampler& sample = stack.sample;
  std::visit(
      Overloaded{
          [](std::monostate) {},
          [&](const ShapeGroup& shapes) {
            draw_or_replay(stack, layer, transform, layer.shape_changes.still_period(sample.time),
                           brush, [&] { shapes_.draw(shapes, transform, sample, brush); });
          },
          [&](const Precomp& precomp) { draw_precomp(precomp, stack, layer, transform, brush); },
          [&](const Solid& solid) {
            brush.fill(solid.rectangle, {to_bytes(sample.color(solid.color)), solid.alpha},
                       transform);
          },
          [&](const ImageAsset* image) { images_.draw(*image, transform, sample, brush); },
          [&](const TextContent& text) {
            text_.draw(text, layer.masks, transform, sample, brush);
          }},
      layer.content);
}

void FrameBuilder::draw_precomp(const Precomp& precomp, const LayerStack& stack, const Layer& layer,
                                const Affine& transform, const Brush& brush) {
  const Sampler& sample = stack.sample;
  Sampler inside = sample;
  inside.time = (sample.time - precomp.start) / precomp.stretch;
  inside.instance = instance_within(sample.instance, precomp);
  if (precomp.remapped_time) {
    inside.time = sample(*precomp.remapped_time) * frame_rate_;
    // Seconds in a float are not exact, so a time very near a whole frame means that frame.
    if (std::abs(inside.time - std::round(inside.time)) < 1e-4) {
      inside.time = std::round(inside.time);
    }
    // Remapping to the very end shows the last frame, not a blank one.
    if (inside.time == layer.out_point) inside.time -= 1;
  }
  draw_or_replay(
      stack, layer, transform, precomp.list->changes.still_period(inside.time), brush, [&] {
        brush.canvas.push_layer();
        draw_layers(precomp.list->layers, transform, inside,
                    stack.first_slot + layer.expanded_index + 1, brush);
        if (precomp.clip) {
          brush.canvas.pop_layer_clipped(Rect::from_corners({0, 0}, *precomp.clip), transform);
        } else {
          brush.canvas.pop_layer();
        }
      });
}

}  // namespace gnomon::lottie
