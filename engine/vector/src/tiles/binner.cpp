#include "binner.hpp"

#include <bit>
#include <utility>

#include "gnomon/core/error.hpp"

#include "memory.hpp"

namespace gnomon::detail {
namespace {

/// Both keys are well mixed already, so one multiplication is enough.
std::uint64_t chained(std::uint64_t before, std::uint64_t after) {
  return (std::rotl(before, 23) ^ after) * 0x9E3779B97F4A7C15U;
}

std::uint64_t with_opacity(std::uint64_t key, bool opaque) {
  return (key & ~std::uint64_t{1}) | (opaque ? 1U : 0U);
}

/// Puts `other` on top of `list`.
inline void splice(TileList& list, TileList other, TileCommand* commands) {
  if (other.opaque()) {
    list = other;
    return;
  }
  // An empty list's last command is the unused one at `none`, so that case needs no branch.
  commands[list.last].next = other.first;
  list = {with_opacity(chained(list.key, other.key), list.opaque()),
          list.first == TileCommand::none ? other.first : list.first, other.last};
}

enum class Passes : std::uint8_t { nothing, some, all };

Passes what_passes(const TileList& mask, MaskMode mode) {
  const bool empty = mask.first == TileCommand::none;
  switch (mode) {
    case MaskMode::alpha:
    case MaskMode::ceiling:
      if (mask.opaque()) return Passes::all;
      return empty ? Passes::nothing : Passes::some;
    case MaskMode::inverted_alpha:
      if (mask.opaque()) return Passes::nothing;
      return empty ? Passes::all : Passes::some;
    case MaskMode::luminance: return empty ? Passes::nothing : Passes::some;
    default: return empty ? Passes::all : Passes::some;
  }
}

}  // namespace

void Binner::bin(const Picture& picture, std::uint32_t begin, std::uint32_t end, TileRect area) {
  lists_.clear();
  used_ = TileCommand::none + 1;
  reserve_commands(0);
  tile_count_ = area.count();
  bin_nodes(picture, begin, end, push_layer(area));
}

Binner::Layer Binner::push_layer(TileRect area) {
  const Layer layer{area, lists_.size()};
  budget_.spend(area.count() * tile_area);
  lists_.resize(lists_.size() + area.count());
  return layer;
}

TileList* Binner::list_at(const Layer& layer, int column, int row) {
  return lists_.data() + layer.first_list +
         static_cast<std::size_t>(row - layer.area.top) * layer.area.columns() +
         (column - layer.area.left);
}

void Binner::reserve_commands(std::size_t count) {
  const std::size_t needed = used_ + count;
  if (needed <= commands_.size()) return;
  if (needed > INT32_MAX) throw Error("too many shapes cover this many pixels");
  commands_.resize(std::bit_ceil(needed));
}

void Binner::append(TileList& list, const TileCommand& command, std::uint64_t key, bool opaque) {
  const std::uint32_t index = used_++;
  commands_[index] = command;
  splice(list, {with_opacity(key, opaque), index, index}, commands_.data());
}

void Binner::bin_nodes(const Picture& picture, std::uint32_t begin, std::uint32_t end,
                       const Layer& layer) {
  for (std::uint32_t index = begin; index < end; index = picture.list.nodes[index].end) {
    const Node& node = picture.list.nodes[index];
    const TileRect area = tiles_under(node.bounds) & layer.area;
    if (area.empty()) continue;
    switch (node.kind) {
      case Node::Kind::shape: bin_shape(picture, index, layer); break;
      case Node::Kind::group: bin_group(picture, index, area, layer); break;
      case Node::Kind::filter: bin_surface(picture, index, area, layer); break;
    }
  }
}

void Binner::bin_shape(const Picture& picture, std::uint32_t node, const Layer& layer) {
  const std::uint32_t index = picture.list.nodes[node].index;
  const Shape& shape = picture.list.shapes[index];
  const Coverage coverage = picture.coverage.get(picture.coverage_ids[index]);
  const TileRect area = layer.area;
  // Inside a shape only the paint matters, so a tile there stays the same as the shape moves.
  const std::uint64_t inside_key = with_opacity(shape.paint_key, shape.opaque);
  const std::uint64_t edge_key = with_opacity(picture.list.nodes[node].key, false);
  const std::uint32_t used_before = used_;
  for (const TileRun& run : coverage.runs) {
    const int top = std::max<int>(run.top, area.top);
    const int rows = std::min<int>(run.bottom, area.bottom) - top;
    if (run.column < area.left || run.column >= area.right || rows <= 0) continue;
    reserve_commands(rows);

    const bool solid = run.alpha == TileRun::solid;
    const TileCommand command{solid ? nullptr : &coverage.tiles[run.alpha], node};
    const std::uint64_t key = solid ? inside_key : edge_key;
    TileList* const lists = list_at(layer, run.column, top);
    TileCommand* const commands = commands_.data();
    const std::uint32_t first = std::exchange(used_, used_ + rows);
    for (int row = 0; row < rows; ++row) {
      commands[first + row] = command;
      splice(lists[row * area.columns()], {key, first + row, first + row}, commands);
    }
  }
  budget_.spend(std::size_t{used_ - used_before} * tile_area);
}

void Binner::bin_surface(const Picture& picture, std::uint32_t node, TileRect area,
                         const Layer& layer) {
  const Surface& surface = picture.surfaces[picture.list.nodes[node].index];
  budget_.spend(area.count() * tile_area);
  reserve_commands(area.count());
  for (int row = area.top; row < area.bottom; ++row) {
    for (int column = area.left; column < area.right; ++column) {
      // Behind opaque content, a shadow can change without changing the tile.
      const TileList content{surface.content_key(column, row)};
      append(*list_at(layer, column, row), {.node = node},
             content.opaque() ? content.key : surface.key, content.opaque());
    }
  }
}

void Binner::bin_group(const Picture& picture, std::uint32_t node, TileRect area,
                       const Layer& layer) {
  const Group& group = picture.list.groups[picture.list.nodes[node].index];
  const bool plain = group.is_plain();
  if (plain && !group.mask) return bin_nodes(picture, node + 1, group.mask_begin, layer);

  const Layer content = push_layer(area);
  bin_nodes(picture, node + 1, group.mask_begin, content);
  const Layer mask = push_layer(group.mask ? area : TileRect{});
  bin_nodes(picture, group.mask_begin, picture.list.nodes[node].end, mask);

  reserve_commands(area.count());
  const bool stays_opaque = group.opacity == 255 && group.blend == BlendMode::normal;
  std::size_t tile = 0;
  for (int row = area.top; row < area.bottom; ++row) {
    for (TileList& list : std::span(list_at(layer, area.left, row), area.columns())) {
      const TileList& inside = lists_[content.first_list + tile];
      const std::size_t mask_list = mask.first_list + tile++;
      if (inside.first == TileCommand::none) continue;
      const Passes passes = group.mask ? what_passes(lists_[mask_list], *group.mask) : Passes::all;
      const std::uint64_t key = chained(inside.key, group.key);
      if (passes == Passes::some) {
        append(list, {.node = node, .content = inside.first, .mask = lists_[mask_list].first},
               chained(key, std::rotl(lists_[mask_list].key, 7)), false);
      } else if (passes == Passes::all && plain) {
        splice(list, inside, commands_.data());
      } else if (passes == Passes::all) {
        append(list, {.node = node, .content = inside.first}, key, stays_opaque && inside.opaque());
      }
    }
  }
  lists_.resize(content.first_list);
}

std::size_t Binner::memory() const { return bytes_held(lists_, commands_); }

}  // namespace gnomon::detail
