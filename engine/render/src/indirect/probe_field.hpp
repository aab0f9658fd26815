#pragma once

#include "gnomon/core/size.hpp"

#include "indirect/cell_selection.hpp"
#include "indirect/probe_cache.hpp"

namespace gnomon::detail {

/// A probe's light as the GPU has it: bounced radiance, and the share of the environment that gets
/// through. First by the direction that it comes from, then by the way that a surface faces.
using ProbeTile = std::array<std::array<Vec4, probe_tile_width>, radiance_side>;

/// That on the probe's own surface.
inline Vec4 own_light(const ProbeTile& tile) {
  return tile[irradiance_side / 2][radiance_side + irradiance_side / 2];
}

/// The light for one view, in the form that lighting/probes.glsl reads. It never changes.
struct ProbeField {
  /// The memory that a probe takes in the fields of a view, with their copies on the GPU.
  static constexpr std::size_t bytes_per_probe = 6000;

  /// The hash table of cells, then a record for each probe, then the cells' lists of probes.
  std::vector<glm::uvec4> table;
  std::uint32_t hash_size = 0;
  Size atlas_size;
  std::vector<std::uint64_t> atlas;  ///< Tiles, in four half floats a texel.
  float scale = 1;                   ///< What radiance is multiplied by in them.

  DVec3 origin{0};
  CellSpacing spacing;
  glm::ivec2 levels{0};  ///< The finest and the coarsest.
  float openness = 1;    ///< The share of the environment for a point that no probe serves.
  Vec2 mean_lux{0};      ///< On what is in view: without bounced light, and with it.
  float sky = 0;         ///< The environment's mean radiance.
  std::unordered_map<std::uint64_t, std::uint32_t> tile_of;  ///< By a probe's serial.
};

/// Fills in all that is about cells and probes. `shown` has the probes at the cells' corners. Each
/// probe's record names the tile in `previous`, if given, from which its light is to fade.
void pack_field(const ProbeCache& cache, std::span<const SelectedCell> cells,
                std::span<const ProbeSlot> shown, std::span<const ProbeTile> tiles,
                const ProbeField* previous, ParallelWork& work, ProbeField& field);

}  // namespace gnomon::detail
