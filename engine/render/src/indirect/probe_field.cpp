#include "indirect/probe_field.hpp"

#include <bit>

#include <glm/packing.hpp>

namespace gnomon::detail {
namespace {

/// For 0 to 65504. It drops what lies below the last place.
std::uint64_t half_bits(float value) {
  const float kept = value > 0 ? std::min(value, 65504.0F) : 0;
  if (kept < 0x1p-14F) return static_cast<std::uint64_t>(kept * 0x1p24F);
  return (std::bit_cast<std::uint32_t>(kept) - (112U << 23) + 0x1000) >> 13;
}

/// As find_cell in probes.glsl.
void insert_cell(GridPoint cell, glm::uvec2 list, ProbeField& field) {
  const glm::uvec4 low = glm::uvec4(cell.index, cell.level) & 0xFFFFU;
  const glm::uvec2 key(low.x | low.y << 16, low.z | low.w << 16);
  std::uint32_t place = (key.x * cell_hash_x + key.y * cell_hash_y) >> 15;
  while (field.table[place % field.hash_size].w != 0) ++place;
  field.table[place % field.hash_size] = {key, list};
}

/// As unpack_entry in probes.glsl.
glm::uvec4 entry_for(const ProbeShape& probe, GridPoint cell, std::uint32_t corner,
                     std::uint32_t tile) {
  const Vec3 place = ((probe.position - cell.position()) / probe.size + 0.5F) / 2.0F;
  return {glm::packUnorm2x16(place),
          glm::packUnorm2x16({place.z, 0}) |
              glm::packUnorm4x8({0, 0, probe.depth, probe.bend / most_bend}),
          glm::packSnorm4x8({probe.normal(), probe.area}),
          tile << 4 | (probe.confined ? 8 : 0) | corner};
}

/// Its own tile in the field before, or else that of a probe which stood for its surface then.
std::uint32_t tile_before(const ProbeCache& cache, const LightProbe& probe,
                          const ProbeField& previous) {
  auto found = previous.tile_of.find(probe.serial);
  for (int up = 0; up < 6 && found == previous.tile_of.end(); ++up) {
    const auto other =
        cache.find(std::ilogb(probe.size) + up, probe.position, probe.normal(), probe.normal());
    if (other) found = previous.tile_of.find(cache[*other].serial);
  }
  return found != previous.tile_of.end() ? found->second : no_tile;
}

void pack_atlas(std::span<const ProbeTile> tiles, ParallelWork& work, ProbeField& field) {
  std::vector<float> peaks(tiles.size() + 1, 1e-20F);
  work.for_each(tiles.size(), [&](std::size_t i) {
    for (const auto& row : tiles[i]) {
      for (const Vec4& texel : row) peaks[i] = std::max({peaks[i], texel.r, texel.g, texel.b});
    }
  });
  field.scale = std::ldexp(1.0F, 14 - std::ilogb(std::min(std::ranges::max(peaks), 1e30F)));

  const auto rows = static_cast<int>(tiles.size() / probe_tiles_across + 1);
  field.atlas_size = {probe_tiles_across * probe_tile_width, rows * radiance_side};
  field.atlas.resize(field.atlas_size.area());
  work.for_each(tiles.size(), [&](std::size_t i) {
    for (std::size_t y = 0; y < radiance_side; ++y) {
      std::size_t place = (i / probe_tiles_across * radiance_side + y) * field.atlas_size.width +
                          i % probe_tiles_across * probe_tile_width;
      for (const Vec4& texel : tiles[i][y]) {
        const Vec3 light = Vec3(texel) * field.scale;
        field.atlas[place++] = half_bits(light.r) | half_bits(light.g) << 16 |
                               half_bits(light.b) << 32 | half_bits(texel.a) << 48;
      }
    }
  });
}

}  // namespace

void pack_field(const ProbeCache& cache, std::span<const SelectedCell> cells,
                std::span<const ProbeSlot> shown, std::span<const ProbeTile> tiles,
                const ProbeField* previous, ParallelWork& work, ProbeField& field) {
  field.hash_size = std::bit_ceil(4 * cells.size() + 1);
  field.table.resize(field.hash_size);
  std::vector<std::uint32_t> tile_of_slot(cache.slot_count());
  for (std::uint32_t tile = 0; tile < shown.size(); ++tile) {
    const LightProbe& probe = cache[shown[tile]];
    field.tile_of[probe.serial] = tile_of_slot[shown[tile]] = tile;
    for (int quad = 0; quad < sight_quads; quad += 2)
      field.table.emplace_back(probe.sight[quad], probe.sight[quad + 1]);
    field.table.emplace_back(previous != nullptr ? tile_before(cache, probe, *previous) : no_tile);
  }

  field.levels = glm::ivec2(cells.empty() ? 0 : cells.front().point.level);
  for (const SelectedCell& cell : cells) {
    const std::size_t first = field.table.size();
    for (int corner = 0; corner < 8; ++corner) {
      for (const ProbeSlot slot : cache.at(cell.point.corner(corner)))
        field.table.push_back(entry_for(cache[slot], cell.point, corner, tile_of_slot[slot]));
    }
    if (field.table.size() > first) insert_cell(cell.point, {first, field.table.size()}, field);
    field.levels.x = std::min(field.levels.x, cell.point.level);
  }
  pack_atlas(tiles, work, field);
}

}  // namespace gnomon::detail
