#pragma once

#include <vector>

#include <glm/gtc/type_precision.hpp>

#include "lights/active_lights.hpp"

namespace gnomon::detail {

/// Cuts a view into clusters, which are tiles of the picture times slices of depth, and finds the
/// box of clusters around each lamp. Olsson et al., "Clustered Deferred and Forward Shading", 2012.
class ClusterGrid {
 public:
  /// The clusters that a lamp may reach, as column, row and slice.
  struct Box {
    std::uint32_t lamp;  ///< In ActiveLights::lamps().
    glm::u8vec3 first;
    glm::u8vec3 end;
    bool casts;
  };

  /// Tiles grow until there are at most `most_entries`, or one tile is left.
  void fit(std::span<const PlacedLight> lamps, const CameraView& view, std::size_t most_entries);

  /// Of the lamps in view.
  std::span<const Box> boxes() const { return boxes_; }
  glm::ivec3 size() const { return size_; }
  int cluster_count() const { return size_.x * size_.y * size_.z; }
  int tile_pixels() const { return 1 << tile_shift_; }
  /// The scale and the offset that take a depth to what slice_at in clusters.glsl takes.
  Vec2 slicing() const { return slicing_; }
  /// The least and the greatest depth that a lamp reaches.
  Vec2 depths() const { return depths_; }
  /// The sum of the boxes' volumes.
  std::size_t entries() const { return entries_; }
  /// The most boxes around one cluster. This takes a step for each entry.
  std::uint32_t fullest_cluster() const;

 private:
  void choose_slices(std::span<const PlacedLight> lamps, const CameraView& view);
  int slice_at(float depth) const;
  void count(Size picture);

  std::vector<Box> boxes_;
  glm::ivec3 size_{1};
  int tile_shift_ = 0;
  Vec2 slicing_{0, 1};
  Vec2 depths_{0};
  std::size_t entries_ = 0;
};

}  // namespace gnomon::detail
