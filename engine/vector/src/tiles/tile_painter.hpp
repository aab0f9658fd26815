#pragma once

#include "binner.hpp"

namespace gnomon::detail {

/// Runs the commands of one tile.
struct TilePainter {
  const Picture& picture;
  std::span<const TileCommand> commands;
  const Kernels& kernels;
  int column;
  int row;

  /// Replaces `tile` with what the commands from `first` on paint.
  void paint(std::uint32_t first, PixelTile& tile) const;

 private:
  void shade_surface(const Surface& surface, PixelTile& tile) const;
  void shade(const Node& node, PixelTile& tile) const;
  const AlphaTile* paint_group(const TileCommand& command, const Group& group, PixelTile& tile,
                               AlphaTile& mask) const;
};

}  // namespace gnomon::detail
