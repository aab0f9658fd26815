#include "tile_painter.hpp"

#include "filters/blur.hpp"

namespace gnomon::detail {

void TilePainter::paint(std::uint32_t first, PixelTile& tile) const {
  if (first == TileCommand::none) return kernels.fill(tile, 0);
  for (std::uint32_t index = first; index != TileCommand::none; index = commands[index].next) {
    const TileCommand& command = commands[index];
    const Node& node = picture.list.nodes[command.node];
    // On transparency, every way of compositing is a copy.
    const bool is_first = index == first;

    const Pixel* color = node.kind == Node::Kind::shape
                             ? std::get_if<Pixel>(&picture.list.shapes[node.index].shader)
                             : nullptr;
    if (color != nullptr && !is_first) {
      kernels.paint_color(tile, *color, command.coverage);
      continue;
    }

    PixelTile scratch;
    AlphaTile mask;
    PixelTile& source = is_first ? tile : scratch;
    const AlphaTile* coverage = command.coverage;
    BlendMode blend = BlendMode::normal;
    if (color != nullptr) {
      kernels.fill(source, *color);
    } else if (node.kind == Node::Kind::group) {
      const Group& group = picture.list.groups[node.index];
      coverage = paint_group(command, group, source, mask);
      blend = group.blend;
    } else {
      shade(node, source);
    }

    if (!is_first && blend == BlendMode::normal) {
      kernels.paint_tile(tile, source, coverage);
      continue;
    }
    if (coverage != nullptr) kernels.apply_coverage(source, *coverage);
    if (!is_first) kernels.blend(tile, source, blend);
  }
}

void TilePainter::shade_surface(const Surface& surface, PixelTile& tile) const {
  const TileList content{surface.content_key(column, row)};
  const auto load_content = [&](PixelTile& target) {
    const TileRect area = surface.content_area;
    const std::ptrdiff_t stride = area.pixel_size().width;
    kernels.load(target,
                 surface.content.data() + (row - area.top) * tile_height * stride +
                     (column - area.left) * tile_width,
                 stride);
  };
  if (content.opaque()) return load_content(tile);

  const int reduction = surface.reduction;
  const std::ptrdiff_t stride = blurred_size(surface.area.pixel_size(), reduction).width;
  const Pixel* const blurred = surface.blurred.data() +
                               (row - surface.area.top) * (tile_height / reduction) * stride +
                               (column - surface.area.left) * (tile_width / reduction);
  if (reduction == 1) {
    kernels.load(tile, blurred, stride);
  } else {
    kernels.enlarge(tile, blurred, stride, reduction);
  }
  if (content.key == 0) return;
  PixelTile above;
  load_content(above);
  kernels.paint_tile(tile, above, nullptr);
}

void TilePainter::shade(const Node& node, PixelTile& tile) const {
  if (node.kind == Node::Kind::filter) return shade_surface(picture.surfaces[node.index], tile);
  const Shape& shape = picture.list.shapes[node.index];
  const Vec2 origin{column * tile_width, row * tile_height};
  if (const auto* gradient = std::get_if<GradientShader>(&shape.shader)) {
    kernels.shade_gradient(
        tile, origin, *gradient,
        std::span(picture.list.ramps).subspan(gradient->first_segment, gradient->segment_count));
  } else {
    kernels.shade_bitmap(tile, origin, std::get<BitmapShader>(shape.shader));
  }
  if (shape.opacity != 255) kernels.fade(tile, shape.opacity);
}

/// Paints the content, and returns the coverage of the mask, if there is one in this tile.
const AlphaTile* TilePainter::paint_group(const TileCommand& command, const Group& group,
                                          PixelTile& tile, AlphaTile& mask) const {
  const AlphaTile* coverage = nullptr;
  if (group.mask && command.mask != TileCommand::none) {
    const TileCommand& only = commands[command.mask];
    const Node& node = picture.list.nodes[only.node];
    const MaskMode mode = *group.mask == MaskMode::ceiling ? MaskMode::alpha : *group.mask;
    if (mode == MaskMode::alpha && only.next == TileCommand::none &&
        node.kind == Node::Kind::shape && picture.list.shapes[node.index].opaque) {
      coverage = only.coverage;
    } else {
      paint(command.mask, tile);
      kernels.to_coverage(tile, mode, mask);
      coverage = &mask;
    }
  }
  paint(command.content, tile);
  if (group.mask == MaskMode::ceiling && coverage != nullptr) {
    for (int i = 0; i < tile_area; ++i) {
      const Pixel alpha = tile.values[i] >> 24U;
      const Pixel most = coverage->values[i];
      mask.values[i] = alpha <= most ? 255 : (most * 255 + alpha / 2) / alpha;
    }
    coverage = &mask;
  }
  if (group.recolor) kernels.recolor(tile, *group.recolor);
  if (group.opacity != 255) kernels.fade(tile, group.opacity);
  return coverage;
}

}  // namespace gnomon::detail
