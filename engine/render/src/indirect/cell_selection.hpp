#pragma once

#include "camera_view.hpp"
#include "indirect/light_probe.hpp"
#include "indirect/parallel_work.hpp"

namespace gnomon::detail {

/// How large cells may be at a distance from the eye. A level serves until the next would do.
struct CellSpacing {
  float least = 0;
  float per_metre = 0;

  /// A share of the picture, so that their number is the same at any scale.
  static CellSpacing of(const CameraView& camera);
  CellSpacing times(float factor) const { return {least * factor, per_metre * factor}; }
  float at(float distance) const { return least + per_metre * distance; }
};

/// What a camera needs of the probes.
struct ProbeView {
  CameraView camera;
  std::uint32_t layers = 0;
  bool looks_ahead = false;  ///< Also what a turn of the camera would soon show.
};

struct SelectedCell {
  GridPoint point;
  bool
      seen;  ///< Otherwise it is a coarse stand-in, for what shows through a crack or after a turn.
};

/// Finds the cells of the octree that hold surfaces which a camera may show.
class CellSelection {
 public:
  CellSelection(const RayScene& scene, const ProbeView& view, ParallelWork& work);

  /// Each after its parent.
  std::vector<SelectedCell> cells(CellSpacing spacing) const;
  /// Points spread evenly over what is in view. Those that show nothing have a normal of 0.
  std::span<const ProbeShape::Sample> seen_points() const { return points_; }
  /// The depth of the nearest surface in view.
  float nearest() const { return nearest_; }
  /// 1 if the eye is under the open sky, and 0 if it is indoors.
  float openness() const { return openness_; }

 private:
  static constexpr int columns = 64;
  static constexpr int rows = 40;

  /// Whether all of the box is behind what the camera's rays met.
  bool hides(const Aabb& box) const;
  void descend(GridPoint cell, CellSpacing spacing, int finest,
               std::vector<SelectedCell>& cells) const;

  const RayScene& scene_;
  CameraView camera_;
  bool all_around_;
  std::vector<float> depths_;
  std::vector<ProbeShape::Sample> points_;
  float nearest_;
  float openness_;
};

}  // namespace gnomon::detail
