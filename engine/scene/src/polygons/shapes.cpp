#include "polygons/shapes.hpp"

#include <algorithm>

#include <glm/geometric.hpp>

namespace gnomon::detail {
namespace {

enum class MorphHalf { none, first, second };

/// Appends a patch's top, bottom and walls. Without normals, they share their vertices.
void extrude(const PolygonShape& shape, const PolygonPatch& patch, const PatchFill& fill,
             MorphHalf half, std::size_t item, MeshData& data, PolygonMesh& extent) {
  const auto first = static_cast<std::uint32_t>(data.positions.size());
  const float per_stage = half == MorphHalf::none ? 0 : 1 / (shape.last_stage - shape.first_stage);
  for (std::size_t i = 0; i < patch.contours.size(); ++i) {
    const Contour& contour = patch.contours[i];
    const auto start = static_cast<std::uint32_t>(data.positions.size());
    for (std::size_t j = 0; j < contour.size(); ++j) {
      const Vec3 from = half == MorphHalf::second ? patch.far_contours[i][j] : contour[j];
      const Vec3 to = half == MorphHalf::first ? patch.far_contours[i][j] : contour[j];
      for (const float top : {0.0F, 1.0F}) {
        data.positions.emplace_back(to.x, top, to.z);
        data.uvs.emplace_back(item, fill.first_step * morph_steps + morph_steps - fill.last_step);
        data.second_uvs.emplace_back(shape.centroid.x, shape.centroid.z);
        data.colors.push_back({from.x - to.x, from.z - to.z, shape.last_stage, per_stage});
      }
      // A spring may overshoot by nearly the whole way.
      for (const Vec3 corner : {from, to, 2.0F * to - from}) {
        extent.footprint.include(corner);
        extent.reach = std::max(extent.reach, glm::distance(corner, shape.centroid));
      }
      const auto a = static_cast<std::uint32_t>(start + 2 * j);
      const auto b = static_cast<std::uint32_t>(start + 2 * ((j + 1) % contour.size()));
      data.indices.insert(data.indices.end(), {a, b, b + 1, a, b + 1, a + 1});
    }
  }
  for (std::size_t i = 0; i < fill.triangles.size(); i += 3) {
    const std::uint32_t a = first + 2 * fill.triangles[i];
    const std::uint32_t b = first + 2 * fill.triangles[i + 1];
    const std::uint32_t c = first + 2 * fill.triangles[i + 2];
    data.indices.insert(data.indices.end(), {a + 1, b + 1, c + 1, a, c, b});
  }
}

const ArrayState& stages_of(const ItemBatch& batch) {
  return batch.attributes[PolygonShapes::attribute];
}

}  // namespace

Aabb PolygonMesh::bounds(const ItemBatch& batch) const {
  if (footprint.empty()) return {};
  Aabb box = footprint.grown(std::max(batch.attributes[0].max.x - 1, 0.0F) * reach);
  box.min.y = std::min(batch.attributes[1].min.x, 0.0F);
  box.max.y = std::max(batch.attributes[1].max.x, 0.0F);
  return box;
}

float PolygonShapes::add(PolygonShape shape) {
  built_.clear();  // A place may now mean another shape.
  if (vacant_.empty()) {
    vacant_.push_back(shapes_.size());
    shapes_.emplace_back();
  }
  const std::size_t place = vacant_.back();
  vacant_.pop_back();
  shapes_[place] = std::make_unique<PolygonShape>(std::move(shape));
  return static_cast<float>(place);
}

void PolygonShapes::sweep(std::span<const ItemBatch> batches, std::span<const Vec2> live) {
  std::vector<bool> used(shapes_.size());
  const auto use = [&](float place) {
    if (place >= 0) used[static_cast<std::size_t>(place)] = true;
  };
  for (const Vec2 stage : live) use(stage.y);
  for (const ItemBatch& batch : batches) {
    const SharedFloats& stages = stages_of(batch).to;
    for (std::size_t item = 0; stages && item < batch.count; ++item) use((*stages)[2 * item + 1]);
  }
  for (std::size_t place = 0; place < shapes_.size(); ++place) {
    if (used[place] || !shapes_[place]) continue;
    shapes_[place].reset();
    vacant_.push_back(place);
  }
}

const PolygonMesh& PolygonShapes::mesh_for(std::span<const ItemBatch> batches) {
  const bool morphing = std::ranges::any_of(
      batches, [](const ItemBatch& batch) { return stages_of(batch).moving(); });
  if ((mesh_has_morphs_ && !morphing) || !find_ranges(batches)) build(batches);
  return mesh_;
}

bool PolygonShapes::find_ranges(std::span<const ItemBatch> batches) {
  mesh_.ranges.clear();
  for (const ItemBatch& batch : batches) {
    const SharedFloats& stages = stages_of(batch).to;
    const auto found = std::ranges::find_if(built_, [&](const BuiltBatch& built) {
      return built.stages == stages || (built.stages && stages && *built.stages == *stages);
    });
    if (found == built_.end()) return false;
    found->stages = stages;
    mesh_.ranges.push_back(found->range);
  }
  return true;
}

void PolygonShapes::build(std::span<const ItemBatch> batches) {
  MeshData data;
  mesh_ = {};
  built_.clear();
  mesh_has_morphs_ = false;
  for (const ItemBatch& batch : batches) {
    const ArrayState& stages = stages_of(batch);
    const std::size_t first_corner = data.indices.size();
    for (std::size_t item = 0; stages.to && item < batch.count; ++item) {
      const PolygonShape* shape = at((*stages.to)[2 * item + 1]);
      if (shape == nullptr) continue;
      const auto append = [&](const PolygonPatches& patches, MorphHalf half) {
        for (const PolygonPatch& patch : patches) {
          for (const PatchFill& fill : patch.fills)
            extrude(*shape, patch, fill, half, item, data, mesh_);
        }
      };
      if (shape->morph && stages.moving()) {
        mesh_has_morphs_ = true;
        append(shape->morph->first_half, MorphHalf::first);
        append(shape->morph->second_half, MorphHalf::second);
      } else {
        append(shape->patches, MorphHalf::none);
      }
    }
    mesh_.ranges.push_back({first_corner, data.indices.size() - first_corner});
    built_.push_back({stages.to, mesh_.ranges.back()});
  }
  mesh_.mesh = mesh(std::move(data));
}

}  // namespace gnomon::detail
