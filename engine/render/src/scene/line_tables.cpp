#include "scene/line_tables.hpp"

#include <utility>

#include <glm/geometric.hpp>

#include "gnomon/scene/item_sets.hpp"

#include "slots.hpp"

namespace gnomon::detail {
namespace {

/// How far along its path each segment starts and ends.
std::vector<Vec2> distances_along(const ArrayState& starts, const ArrayState& ends,
                                  std::size_t count) {
  std::vector<Vec2> distances(count);
  double distance = 0;
  for (std::size_t i = 0; i < count; ++i) {
    if (i > 0 && Vec3(starts.value(i)) != Vec3(ends.value(i - 1))) distance = 0;
    const double before = distance;
    distance += glm::distance(Vec3(starts.value(i)), Vec3(ends.value(i)));
    distances[i] = {before, distance};
  }
  return distances;
}

}  // namespace

void LineTables::bind(const ItemBatch& batch, const LineStyle& style, GpuArrays& arrays) {
  const ArrayState& starts = batch.attributes[0];
  const ArrayState& ends = batch.attributes[3];
  const bool dashed = style.gap > 0;
  // Round ends make a round join by themselves, if it does not show that they overlap.
  const bool overlap_will_do = style.join == LineJoin::round && style.cap == LineCap::round &&
                               !dashed && batch.attributes[2].min.a >= 1;
  const bool joined = !overlap_will_do && starts.to && ends.to;
  if (joined) {
    starts_.attach(*arrays.values(starts));
    ends_.attach(*arrays.values(ends));
    starts_.bind(unit_line_starts);
    ends_.bind(unit_line_ends);
  }
  if (dashed) {
    Distances& distances = by_revision_[batch.revision];
    if (!distances.buffer) {
      distances.buffer = gpu::Buffer(batch.count * sizeof(Vec2), "line distances");
      distances.buffer.write(0, gpu::bytes_of(distances_along(starts, ends, batch.count)));
    }
    distances_.attach(distances.buffer);
    distances_.bind(unit_line_distances);
  }
  gpu::set_uniform(uniform_line_join_cap_count,
                   glm::ivec3(static_cast<int>(style.join), static_cast<int>(style.cap),
                              joined ? batch.count : 0));
  gpu::set_uniform(uniform_line_dash_gap_offset, Vec3(style.dash, style.gap, style.dash_offset));
}

void LineTables::keep(std::span<const ItemBatch> batches) {
  for (const ItemBatch& batch : batches) {
    const auto found = by_revision_.find(batch.revision);
    if (found != by_revision_.end()) found->second.kept = true;
  }
}

void LineTables::sweep() {
  std::erase_if(by_revision_, [](const auto& entry) { return !entry.second.kept; });
  for (auto& [revision, distances] : by_revision_) distances.kept = false;
}

}  // namespace gnomon::detail
