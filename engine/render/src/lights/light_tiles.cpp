#include "lights/light_tiles.hpp"

#include <algorithm>

#include "slots.hpp"

namespace gnomon::detail {
namespace {

/// The tiles [x, y) along one axis of the picture that a circle covers. `center` is its offset
/// along that axis and its depth.
glm::ivec2 tile_span(Vec2 center, float radius, const CameraView& view, int axis) {
  Vec2 edges(center.x - radius, center.x + radius);
  if (view.perspective) {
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
  const int pixels = axis == 0 ? view.size.width : view.size.height;
  const Vec2 tiles =
      (edges / view.half_extent[axis] + 1.0F) * (0.5F * pixels / LightTiles::tile_size);
  const auto limit = static_cast<float>(LightTiles::tiles_for(pixels));
  // In this order, an edge that overflowed to no number leaves its side open.
  return {std::min(std::max(0.0F, std::floor(tiles.x)), limit),
          std::max(std::min(limit, std::ceil(tiles.y)), 0.0F)};
}

}  // namespace

// Each row of tiles cuts a smaller sphere out of the lamp's, so the cover is round and not square.
// Persson, "Practical Clustered Shading", 2013.
void LightTiles::add_runs(std::uint32_t lamp, const BoundingSphere& volume,
                          const CameraView& view) {
  const Vec3 offset = volume.center - view.eye;
  const Vec3 center(glm::dot(offset, view.right), glm::dot(offset, view.up),
                    glm::dot(offset, view.forward));
  const auto edge_of_row = [&](int row) {
    const float y = (2.0F * row * tile_size / view.size.height - 1) * view.half_extent.y;
    return view.perspective ? Vec4(glm::normalize(Vec3(0, 1, -y)), 0) : Vec4(0, 1, 0, -y);
  };
  const glm::ivec2 rows = tile_span({center.y, center.z}, volume.radius, view, 1);
  for (int row = rows.x; row < rows.y; ++row) {
    const Vec4 lower = edge_of_row(row);
    const Vec4 upper = edge_of_row(row + 1);
    const float below = std::min(glm::dot(lower, Vec4(center, 1)), 0.0F);
    const float above = std::max(glm::dot(upper, Vec4(center, 1)), 0.0F);
    const float gap = below < 0 ? below : above;
    const Vec3 cut = center - gap * Vec3(below < 0 ? lower : upper);
    const float radius = std::sqrt(std::max(volume.radius * volume.radius - gap * gap, 0.0F));
    const glm::ivec2 columns = tile_span({cut.x, cut.z}, radius, view, 0);
    if (columns.x < columns.y) {
      runs_.push_back({lamp,
                       static_cast<std::uint32_t>(row * tiles_for(view.size.width) + columns.x),
                       static_cast<std::uint32_t>(columns.y - columns.x)});
    }
  }
}

void LightTiles::build(const ActiveLights& lights, const CameraView& view) {
  const std::span<const PlacedLight> all = lights.all();
  runs_.clear();
  for (std::size_t i = lights.suns().size(); i < all.size(); ++i) {
    if (all[i].in_view) add_runs(i, all[i].volume, view);
  }

  // A counting sort. A range's last two fields are first counts, and then where to write.
  ranges_.assign(std::size_t{1} * tiles_for(view.size.width) * tiles_for(view.size.height), {});
  const auto for_each_entry = [&](auto visit) {
    for (const Run& run : runs_) {
      const auto cursor = all[run.lamp].casts ? &Range::end : &Range::first_casting;
      for (Range& range : std::span(ranges_).subspan(run.first_tile, run.length)) {
        visit(range.*cursor, run.lamp);
      }
    }
  };
  for_each_entry([](std::uint32_t& count, std::uint32_t /*lamp*/) { ++count; });
  std::uint32_t total = 0;
  for (Range& range : ranges_) {
    const Range counts = range;
    range = {total, total, total + counts.first_casting};
    total += counts.first_casting + counts.end;
  }
  lamps_.resize(total);
  for_each_entry([&](std::uint32_t& next, std::uint32_t lamp) { lamps_[next++] = lamp; });
  range_table_.assign(gpu::bytes_of(ranges_));
  lamp_table_.assign(gpu::bytes_of(lamps_));
}

void LightTiles::bind() const {
  range_table_.bind(unit_tile_ranges);
  lamp_table_.bind(unit_tile_lamps);
}

}  // namespace gnomon::detail
