#include "paint_shader.hpp"

#include "gnomon/core/internal/unit_range.hpp"
#include "gnomon/vector/internal/cubic.hpp"
#include "gnomon/vector/internal/hash.hpp"

namespace gnomon::detail {
namespace {

Pixel times(Pixel channel, Pixel factor) { return (channel * factor + 127) / 255; }

bool set_color(Shape& shape, Pixel color) {
  shape.shader = color;
  shape.opacity = 255;
  shape.opaque = color >> 24U == 255;
  shape.paint_key = Hash().add(color).value();
  return color != 0;
}

std::array<float, 4> channels_of(Rgba8 c) {
  return {static_cast<float>(c.r), static_cast<float>(c.g), static_cast<float>(c.b),
          static_cast<float>(c.a)};
}

/// `path_from_gradient` has no inverse if the gradient has no extent; SVG then paints the last
/// stop.
bool set_gradient(Shape& shape, GradientShader gradient, const Affine& path_from_gradient,
                  std::span<const GradientStop> stops, float opacity,
                  std::vector<RampSegment>& ramps) {
  if (stops.empty()) return false;
  const std::optional<Affine> inverse = (shape.transform * path_from_gradient).inverse();
  if (!inverse || stops.size() == 1) {
    return set_color(shape, premultiplied(stops.back().color, opacity));
  }
  gradient.gradient_from_pixel = *inverse;
  gradient.first_segment = ramps.size();
  gradient.segment_count = stops.size() - 1;

  shape.opacity = to_byte(opacity);
  shape.opaque = shape.opacity == 255 && !gradient.conical;
  Hash key;
  key.add(*inverse).add(gradient.center).add(shape.opacity * 2 + (gradient.radial ? 1 : 0));
  key.add(gradient.focus_radius, static_cast<float>(gradient.spread));
  float start = 0;
  for (std::size_t i = 0; i < stops.size(); ++i) {
    const float end = stops[i].offset > start ? std::min(stops[i].offset, 1.0F) : start;
    key.add(end, 0).add(std::bit_cast<Pixel>(stops[i].color));
    shape.opaque = shape.opaque && stops[i].color.a == 255;
    if (i > 0) {
      RampSegment segment{start, 1 / std::max(end - start, 1e-6F), channels_of(stops[i - 1].color),
                          channels_of(stops[i].color)};
      for (std::size_t c = 0; c < 4; ++c) segment.change[c] -= segment.color[c];
      if (end == start) segment.start -= 2e-6F;  // On a sharp stop, the later colour wins.
      ramps.push_back(segment);
    }
    start = end;
  }
  shape.shader = gradient;
  shape.paint_key = key.value();
  return shape.opacity != 0;
}

bool set_bitmap(Shape& shape, const BitmapPaint& paint, const Affine& pixel_from_texel,
                float opacity) {
  const BitmapLevels& bitmap = *paint.bitmap->levels();
  const std::optional<Affine> inverse = pixel_from_texel.inverse();
  if (!inverse) return false;
  // The smallest level that still has a texel for each pixel, in the least reduced direction.
  std::size_t level = 0;
  float reduction = 1;
  const float texels_per_pixel = 1 / pixel_from_texel.max_scale();
  while (level + 1 < bitmap.levels.size() && texels_per_pixel * reduction > 1.99F) {
    ++level;
    reduction /= 2;
  }
  shape.shader =
      BitmapShader{&bitmap.levels[level], Affine::scaling({reduction, reduction}) * *inverse,
                   bitmap.repeats, paint.smooth};
  shape.opacity = to_byte(opacity);
  shape.opaque = bitmap.opaque && shape.opacity == 255;
  shape.paint_key =
      Hash().add(*inverse).add(bitmap.id).add(shape.opacity * 2 + (paint.smooth ? 1 : 0)).value();
  return shape.opacity != 0;
}

}  // namespace

Pixel premultiplied(Rgba8 color, float opacity) {
  const Pixel alpha = to_byte(std::min(opacity, 1.0F) * static_cast<float>(color.a) / 255);
  return times(color.r, alpha) | times(color.g, alpha) << 8U | times(color.b, alpha) << 16U |
         alpha << 24U;
}

bool set_paint(Shape& shape, const Paint& paint, std::vector<RampSegment>& ramps) {
  if (const auto* linear = std::get_if<LinearGradient>(&paint.source)) {
    const Vec2 along = linear->end - linear->start;
    const Affine axes{along.x, along.y, -along.y, along.x, linear->start.x, linear->start.y};
    return set_gradient(shape, {.spread = linear->spread}, paint.transform * axes, linear->stops,
                        paint.opacity, ramps);
  }
  if (const auto* radial = std::get_if<RadialGradient>(&paint.source)) {
    const float radius = std::max(radial->radius, 0.0F);
    Vec2 focus = radius > 0 ? radial->focus_offset / radius : Vec2(0);
    GradientShader shader{.radial = true, .spread = radial->spread};
    if (radial->focus_radius && radius > 0) {
      shader.focus_radius = *radial->focus_radius / radius;
      shader.conical = shader.focus_radius > 0 || length(focus) > 0.99F;
    } else if (length(focus) > 0.99F) {
      focus = unit(focus) * 0.99F;
    }
    shader.center = -focus;
    const Vec2 origin = radial->center + focus * radius;
    return set_gradient(shape, shader,
                        paint.transform * Affine{radius, 0, 0, radius, origin.x, origin.y},
                        radial->stops, paint.opacity, ramps);
  }
  if (const auto* bitmap = std::get_if<BitmapPaint>(&paint.source)) {
    return set_bitmap(shape, *bitmap, shape.transform * paint.transform, paint.opacity);
  }
  return set_color(shape, premultiplied(std::get<Rgba8>(paint.source), paint.opacity));
}

void fade_paint(Shape& shape, std::uint8_t opacity) {
  if (const Pixel* color = std::get_if<Pixel>(&shape.shader)) {
    Pixel faded = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
      faded |= times(*color >> shift & 0xFFU, opacity) << shift;
    }
    set_color(shape, faded);
  } else {
    shape.opacity = times(shape.opacity, opacity);
    shape.opaque = false;
    shape.paint_key = Hash().add(shape.paint_key).add(opacity).value();
  }
}

}  // namespace gnomon::detail
