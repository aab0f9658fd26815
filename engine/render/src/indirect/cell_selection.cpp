#include "indirect/cell_selection.hpp"

namespace gnomon::detail {
namespace {

constexpr int most_levels = 24;

float share_of_sky(const RayScene& scene, Vec3 point) {
  int open = 0;
  for (const Vec3 way : bin_directions())
    open += scene.blocked({point, {way.x, way.z, way.y}}) ? 0 : 1;
  return static_cast<float>(open) / bin_count;
}

}  // namespace

CellSpacing CellSpacing::of(const CameraView& camera) {
  const float share = 0.22F * std::sqrt(camera.half_extent.x * camera.half_extent.y);
  // A small picture could not show more.
  const float least = 48 * camera.half_extent.y / static_cast<float>(camera.size.height);
  if (!camera.perspective) return {std::max(0.7F * share, least), 0};
  const float per_metre = std::max(std::min(share, 0.3F), std::min(least, 0.6F));
  return {per_metre * camera.near_plane, per_metre};
}

CellSelection::CellSelection(const RayScene& scene, const ProbeView& view, ParallelWork& work)
    : scene_(scene),
      camera_(view.camera),
      all_around_(view.looks_ahead && view.camera.perspective),
      depths_(std::size_t{columns} * rows),
      points_(depths_.size(), {Vec3(0), Vec3(0)}),
      openness_(glm::smoothstep(0.1F, 0.6F, share_of_sky(scene, view.camera.eye))) {
  if (view.looks_ahead) camera_.half_extent *= 1.3F;
  camera_.planes = camera_.slice_planes(camera_.near_plane, camera_.far_plane);
  work.for_each(depths_.size(), [&](std::size_t i) {
    const glm::ivec2 pixel(i % columns, i / columns);
    const Vec2 place =
        ((2.0F * Vec2(pixel) + 1.0F) / Vec2(columns, rows) - 1.0F) * camera_.half_extent;
    const Vec3 sideways = camera_.right * place.x + camera_.up * place.y;
    const TracedRay ray{
        camera_.eye + camera_.forward * camera_.near_plane +
            sideways * camera_.spread_at(camera_.near_plane),
        glm::normalize(camera_.forward + (camera_.perspective ? sideways : Vec3(0)))};
    const auto hit = scene.nearest_seen(ray, view.layers);
    if (hit && glm::all(glm::lessThan(glm::abs(place), view.camera.half_extent)))
      points_[i] = {ray.at(hit->distance), scene.normal_at(*hit) * (hit->front ? 1.0F : -1.0F)};
    depths_[i] = hit ? camera_.depth_of(ray.at(hit->distance)) : std::numeric_limits<float>::max();
  });
  nearest_ = std::ranges::min(depths_);
}

bool CellSelection::hides(const Aabb& box) const {
  const float nearest = camera_.depths_of(box).x;
  Aabb shown;
  for (const Vec3 corner : corners_of(box)) {
    const Vec3 way = corner - camera_.eye;
    const float spread = camera_.spread_at(std::max(camera_.depth_of(corner), camera_.near_plane));
    shown.include(Vec3(glm::dot(way, camera_.right), glm::dot(way, camera_.up), 0) / spread);
  }
  // With the rays next to it, since an opening may end anywhere between two.
  const auto pixel_of = [&](Vec2 place, float margin) {
    return glm::ivec2(
        glm::clamp((place / camera_.half_extent + 1.0F) * Vec2(columns, rows) / 2.0F + margin,
                   Vec2(0), Vec2(columns - 1, rows - 1)));
  };
  const glm::ivec2 first = pixel_of(shown.min, -1);
  const glm::ivec2 last = pixel_of(shown.max, 1);
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      if (depths_[y * columns + x] >= nearest) return false;
    }
  }
  return true;
}

void CellSelection::descend(GridPoint cell, CellSpacing spacing, int finest,
                            std::vector<SelectedCell>& cells) const {
  const Aabb box = cell.cell();
  const float distance = box.distance_to(camera_.eye);
  // The top level serves at any distance.
  const float needed = cell.level == finest + most_levels ? 0 : spacing.at(distance) / 2;
  if (cell.size() < needed || cell.level < std::max(finest, finest_level_at(box.center()))) return;
  const bool in_view = camera_.sees(box);
  const bool seen = in_view && !hides(box);
  const bool stands_in = (in_view || all_around_) && cell.size() >= 4 * needed &&
                         (in_view || needed == 0 || cell.size() >= 0.4F * distance);
  if (!(seen || stands_in) || !scene_.touches(box.grown(cell.size() / 2))) return;
  cells.push_back({cell, seen});
  for (int i = 0; i < 8; ++i) descend(cell.child(i), spacing, finest, cells);
}

std::vector<SelectedCell> CellSelection::cells(CellSpacing spacing) const {
  std::vector<SelectedCell> cells;
  const Aabb& bounds = scene_.lit_bounds();
  if (bounds.empty()) return cells;
  const Vec3 half = bounds.half_size();
  const int top = std::max(std::ilogb(std::max({half.x, half.y, half.z, 1e-12F})) + 1,
                           finest_level_at(bounds.center()) + 1);
  const Aabb around = bounds.grown(std::ldexp(0.25F, top));
  const glm::ivec3 first = GridPoint::cell_at(around.min, top).index;
  const glm::ivec3 last = GridPoint::cell_at(around.max, top).index;
  for (int z = first.z; z <= last.z; ++z) {
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x)
        descend({{x, y, z}, top}, spacing, top - most_levels, cells);
    }
  }
  return cells;
}

}  // namespace gnomon::detail
