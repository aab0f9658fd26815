#pragma once

#include <vector>

#include "gnomon/gpu/buffer.hpp"

#include "lights/cluster_grid.hpp"
#include "slots.hpp"

namespace gnomon::detail {

/// The lamps in view, and for each cluster a list of those that may light it.
///
/// The CPU takes a few steps for each lamp, and the GPU writes the lists, with clusters.comp.glsl.
/// Their room is known beforehand, so none overflows and nothing is read back.
class LightClusters {
 public:
  void build(std::span<const PlacedLight> lamps, const CameraView& view, float exposure,
             gpu::ProgramVariants& program);
  void bind() const;

  const ClusterGrid& grid() const { return grid_; }
  /// The first lamps of the table, which ask for shadows, as indices of those that were given.
  std::span<const std::uint32_t> casting() const { return casting_; }

 private:
  /// Puts the lamps in the order of their nearest slice, and marks each in the masks.
  void sort_and_mark(std::span<const PlacedLight> lamps, Vec3 eye, float exposure);
  void write_lists(const CameraView& view, const gpu::Program& program);
  void warn_of_loop_limit();
  /// How many masks there are for 32 lamps: one for each column, row and slice, and one to spare.
  int masks_per_word() const { return grid_.size().x + grid_.size().y + grid_.size().z + 1; }

  ClusterGrid grid_;
  std::vector<std::array<Vec4, texels_per_lamp>> lamps_;
  std::vector<std::uint32_t> casting_;
  std::vector<std::uint32_t> masks_;
  // For each slice, the first word with a lamp that reaches it and the end: casting, then plain.
  std::array<glm::uvec4, most_slices> slice_words_{};
  bool warned_ = false;

  gpu::StreamTable lamp_table_{gpu::Format::rgba32f, "lamps"};
  gpu::StreamTable mask_table_{gpu::Format::r32ui, "lamp masks"};
  gpu::Buffer lists_;
  gpu::BufferView lists_view_{gpu::Format::r32ui};
};

}  // namespace gnomon::detail
