// Source-over compositing and masks. A part of kernels.cpp.
// NOLINTBEGIN(misc-definitions-in-headers)

void fill(PixelTile& tile, Pixel color) {
  for (int i = 0; i < tile_area; i += lanes) store_at(tile, i, all_pixels(color));
}

void load(PixelTile& tile, const Pixel* source, std::ptrdiff_t stride) {
  for (int y = 0; y < tile_height; ++y, source += stride) {
    for (int x = 0; x < tile_width; x += lanes) {
      store_at(tile, y * tile_width + x, hn::LoadU(as_pixels, source + x));
    }
  }
}

void store(const PixelTile& tile, void* target, std::ptrdiff_t stride) {
  auto* row = static_cast<Pixel*>(target);
  for (int y = 0; y < tile_height; ++y) {
    for (int x = 0; x < tile_width; x += lanes) {
      hn::StoreU(load_at(tile, y * tile_width + x), as_pixels, row + y * stride + x);
    }
  }
}

void paint_color(PixelTile& tile, Pixel color, const AlphaTile* coverage) {
  const Pixels source = all_pixels(color);
  if (coverage == nullptr) {
    for (int i = 0; i < tile_area; i += lanes) store_at(tile, i, over(source, load_at(tile, i)));
    return;
  }
  for (int i = 0; i < tile_area; i += lanes) {
    store_at(tile, i, over(scaled(source, load_at(*coverage, i)), load_at(tile, i)));
  }
}

void paint_tile(PixelTile& tile, const PixelTile& source, const AlphaTile* coverage) {
  if (coverage == nullptr) {
    for (int i = 0; i < tile_area; i += lanes) {
      store_at(tile, i, over(load_at(source, i), load_at(tile, i)));
    }
    return;
  }
  for (int i = 0; i < tile_area; i += lanes) {
    store_at(tile, i, over(scaled(load_at(source, i), load_at(*coverage, i)), load_at(tile, i)));
  }
}

void fade(PixelTile& tile, std::uint8_t opacity) {
  for (int i = 0; i < tile_area; i += lanes) {
    store_at(tile, i, scaled(load_at(tile, i), all_pixels(opacity)));
  }
}

void apply_coverage(PixelTile& tile, const AlphaTile& coverage) {
  for (int i = 0; i < tile_area; i += lanes) {
    store_at(tile, i, scaled(load_at(tile, i), load_at(coverage, i)));
  }
}

void to_coverage(const PixelTile& mask, MaskMode mode, AlphaTile& coverage) {
  const bool by_alpha = mode == MaskMode::alpha || mode == MaskMode::inverted_alpha;
  const bool inverted = mode == MaskMode::inverted_alpha || mode == MaskMode::inverted_luminance;
  for (int i = 0; i < tile_area; i += lanes) {
    Pixels value = alpha_of(load_at(mask, i));
    if (!by_alpha) {  // The weights of SVG's luminance masks.
      const Colors c = colors_of(load_at(mask, i));
      value = to_whole(c.r * all(0.2125F) + c.g * all(0.7154F) + c.b * all(0.0721F));
    }
    store_at(coverage, i, value ^ all_pixels(inverted ? 255 : 0));
  }
}

void cast_shadow(const Plane& shadow, Pixel color) {
  Pixel* const end = shadow.row(shadow.size.height);
  for (Pixel* pixels = shadow.pixels; pixels != end; pixels += lanes) {
    hn::StoreU(scaled(all_pixels(color), alpha_of(hn::LoadU(as_pixels, pixels))), as_pixels,
               pixels);
  }
}

// NOLINTEND(misc-definitions-in-headers)
