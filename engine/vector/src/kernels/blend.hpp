// Blend modes, by W3C's Compositing and Blending Level 1, and recolouring. A part of kernels.cpp.
// NOLINTBEGIN(misc-definitions-in-headers)

HWY_INLINE Floats safely_divided(Floats a, Floats b) { return a / hn::Max(b, all(1e-6F)); }

HWY_INLINE Floats hard_light(Floats below, Floats above) {
  const Floats twice = above + above;
  return hn::IfThenElse(twice <= all(1), below * twice,
                        below + (twice - all(1)) * (all(1) - below));
}

HWY_INLINE Floats soft_light(Floats below, Floats above) {
  const Floats push = above + above - all(1);
  const Floats lifted = hn::IfThenElse(
      below <= all(0.25F), ((all(16) * below - all(12)) * below + all(4)) * below, hn::Sqrt(below));
  return below + push * hn::IfThenElse(push <= all(0), below * (all(1) - below), lifted - below);
}

HWY_INLINE Floats blend_channel(Floats below, Floats above, BlendMode mode) {
  const Floats one = all(1);
  switch (mode) {
    case BlendMode::multiply: return below * above;
    case BlendMode::screen: return below + above - below * above;
    case BlendMode::overlay: return hard_light(/*below=*/above, /*above=*/below);
    case BlendMode::darken: return hn::Min(below, above);
    case BlendMode::lighten: return hn::Max(below, above);
    case BlendMode::color_dodge: return hn::Min(one, safely_divided(below, one - above));
    case BlendMode::color_burn: return one - hn::Min(one, safely_divided(one - below, above));
    case BlendMode::hard_light: return hard_light(below, above);
    case BlendMode::soft_light: return soft_light(below, above);
    case BlendMode::difference: return hn::Abs(below - above);
    case BlendMode::exclusion: return below + above - all(2) * below * above;
    case BlendMode::add: return hn::Min(one, below + above);
    case BlendMode::hard_mix: return hn::IfThenElseZero(below + above >= all(0.999F), one);
    default: return above;
  }
}

HWY_INLINE Floats luminosity(const Colors& c) {
  return c.r * all(0.3F) + c.g * all(0.59F) + c.b * all(0.11F);
}
HWY_INLINE Floats weakest(const Colors& c) { return hn::Min(c.r, hn::Min(c.g, c.b)); }
HWY_INLINE Floats strongest(const Colors& c) { return hn::Max(c.r, hn::Max(c.g, c.b)); }

HWY_INLINE Colors with_saturation_of(const Colors& c, const Colors& other) {
  return (c + hn::Neg(weakest(c))) *
         safely_divided(strongest(other) - weakest(other), strongest(c) - weakest(c));
}

HWY_INLINE Colors with_luminosity_of(const Colors& c, const Colors& other) {
  const Floats level = luminosity(other);
  const Colors chroma = c + hn::Neg(luminosity(c));
  const Floats room = hn::Min(safely_divided(level, hn::Neg(weakest(chroma))),
                              safely_divided(all(1) - level, strongest(chroma)));
  return chroma * hn::Min(room, all(1)) + level;
}

HWY_INLINE Colors blend_colors(const Colors& below, const Colors& above, BlendMode mode) {
  switch (mode) {
    case BlendMode::hue: return with_luminosity_of(with_saturation_of(above, below), below);
    case BlendMode::saturation: return with_luminosity_of(with_saturation_of(below, above), below);
    case BlendMode::color: return with_luminosity_of(above, below);
    case BlendMode::luminosity: return with_luminosity_of(below, above);
    default:
      return {blend_channel(below.r, above.r, mode), blend_channel(below.g, above.g, mode),
              blend_channel(below.b, above.b, mode)};
  }
}

/// From 0 to 1. It divides, since dodge and burn need a full channel to give exactly 1.
HWY_INLINE Colors straight(const Colors& c, Floats alpha) {
  return {safely_divided(c.r, alpha), safely_divided(c.g, alpha), safely_divided(c.b, alpha)};
}

void blend(PixelTile& tile, const PixelTile& source, BlendMode mode) {
  const Floats per_level = all(1.0F / 255);
  for (int i = 0; i < tile_area; i += lanes) {
    const Colors below = colors_of(load_at(tile, i));
    const Colors above = colors_of(load_at(source, i));
    const Floats below_alpha = to_floats(alpha_of(load_at(tile, i)));
    const Floats above_alpha = to_floats(alpha_of(load_at(source, i)));
    const Floats overlap = below_alpha * above_alpha * per_level;
    const Colors blended =
        blend_colors(straight(below, below_alpha), straight(above, above_alpha), mode);
    const Colors result = blended * overlap + above * (all(1) - below_alpha * per_level) +
                          below * (all(1) - above_alpha * per_level);
    store_at(tile, i, packed(result, below_alpha + above_alpha - overlap));
  }
}

HWY_INLINE Colors all_colors(Rgba8 color) {
  return Colors{all(color.r), all(color.g), all(color.b)} * all(1.0F / 255);
}

void recolor(PixelTile& tile, const Recolor& colors) {
  for (int i = 0; i < tile_area; i += lanes) {
    const Colors before = colors_of(load_at(tile, i));
    const Floats alpha = to_floats(alpha_of(load_at(tile, i)));
    // Brightness is the channels' mean in linear light, as on the web, with a gamma of 2.
    const Floats twice_brightness =
        hn::Sqrt((before.r * before.r + before.g * before.g + before.b * before.b) * all(4.0F / 3));
    // The premultiplied weights of the outer colours.
    const Floats dark = hn::Max(alpha - twice_brightness, all(0));
    const Floats light = hn::Max(twice_brightness - alpha, all(0));
    const Colors after = all_colors(colors.dark) * dark + all_colors(colors.light) * light +
                         all_colors(colors.middle) * (alpha - dark - light);
    store_at(tile, i, packed(after * all(colors.amount) + before * all(1 - colors.amount), alpha));
  }
}

// NOLINTEND(misc-definitions-in-headers)
