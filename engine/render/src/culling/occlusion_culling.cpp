#include "culling/occlusion_culling.hpp"

#include <algorithm>

namespace gnomon::detail {
namespace {

constexpr std::size_t triangles_for_each_occluding_one = 128;
constexpr std::size_t fewest_occluding_triangles =
    400;  // A GPU draws fewer sooner than they are tested.
constexpr std::size_t most_occluding_triangles = 4096;

/// Whether the GPU draws its mesh's very triangles, solid and whole.
bool is_solid(const Drawables& drawables, std::uint32_t index) {
  constexpr Features uncertain = feature::cut_out | feature::see_through | feature::custom_discard |
                                 feature::custom_displacement | feature::scalars | feature::clipped;
  return index < drawables.first_set() && drawables[index].level == 0 &&
         !has_any(drawables.primitive_of(index).features, uncertain);
}

/// Such as the ground, which is large and has nothing behind it.
bool is_outer_wall(const Aabb& box, const Aabb& scene, Vec3 eye) {
  const Vec3 slack = scene.half_size() * 1e-3F;
  for (int axis = 0; axis < 3; ++axis) {
    if (eye[axis] > box.max[axis] && box.max[axis] <= scene.min[axis] + slack[axis]) return true;
    if (eye[axis] < box.min[axis] && box.min[axis] >= scene.max[axis] - slack[axis]) return true;
  }
  return false;
}

/// Roughly: it takes the box's largest side as facing the camera.
float share_of_picture(const Aabb& box, const CameraView& view) {
  const Vec3 half =
      box.half_size() / view.spread_at(std::max(view.depth_of(box.center()), view.near_plane));
  const float side = std::max(half.y * std::max(half.x, half.z), half.z * half.x);
  return std::min(side / (view.half_extent.x * view.half_extent.y), 1.0F);
}

std::size_t triangle_budget(const Drawables& drawables, std::span<const std::uint32_t> in_view) {
  std::size_t triangles = 0;
  for (const std::uint32_t index : in_view) {
    triangles += drawables.primitive_of(index).triangles;
    if (triangles >= most_occluding_triangles * triangles_for_each_occluding_one)
      return most_occluding_triangles;
  }
  return triangles / triangles_for_each_occluding_one;
}

}  // namespace

bool OcclusionCulling::draw_occluders(const Drawables& drawables, const CameraView& view,
                                      std::span<const std::uint32_t> large,
                                      std::span<const std::uint32_t> in_view) {
  if (large.empty() || in_view.size() < 2) return false;
  std::size_t budget = triangle_budget(drawables, in_view);
  if (budget < fewest_occluding_triangles) return false;
  ranked_.clear();
  for (const std::uint32_t index : large) {
    const Aabb& box = drawables[index].box;
    if (is_outer_wall(box, drawables.bounds(), view.eye) || !is_solid(drawables, index)) continue;
    const std::size_t cost = drawables.gpu_mesh_of(index).occluder().triangles.size();
    if (cost > 0)
      ranked_.emplace_back(share_of_picture(box, view) / static_cast<float>(cost), index);
  }
  if (ranked_.empty()) return false;

  buffer_.clear(view);
  std::ranges::make_heap(ranked_);
  for (auto end = ranked_.end(); end != ranked_.begin() && budget > 0; --end) {
    const std::uint32_t index = ranked_.front().second;
    std::pop_heap(ranked_.begin(), end);
    --budget;
    if (buffer_.hides(drawables[index].box)) continue;
    using Faces = OcclusionBuffer::Faces;
    const Faces front = drawables[index].mirrored ? Faces::clockwise : Faces::anticlockwise;
    const OccluderMesh& mesh = drawables.gpu_mesh_of(index).occluder();
    buffer_.draw(mesh, drawables.instance_of(index).rows,
                 has_any(drawables.primitive_of(index).features, feature::double_sided)
                     ? Faces::both
                     : front);
    budget -= std::min(budget, mesh.triangles.size());
  }
  buffer_.finish();
  return true;
}

}  // namespace gnomon::detail
