#pragma once

#include <span>
#include <vector>

#include "camera_view.hpp"

namespace gnomon::detail {

/// A coarse depth buffer on the CPU, which says what is certainly hidden.
///
/// A cell counts as covered only where one occluder fills all of it, and takes that occluder's
/// farthest depth there. So nothing is lost that shows through a slit, however narrow.
class OcclusionBuffer {
 public:
  void clear(const CameraView& view);
  /// Which of an occluder's triangles are drawn.
  enum class Faces { anticlockwise, clockwise, both };
  void draw(const OccluderMesh& mesh, const std::array<Vec4, 3>& scene_from_mesh, Faces faces);
  /// After the last occluder. It makes `hides` faster.
  void finish();

  bool hides(const Aabb& box) const;

 private:
  /// Cells, with both ends included.
  struct Span {
    int first;
    int last;
  };
  static constexpr int tile_side = 8;  // Cells.

  void draw_triangle(const std::array<glm::dvec4, 3>& corners, std::array<bool, 3> is_outline);
  void fill(std::span<const DVec3> polygon);
  template <class Visit>
  void trace(DVec3 from, DVec3 to, double margin, const Visit& visit) const;
  void merge_occluder();
  bool hides(Span columns, Span rows, float z) const;

  Vec3 eye_{0};
  Mat4 cells_from_eye_{1};  // Homogeneous. Depth is reversed, so 0 is the farthest.
  int width_ = 0;
  int height_ = 0;
  std::vector<float> cells_;
  std::vector<float> tiles_;  // The farthest of their cells.

  // Of the occluder that is being drawn.
  std::vector<glm::dvec4> corners_;
  std::vector<float> occluder_;
  std::vector<Span> occluder_rows_;
  std::vector<Span> polygon_rows_;
};

}  // namespace gnomon::detail
