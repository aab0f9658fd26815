#include "meshes/cloud_levels.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "gnomon/scene/internal/mesh_corners.hpp"

#include "camera_view.hpp"
#include "hash.hpp"

namespace gnomon::detail {
namespace {

/// Puts two zeros between each two bits.
std::uint64_t spread_bits(std::uint64_t bits) {
  bits = (bits | bits << 16) & 0xFF0000FF;
  bits = (bits | bits << 8) & 0xF00F00F00F;
  bits = (bits | bits << 4) & 0xC30C30C30C3;
  return (bits | bits << 2) & 0x249249249249;
}

}  // namespace

// Sorted by Morton code, the points of each cell follow each other. So a point's level is that of
// the largest cell which it does not share with the point before it.
struct CloudLevels::Builder {
  static constexpr int bucket_levels = 6;  // A counting sort does these, and chunks end there.
  static constexpr int fine_bits = 3 * (grid_levels - bucket_levels);

  void sort_into_buckets(const MeshData& mesh, const Aabb& grid) {
    const float scale = (1 << grid_levels) / (grid.max.x - grid.min.x);
    const auto for_each_point = [&](const auto& visit) {
      for (std::uint32_t i = 0; i < order.size(); ++i) {
        const std::uint32_t vertex = vertex_at(mesh, i);
        const Vec3 cell = (mesh.positions[vertex] - grid.min) * scale;
        std::uint64_t code = 0;
        for (int axis = 0; axis < 3; ++axis) {
          const float within = cell[axis] > 0 ? std::min(cell[axis], (1 << grid_levels) - 1.0F) : 0;
          code |= spread_bits(static_cast<std::uint32_t>(within)) << axis;
        }
        visit(code >> fine_bits, (code & ((1U << fine_bits) - 1)) << 32 | vertex);
      }
    };
    starts.resize((1U << 3 * bucket_levels) + 1);
    for_each_point([&](std::size_t bucket, std::uint64_t /*key*/) { ++starts[bucket]; });
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    std::vector<std::uint32_t> next = starts;
    keys.resize(order.size());
    for_each_point([&](std::size_t bucket, std::uint64_t key) { keys[next[bucket]++] = key; });
  }

  // NOLINTNEXTLINE(misc-no-recursion): at most bucket_levels deep.
  void split(std::uint32_t first_bucket, std::uint32_t buckets, const Aabb& box) {
    const std::size_t count = starts[first_bucket + buckets] - starts[first_bucket];
    if (count == 0) return;
    if (buckets == 1 || count <= std::max<std::size_t>(16384, order.size() / 512))
      return add_chunk(first_bucket, buckets, box);
    for (std::uint32_t i = 0; i < 8; ++i) {
      const glm::bvec3 upper((i & 1) != 0, (i & 2) != 0, (i & 4) != 0);
      split(first_bucket + i * buckets / 8, buckets / 8,
            {glm::mix(box.min, box.center(), upper), glm::mix(box.center(), box.max, upper)});
    }
  }

  void add_chunk(std::uint32_t first_bucket, std::uint32_t buckets, const Aabb& box) {
    std::array<std::vector<std::uint32_t>, level_count> levels;
    std::uint64_t before = ~std::uint64_t{0};
    for (std::uint64_t bucket = first_bucket; bucket < first_bucket + buckets; ++bucket) {
      const std::span inside =
          std::span(keys).subspan(starts[bucket], starts[bucket + 1] - starts[bucket]);
      std::sort(inside.begin(), inside.end());
      for (const std::uint64_t key : inside) {
        const std::uint64_t code = bucket << fine_bits | key >> 32;
        const auto differing = static_cast<int>(std::bit_width(code ^ std::exchange(before, code)));
        levels.at(std::max(grid_levels + 1 - (differing + 2) / 3, 0))
            .push_back(static_cast<std::uint32_t>(key));
      }
    }
    Chunk& chunk = chunks.emplace_back(Chunk{
        {glm::max(box.min, bounds.min), glm::min(box.max, bounds.max)}, starts[first_bucket]});
    std::uint32_t count = 0;
    for (int level = 0; level < level_count; ++level) {
      // Shuffled, so that a part of a level is spread evenly.
      std::vector<std::uint32_t>& points = levels.at(level);
      for (std::size_t i = points.size(); i > 1; --i)
        std::swap(points[i - 1],
                  points[(mix_hash(mix_hash(chunk.first, i), level) >> 32) * i >> 32]);
      std::ranges::copy(points, order.begin() + chunk.first + count);
      chunk.counts.at(level) = count += points.size();
    }
  }

  const Aabb& bounds;
  std::vector<std::uint32_t>& order;
  std::vector<Chunk>& chunks;
  std::vector<std::uint32_t> starts;  // Of each bucket.
  std::vector<std::uint64_t> keys;    // The rest of the code, and the vertex.
};

bool CloudLevels::suit(const MeshData& mesh) {
  constexpr std::size_t most_drawn_whole = 1'000'000;
  return mesh.topology == Topology::points && mesh.joints.empty() && mesh.morph_targets.empty() &&
         corner_count(mesh) > most_drawn_whole;
}

CloudLevels::CloudLevels(const MeshData& mesh, const Aabb& bounds,
                         std::vector<std::uint32_t>& order)
    : side_(2 *
            std::max({bounds.half_size().x, bounds.half_size().y, bounds.half_size().z, 1e-30F})) {
  order.resize(corner_count(mesh));
  const Aabb grid{bounds.min, bounds.min + side_};
  Builder builder{bounds, order, chunks_};
  builder.sort_into_buckets(mesh, grid);
  builder.split(0, builder.starts.size() - 1, grid);
}

std::uint32_t CloudLevels::Chunk::count_at(float level) const {
  if (!(level < level_count - 1)) return counts.back();
  const int whole = static_cast<int>(std::max(level, 0.0F));
  const double part = std::max(level, 0.0F) - static_cast<float>(whole);
  return counts.at(whole) +
         static_cast<std::uint32_t>(part * (counts.at(whole + 1) - counts.at(whole)));
}

std::vector<gpu::IndexRun> CloudLevels::choose(const Sight& sight) const {
  struct Seen {
    const Chunk* chunk;
    float pixel_level;  // Whose cells are one pixel wide.
    float enough;
  };
  const CameraView& view = sight.view;
  const float metres = side_ * std::max({glm::length(sight.axes[0]), glm::length(sight.axes[1]),
                                         glm::length(sight.axes[2])});
  const float pixel = 2 * view.half_extent.y / static_cast<float>(view.size.height);
  std::vector<Seen> seen;
  for (const Chunk& chunk : chunks_) {
    const Aabb box = chunk.box.transformed(sight.axes, sight.offset).grown(metres * 1e-6F);
    if (!view.sees(box) || !sight.shows(box)) continue;
    const float depth = std::max(view.depths_of(box).x, view.near_plane);
    const float level = std::log2(metres / (pixel * view.spread_at(depth)));
    seen.push_back({&chunk, level,
                    sight.spacing > 0 ? std::ceil(level - std::log2(sight.spacing)) : level_count});
  }

  // All chunks get points equally far apart on the screen: as near as the budget allows.
  const auto count_of = [](const Seen& one, float finer) {
    return one.chunk->count_at(std::min(one.enough, one.pixel_level + finer));
  };
  float fits = -64;
  for (float step = 64; step > 1e-3F; step /= 2) {
    std::int64_t total = 0;
    for (const Seen& one : seen) total += count_of(one, fits + step);
    if (total <= view.point_budget) fits += step;
  }
  std::vector<gpu::IndexRun> runs;
  runs.reserve(seen.size());
  for (const Seen& one : seen) runs.push_back({one.chunk->first, count_of(one, fits)});
  return runs;
}

}  // namespace gnomon::detail
