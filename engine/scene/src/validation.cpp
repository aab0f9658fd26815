// The limits on the built-in components and resources.

#include <fmt/core.h>

#include "gnomon/core/internal/require.hpp"
#include "gnomon/scene/camera.hpp"
#include "gnomon/scene/deformation.hpp"
#include "gnomon/scene/light.hpp"
#include "gnomon/scene/material.hpp"
#include "gnomon/scene/mesh.hpp"
#include "gnomon/scene/outline.hpp"

namespace gnomon {
namespace {

using detail::require_above;
using detail::require_at_least;
using detail::require_between;
using detail::require_color;
using detail::require_finite;
using detail::require_listed;
using detail::require_positive;

/// For arrays whose items are made of floats alone.
template <class Item>
void require_all_finite(std::string_view array, const std::vector<Item>& items) {
  constexpr std::size_t floats_per_item = detail::numbers_in<Item>;
  const auto* values = reinterpret_cast<const float*>(items.data());
  for (std::size_t i = 0; i < items.size() * floats_per_item; ++i) {
    if (!std::isfinite(values[i])) {
      require_finite(fmt::format("{}[{}]", array, i / floats_per_item), values[i]);
    }
  }
}

void require_length(std::string_view array, std::size_t length, std::size_t vertices) {
  if (length != 0 && length != vertices) {
    throw Error(
        fmt::format("{} has {} items, but there are {} positions", array, length, vertices));
  }
}

template <class Item>
void require_vertex_array(std::string_view array, const std::vector<Item>& items,
                          std::size_t vertices) {
  require_length(array, items.size(), vertices);
  require_all_finite(array, items);
}

void require_indices(std::string_view array, const std::vector<std::uint32_t>& indices,
                     std::size_t vertices) {
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (indices[i] < vertices) continue;
    throw Error(
        fmt::format("{}[{}] is {}, but there are {} positions", array, i, indices[i], vertices));
  }
}

void require_levels(const MeshData& mesh) {
  require_between("the number of Mesh.levels", static_cast<double>(mesh.levels.size()), 0,
                  max_detail_levels);
  float before = 0;
  for (const DetailLevel& level : mesh.levels) {
    if (mesh.topology != Topology::triangles || mesh.indices.empty() ||
        level.indices.size() % 3 != 0) {
      throw Error("a mesh with levels, and each level, must be whole triangles with indices");
    }
    require_indices("DetailLevel.indices", level.indices, mesh.positions.size());
    require_at_least("DetailLevel.error", level.error, std::exchange(before, level.error));
  }
}

}  // namespace

void Light::validate() const {
  require_listed("Light.type", type, LightType::headlight);
  require_color("Light.color", color);
  require_at_least("Light.intensity", intensity, 0);
  require_above("Light.range", range, 0);
  require_between("Light.outer_cone, in degrees,", outer_cone.degrees(), 0, 90);
  require_between("Light.inner_cone, in degrees,", inner_cone.degrees(), 0, outer_cone.degrees());
  require_at_least("Light.bias", bias, 0);
  require_at_least("Light.normal_bias", normal_bias, 0);
  if (shadow_resolution) {
    require_between("Light.shadow_resolution", *shadow_resolution, min_shadow_resolution,
                    max_shadow_resolution);
  }
  if (cascades) require_between("Light.cascades", *cascades, 1, max_cascades);
  require_at_least("Light.radius", radius, 0);
  require_between("Light.angular_radius, in degrees,", angular_radius.degrees(), 0, 45);
}

void Camera::validate() const {
  require_listed("Camera.projection", projection, Projection::orthographic);
  require_between("Camera.field_of_view, in degrees,", field_of_view.degrees(), 0.001, 179);
  require_positive("Camera.height", height);
  if (projection == Projection::perspective) require_above("Camera.near_plane", near_plane, 0);
  require_finite("Camera.near_plane", near_plane);
  require_above("Camera.far_plane", far_plane, near_plane);
  constexpr double whole = 1 + 1e-6;  // Thirds do not add up exactly.
  require_between("Camera.viewport.x", viewport.x, 0, 1);
  require_between("Camera.viewport.y", viewport.y, 0, 1);
  require_between("Camera.viewport.width", viewport.width, 0, whole - viewport.x);
  require_between("Camera.viewport.height", viewport.height, 0, whole - viewport.y);
}

void Outline::validate() const {
  require_color("Outline.color", color);
  require_between("Outline.width", width, 0, 32);
}

void TextureData::validate() const {
  if (source) return;
  require_between("a texture's width", image.size.width, 1, max_image_side);
  require_between("a texture's height", image.size.height, 1, max_image_side);
  if (image.pixels.size() != image.size.area()) {
    throw Error(fmt::format("a {}x{} texture cannot have {} pixels", image.size.width,
                            image.size.height, image.pixels.size()));
  }
}

void MaterialData::validate() const {
  require_color("Material.color", color);
  require_between("Material.metallic", metallic, 0, 1);
  require_between("Material.roughness", roughness, 0, 1);
  require_color("Material.emissive", emissive);
  require_at_least("Material.emissive_strength", emissive_strength, 0);
  require_finite("Material.normal_scale", normal_scale);
  require_between("Material.occlusion_strength", occlusion_strength, 0, 1);
  require_listed("Material.alpha_mode", alpha_mode, AlphaMode::blend);
  require_at_least("Material.alpha_cutoff", alpha_cutoff, 0);
  require_at_least("Material.max_displacement", max_displacement.value_or(0), 0);
  shading.validate();
  for (const TextureMap* map :
       {&color_map, &metallic_roughness_map, &normal_map, &occlusion_map, &emissive_map}) {
    require_between("TextureMap.uv_set", map->uv_set, 0, 1);
    require_listed("TextureMap.wrap_u", map->wrap_u, Wrap::clamp);
    require_listed("TextureMap.wrap_v", map->wrap_v, Wrap::clamp);
    require_listed("TextureMap.filter", map->filter, Filter::nearest);
    require_listed("TextureMap.min_filter", map->min_filter, Filter::nearest);
    require_listed("TextureMap.mip_filter", map->mip_filter.value_or(Filter::linear),
                   Filter::nearest);
    require_finite("TextureMap.rotation", map->rotation.radians());
    for (int axis = 0; axis < 2; ++axis) {
      require_finite("TextureMap.scale", map->scale[axis]);
      require_finite("TextureMap.offset", map->offset[axis]);
    }
  }
}

std::size_t VertexScalars::size() const {
  return std::visit([](const auto& numbers) { return numbers.size(); }, values);
}

double VertexScalars::at(std::size_t vertex) const {
  if (vertex >= size()) throw Error(fmt::format("\"{}\" has no vertex {}", name, vertex));
  return std::visit([&](const auto& numbers) -> double { return numbers[vertex]; }, values);
}

void MeshData::validate() const {
  require_listed("Mesh.topology", topology, Topology::points);
  const std::size_t vertices = positions.size();
  require_all_finite("Mesh.positions", positions);
  require_vertex_array("Mesh.normals", normals, vertices);
  require_vertex_array("Mesh.uvs", uvs, vertices);
  require_vertex_array("Mesh.second_uvs", second_uvs, vertices);
  require_vertex_array("Mesh.tangents", tangents, vertices);
  require_vertex_array("Mesh.colors", colors, vertices);
  require_length("Mesh.joints", joints.size(), vertices);
  require_vertex_array("Mesh.joint_weights", joint_weights, vertices);
  if (joints.size() != joint_weights.size()) {
    throw Error("Mesh.joints and Mesh.joint_weights must be given together");
  }
  for (const MorphTarget& target : morph_targets) {
    require_vertex_array("MorphTarget.positions", target.positions, vertices);
    require_vertex_array("MorphTarget.normals", target.normals, vertices);
    require_vertex_array("MorphTarget.uvs", target.uvs, vertices);
    require_vertex_array("MorphTarget.colors", target.colors, vertices);
  }
  require_length("Mesh.more_joints", more_joints.size(), vertices);
  require_vertex_array("Mesh.more_joint_weights", more_joint_weights, vertices);
  if (more_joints.size() != more_joint_weights.size() || more_joints.size() > joints.size()) {
    throw Error("Mesh.more_joints needs Mesh.more_joint_weights and Mesh.joints");
  }
  for (const VertexScalars& named : scalars) require_length("Mesh.scalars", named.size(), vertices);

  require_indices("Mesh.indices", indices, vertices);
  require_levels(*this);
  const std::size_t corners = topology == Topology::triangles ? 3
                              : topology == Topology::lines   ? 2
                                                              : 1;
  const std::size_t count = indices.empty() ? vertices : indices.size();
  if (count % corners != 0) {
    throw Error(fmt::format("Mesh.{} has {} items, which is no multiple of {}",
                            indices.empty() ? "positions" : "indices", count, corners));
  }
}

void Skin::validate() const {
  if (joints.size() != joint_from_mesh.size()) {
    throw Error(fmt::format("Skin has {} joints but {} joint_from_mesh matrices", joints.size(),
                            joint_from_mesh.size()));
  }
  require_all_finite("Skin.joint_from_mesh", joint_from_mesh);
}

void Morph::validate() const { require_all_finite("Morph.weights", weights); }

}  // namespace gnomon
