#pragma once

#include <vector>

#include "gnomon/gpu/buffer.hpp"

#include "lights/active_lights.hpp"
#include "slots.hpp"

namespace gnomon::detail {

/// For each square of the picture, the lamps that may light it.
class LightTiles {
 public:
  static constexpr int tile_size = 1 << tile_shift;  ///< Pixels.

  static int tiles_for(int pixels) { return (pixels + tile_size - 1) / tile_size; }

  /// The lists hold indices into `lights.all()`.
  void build(const ActiveLights& lights, const CameraView& view);
  void bind() const;

 private:
  /// The tiles that one lamp covers in one row.
  struct Run {
    std::uint32_t lamp;
    std::uint32_t first_tile;
    std::uint32_t length;
  };
  /// A tile's part of `lamps_`. Those with shadows come last.
  struct Range {
    std::uint32_t first;
    std::uint32_t first_casting;
    std::uint32_t end;
  };

  void add_runs(std::uint32_t lamp, const BoundingSphere& volume, const CameraView& view);

  std::vector<Run> runs_;
  std::vector<Range> ranges_;
  std::vector<std::uint32_t> lamps_;
  gpu::StreamTable range_table_{gpu::Format::rgb32ui, "tile ranges"};
  gpu::StreamTable lamp_table_{gpu::Format::r32ui, "tile lamps"};
};

}  // namespace gnomon::detail
