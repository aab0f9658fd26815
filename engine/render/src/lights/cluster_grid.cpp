#include "lights/cluster_grid.hpp"

#include <algorithm>
#include <bit>

#include "parallel_chunks.hpp"
#include "slots.hpp"

namespace gnomon::detail {
namespace {

constexpr int least_tile_shift = 5;
constexpr int most_tiles_along = 64;

/// The first tile that a circle covers along one axis of the picture, and the one after the last.
/// `center` is its offset along that axis and its depth. `tiles` is the picture's size.
glm::ivec2 tile_span(Vec2 center, float radius, bool perspective, float tiles,
                     float tiles_per_unit) {
  Vec2 edges(center.x - radius, center.x + radius);
  if (perspective) {
    // The two tangents from the eye. One that points behind the eye leaves its side open.
    constexpr float open = 1e18F;
    const float tangent_squared = glm::dot(center, center) - radius * radius;
    const Vec2 along = center * std::sqrt(std::max(tangent_squared, 0.0F));
    const Vec2 across = Vec2(center.y, -center.x) * radius;
    const Vec2 low = along - across;
    const Vec2 high = along + across;
    if (tangent_squared > 0 && low.y <= 0 && high.y <= 0) return {0, 0};
    edges = {tangent_squared > 0 && low.y > 0 ? low.x / low.y : -open,
             tangent_squared > 0 && high.y > 0 ? high.x / high.y : open};
  }
  edges = edges * tiles_per_unit + tiles / 2;
  // In this order, an edge that overflowed to no number leaves its side open.
  const float last = tiles - 1.0F / 4096;
  return {std::min(std::max(0.0F, edges.x), last), std::max(std::min(last, edges.y), 0.0F) + 1};
}

}  // namespace

// The first slices are half as thick as a typical lamp's radius, since thinner ones would list the
// same lamps. From there on they widen as the tiles do.
void ClusterGrid::choose_slices(std::span<const PlacedLight> lamps, const CameraView& view) {
  depths_ = {view.far_plane, view.near_plane};
  std::uint64_t radius_bits = 0;  // A float's bits are about its logarithm.
  std::uint64_t count = 0;
  for (const PlacedLight& lamp : lamps) {
    if (!lamp.in_view) continue;
    const float depth = view.depth_of(lamp.volume.center);
    depths_ = {std::min(depths_.x, depth - lamp.volume.radius),
               std::max(depths_.y, depth + lamp.volume.radius)};
    radius_bits += std::bit_cast<std::uint32_t>(lamp.volume.radius);
    ++count;
  }
  if (count == 0) {
    depths_ = Vec2(view.near_plane);
    slicing_ = {0, 1};
    return;
  }
  depths_ = glm::clamp(depths_, view.near_plane, view.far_plane);
  const auto typical = std::bit_cast<float>(static_cast<std::uint32_t>(radius_bits / count));
  // The second bound keeps a slice far thicker than the rounding of a depth.
  const float thickness = std::max({typical / 2, std::abs(depths_.x) / 1024, 1e-15F});
  slicing_.x = 1 / (thickness * (1 << slice_bits));
  slicing_.y = 1 - depths_.x * slicing_.x;
}

int ClusterGrid::slice_at(float depth) const {
  const auto bits = std::bit_cast<int>(std::max(1.0F, depth * slicing_.x + slicing_.y));
  return std::min((bits - std::bit_cast<int>(1.0F)) >> (23 - slice_bits), most_slices - 1);
}

void ClusterGrid::count(Size picture) {
  size_ = {((picture.width - 1) >> tile_shift_) + 1, ((picture.height - 1) >> tile_shift_) + 1,
           slice_at(depths_.y) + 1};
  entries_ = 0;
  for (const Box& box : boxes_) {
    const glm::u8vec3 sides = box.end - box.first;
    entries_ += std::size_t{sides.x} * sides.y * sides.z;
  }
}

void ClusterGrid::fit(std::span<const PlacedLight> lamps, const CameraView& view,
                      std::size_t most_entries) {
  choose_slices(lamps, view);
  tile_shift_ = least_tile_shift;
  while (std::max(view.size.width, view.size.height) > most_tiles_along << tile_shift_)
    ++tile_shift_;
  const Vec2 tiles = Vec2(view.size.width, view.size.height) / static_cast<float>(tile_pixels());
  const Vec2 tiles_per_unit = tiles / (2.0F * view.half_extent);

  const auto place = [&](std::uint32_t i, Box& box) {
    box.end.z = 0;  // It has none.
    if (!lamps[i].in_view) return;
    const float radius = lamps[i].volume.radius;
    const Vec3 offset = lamps[i].volume.center - view.eye;
    const float depth = glm::dot(offset, view.forward);
    const glm::ivec2 columns = tile_span({glm::dot(offset, view.right), depth}, radius,
                                         view.perspective, tiles.x, tiles_per_unit.x);
    const glm::ivec2 rows = tile_span({glm::dot(offset, view.up), depth}, radius, view.perspective,
                                      tiles.y, tiles_per_unit.y);
    if (columns.x >= columns.y || rows.x >= rows.y) return;
    box = {i,
           {columns.x, rows.x, slice_at(std::min(depth - radius, depths_.y))},
           {columns.y, rows.y, slice_at(std::min(depth + radius, depths_.y)) + 1},
           lamps[i].casts};
  };
  boxes_.resize(lamps.size());
  for_each_chunk(lamps.size(), lamps_per_chunk, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) place(i, boxes_[i]);
  });
  std::erase_if(boxes_, [](const Box& box) { return box.end.z == 0; });

  for (count(view.size); entries_ > most_entries && size_.x * size_.y > 1; count(view.size)) {
    ++tile_shift_;
    for (Box& box : boxes_) {
      box.first = {box.first.x / 2, box.first.y / 2, box.first.z};
      box.end = {(box.end.x + 1) / 2, (box.end.y + 1) / 2, box.end.z};
    }
  }
}

std::uint32_t ClusterGrid::fullest_cluster() const {
  std::vector<std::uint32_t> counts(cluster_count());
  for (const Box& box : boxes_) {
    for (int z = box.first.z; z < box.end.z; ++z) {
      for (int y = box.first.y; y < box.end.y; ++y) {
        for (int x = box.first.x; x < box.end.x; ++x) ++counts[(z * size_.y + y) * size_.x + x];
      }
    }
  }
  return std::ranges::max(counts);
}

}  // namespace gnomon::detail
