#include "scene/drawn_set.hpp"

#include <algorithm>

#include <glm/geometric.hpp>

#include "gnomon/core/internal/channels.hpp"
#include "gnomon/gpu/framebuffer.hpp"

#include "camera_view.hpp"
#include "meshes/gpu_mesh.hpp"
#include "slots.hpp"

namespace gnomon::detail {
namespace {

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
    if (polygons != nullptr) {
      box = polygons->bounds(batch);
      if (box.empty()) continue;
    } else if (sprite != nullptr) {
      const Aabb stretches = range_of(batch.attributes[3]);
      margin = (glm::length(Vec2(batch.attributes[1].max)) +
                glm::length(glm::max(-stretches.min, stretches.max))) /
               2;
    } else if (kind == feature::instance_set) {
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

void DrawnSet::draw(const GpuMesh& mesh, const gpu::Buffer& places, std::uint32_t entry,
                    const CameraView* camera, bool live_only) const {
  const bool points = kind == feature::point_set;
  if (!is_surface()) gpu::set_uniform(uniform_pixels_per_size, pixels_per_size);
  if (sprite != nullptr) {
    gpu::set_uniform(uniform_sprite_style, Vec4(sprite->columns, sprite->rows, sprite->softness,
                                                sprite->upright ? 1 : 0));
    gpu::set_uniform(uniform_sprite_color, Vec4(channels_of(sprite->color), sprite->color.a));
  }
  gpu::set_constant(in_color, Vec4(1));  // For a mesh without colours.
  const gpu::VertexArray& vertices = points ? *point_vertices : mesh.vertices_for_set();
  vertices.set_buffer(in_instance, places, entry * sizeof(std::uint32_t), 0);
  for (const ItemBatch& batch : live_only ? batches.last(1) : batches) {
    if (points) {
      draw_points(batch, *camera);
      continue;
    }
    if (polygons != nullptr) {
      polygon_tables->bind(vertices, batch, *arrays);
      const PolygonMesh::Range range = polygons->ranges.at(&batch - batches.data());
      gpu::Draw part = mesh.draw_of(0, 1);
      part.first += range.first_corner;
      part.count = range.corner_count;
      vertices.draw(part);
      continue;
    }
    arrays->bind(vertices, batch, 4, in_first_item);
    if (line_style != nullptr) {
      arrays->bind(vertices, scalars_of(batch), in_item_scalar);
      line_tables->bind(batch, *line_style, *arrays);
    }
    vertices.draw(mesh.draw_of(0, batch.count));
  }
}

// Point sprites are the fastest, but drivers limit their size, some to 63 pixels, and some drop a
// sprite whose centre leaves the viewport. So the viewport gets a guard band, and points that may
// be too large are drawn as quads.
void DrawnSet::draw_points(const ItemBatch& batch, const CameraView& camera) const {
  constexpr int guard = 128;
  const gpu::Region viewport = gpu::viewport();
  const Size guarded{viewport.size.width + 2 * guard, viewport.size.height + 2 * guard};
  const float nearest = std::max(camera.depths_of(scene_box).x, camera.near_plane);
  const float metres_per_pixel =
      2 * camera.half_extent.y * camera.spread_at(nearest) / camera.size.height;
  const float largest =
      batch.attributes[1].max.x * (pixels_per_size > 0 ? pixels_per_size : 1 / metres_per_pixel);
  const bool as_sprites =
      largest <= std::min(gpu::capabilities().point_size, 2.0F * guard) &&
      std::max(guarded.width, guarded.height) <= gpu::capabilities().viewport_size;

  arrays->bind(*point_vertices, batch, 3, in_first_item, !as_sprites);
  arrays->bind(*point_vertices, scalars_of(batch), in_item_scalar, !as_sprites);
  if (!as_sprites) {
    gpu::set_uniform(uniform_sprite_scale, Vec2(0));
    return point_vertices->draw(
        {.primitive = gpu::Primitive::triangle_strip, .count = 4, .instances = batch.count});
  }
  gpu::set_uniform(uniform_sprite_scale, Vec2(viewport.size.width, viewport.size.height) /
                                             Vec2(guarded.width, guarded.height));
  gpu::set_viewport({viewport.corner - guard, guarded});
  point_vertices->draw({.primitive = gpu::Primitive::points, .count = batch.count});
  gpu::set_viewport(viewport);
}

}  // namespace gnomon::detail
