#include "drawn_set.hpp"

#include <algorithm>

#include <glm/geometric.hpp>

#include "bindings.hpp"
#include "gpu_mesh.hpp"

namespace gnomon::detail {
namespace {

constexpr GLuint first_item_location = 12;
constexpr GLuint vertex_color_location = 5;

Aabb range_of(const ArrayState& state) { return {Vec3(state.min), Vec3(state.max)}; }

/// How far from its position an instance may reach.
Aabb instance_reach(const ItemBatch& batch, const Aabb& mesh) {
  const Vec3 scale = glm::max(Vec3(batch.attributes[1].max), 0.0F);
  const Aabb scaled{glm::min(mesh.min * scale, 0.0F), glm::max(mesh.max * scale, 0.0F)};
  const ArrayState& rotations = batch.attributes[3];
  if (range_of(rotations) == Aabb{Vec3(0), Vec3(0)}) return scaled;
  const float radius = glm::length(glm::max(-scaled.min, scaled.max));
  return {Vec3(-radius), Vec3(radius)};
}

}  // namespace

Aabb DrawnSet::bounds(const Aabb& mesh, const Mat3& axes, Vec3 offset) const {
  Aabb all;
  for (const ItemBatch& batch : batches) {
    Aabb box = range_of(batch.attributes[0]);
    if (kind == feature::line_set) box.include(range_of(batch.attributes[3]));
    float margin = 0;
    if (kind == feature::instance_set) {
      const Aabb reach = instance_reach(batch, mesh);
      box = {box.min + reach.min, box.max + reach.max};
    } else if (pixels_per_size == 0) {
      const float widths = kind == feature::line_set ? 2 : 0.5F;  // A miter reaches that far.
      margin = std::max(batch.attributes[1].max.x, 0.0F) * widths;
    }
    box = box.transformed(axes, offset);
    all.include({box.min - margin, box.max + margin});
  }
  return all;
}

bool DrawnSet::translucent() const {
  return std::ranges::any_of(batches,
                             [](const ItemBatch& batch) { return batch.attributes[2].min.a < 1; });
}

void DrawnSet::interpolate() const {
  for (const ItemBatch& batch : batches) {
    for (const ArrayState& attribute : batch.attributes) arrays->values(attribute);
  }
}

void DrawnSet::draw(const GpuMesh& mesh, GLuint instances, std::uint32_t node,
                    bool live_only) const {
  const bool points = kind == feature::point_set;
  if (kind != feature::instance_set) glUniform1f(uniform::pixels_per_size, pixels_per_size);
  glVertexAttrib4f(vertex_color_location, 1, 1, 1, 1);  // For a mesh without colours.
  glEnable(GL_PROGRAM_POINT_SIZE);
  const GLuint vertex_array = mesh.bind_for_set(instances, node);
  // Lines share this vertex array, and may have left their ends in it.
  if (points) glDisableVertexArrayAttrib(vertex_array, first_item_location + 3);
  for (const ItemBatch& batch : live_only ? batches.last(1) : batches) {
    arrays->bind(vertex_array, batch, points ? 3 : 4, first_item_location, points ? 0 : 1);
    if (line_style != nullptr) line_tables->bind(batch, *line_style, *arrays);
    if (points) {
      // As vertices, because most drivers draw a million instances of one vertex slowly.
      glDrawArrays(GL_POINTS, 0, static_cast<GLsizei>(batch.count));
      ++gpu::counters().draw_calls;
    } else {
      mesh.draw_bound(0, static_cast<std::uint32_t>(batch.count));
    }
  }
  glDisable(GL_PROGRAM_POINT_SIZE);
}

}  // namespace gnomon::detail
