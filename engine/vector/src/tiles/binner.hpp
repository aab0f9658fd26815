#pragma once

#include "gnomon/vector/internal/budget.hpp"

#include "coverage_cache.hpp"
#include "recording/display_list.hpp"

namespace gnomon::detail {

/// A filter's result: a blurred picture, and perhaps the content on top of it.
struct Surface {
  TileRect area;
  std::uint64_t key = 0;  ///< Names what it holds; 0 if nothing.
  int reduction = 1;
  std::vector<Pixel> blurred;  ///< Of `area`, at its `blurred_size`.

  /// The content is kept too, so that only its tiles that change are painted again.
  TileRect content_area;
  std::vector<Pixel> content;
  std::vector<std::uint64_t> content_keys;  ///< Of each tile's `TileList`.
  bool shows_content = false;

  /// The key of the content that shows in a tile: 0 for none.
  std::uint64_t content_key(int column, int row) const {
    const TileRect& in = content_area;
    if (!shows_content || column < in.left || column >= in.right || row < in.top ||
        row >= in.bottom)
      return 0;
    return content_keys[static_cast<std::size_t>(row - in.top) * in.columns() + (column - in.left)];
  }
};

/// A display list with everything that its nodes need in order to be painted.
struct Picture {
  const DisplayList& list;
  const CoverageCache& coverage;
  std::span<const CoverageCache::Id> coverage_ids;  ///< For each shape.
  std::span<const Surface> surfaces;                ///< For each filter.
};

/// What one node does in one tile.
struct TileCommand {
  static constexpr std::uint32_t none = 0;

  const AlphaTile* coverage = nullptr;  ///< A shape's; null where it covers the whole tile.
  std::uint32_t node = 0;
  std::uint32_t next = none;
  std::uint32_t content = none;  ///< A group's first commands.
  std::uint32_t mask = none;     ///< `none` where the mask lets everything through.
};

/// The commands of one tile.
struct TileList {
  std::uint64_t key = 0;  ///< Names the pixels that they paint; 0 for transparency.
  std::uint32_t first = TileCommand::none;
  std::uint32_t last = TileCommand::none;

  /// The key's lowest bit says whether the pixels are all opaque.
  bool opaque() const { return (key & 1U) != 0; }
};

/// Sorts nodes into a list of commands for each tile. An opaque command drops those below it, and
/// a mask costs nothing in tiles where it hides all or nothing.
class Binner {
 public:
  /// `painted_pixels` is spent on the tiles that each node reaches.
  explicit Binner(Budget& painted_pixels) : budget_(painted_pixels) {}

  /// Bins the sibling nodes from `begin` up to `end`.
  void bin(const Picture& picture, std::uint32_t begin, std::uint32_t end, TileRect area);

  /// For each tile of the area, in rows.
  std::span<const TileList> lists() const { return std::span(lists_).first(tile_count_); }
  std::span<const TileCommand> commands() const { return std::span(commands_).first(used_); }
  std::size_t memory() const;

 private:
  /// The tile lists of the root, or of a group's content or mask.
  struct Layer {
    TileRect area;
    std::size_t first_list = 0;
  };

  Layer push_layer(TileRect area);
  TileList* list_at(const Layer& layer, int column, int row);
  void reserve_commands(std::size_t count);
  void append(TileList& list, const TileCommand& command, std::uint64_t key, bool opaque);

  void bin_nodes(const Picture& picture, std::uint32_t begin, std::uint32_t end,
                 const Layer& layer);
  void bin_shape(const Picture& picture, std::uint32_t node, const Layer& layer);
  void bin_group(const Picture& picture, std::uint32_t node, TileRect area, const Layer& layer);
  void bin_surface(const Picture& picture, std::uint32_t node, TileRect area, const Layer& layer);

  Budget& budget_;
  std::vector<TileList> lists_;  ///< A stack of layers.
  std::size_t tile_count_ = 0;
  std::vector<TileCommand> commands_;
  std::uint32_t used_ = 0;
};

}  // namespace gnomon::detail
