// The limits on the built-in components and resources.

#include <fmt/format.h>

#include "gnomon/core/internal/field_walker.hpp"
#include "gnomon/core/internal/require.hpp"
#include "gnomon/scene/camera.hpp"
#include "gnomon/scene/deformation.hpp"
#include "gnomon/scene/internal/mesh_corners.hpp"
#include "gnomon/scene/light.hpp"
#include "gnomon/scene/material.hpp"
#include "gnomon/scene/mesh.hpp"
#include "gnomon/scene/outline.hpp"

namespace gnomon {
namespace {

using detail::described;
using detail::require_at_least;
using detail::require_between;
using detail::require_finite;
using detail::require_listed;
using detail::validate_fields;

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

void Light::validate() const { validate_fields(described(*this), "Light."); }

void Camera::validate() const {
  validate_fields(described(*this), "Camera.");
  constexpr double whole = 1 + 1e-6;  // Thirds do not add up exactly.
  require_between("Camera.viewport.x", viewport.x, 0, 1);
  require_between("Camera.viewport.y", viewport.y, 0, 1);
  require_between("Camera.viewport.width", viewport.width, 0, whole - viewport.x);
  require_between("Camera.viewport.height", viewport.height, 0, whole - viewport.y);
}

void Outline::validate() const { validate_fields(described(*this), "Outline."); }

void TextureData::validate() const {
  if (blocks && !image.pixels.empty()) {
    throw Error("a texture cannot have both an image and compressed blocks; reset its blocks");
  }
  if (source || blocks) return;
  require_between("a texture's width", image.size.width, 1, max_image_side);
  require_between("a texture's height", image.size.height, 1, max_image_side);
  if (image.pixels.size() != image.size.area()) {
    throw Error(fmt::format("a {}x{} texture cannot have {} pixels", image.size.width,
                            image.size.height, image.pixels.size()));
  }
}

void MaterialData::validate() const {
  validate_fields(described(*this), "Material.");
  shading.validate();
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
  const std::size_t count = detail::corner_count(*this);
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
