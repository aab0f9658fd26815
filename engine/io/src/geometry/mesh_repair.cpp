#include "geometry/mesh_repair.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <meshoptimizer.h>

#include "gnomon/scene/internal/mesh_corners.hpp"

namespace gnomon::io {
namespace {

void drop_incomplete_face(MeshData& mesh, Import& import) {
  const std::size_t corners = mesh.topology == Topology::triangles ? 3
                              : mesh.topology == Topology::lines   ? 2
                                                                   : 1;
  const std::size_t count = detail::corner_count(mesh);
  if (count % corners == 0) return;
  import.warn("a mesh ends with an incomplete face, which is left out");
  for (auto i = static_cast<std::uint32_t>(mesh.indices.size()); i < count; ++i) {
    mesh.indices.push_back(i);
  }
  mesh.indices.resize(count - count % corners);
  if (mesh.indices.empty()) mesh = {};
}

/// Normalises `direction`, or returns false if it has none.
bool make_unit(Vec3& direction) {
  const float squared = glm::dot(direction, direction);
  if (!(squared > 1e-20F && std::isfinite(squared))) return false;
  if (std::abs(squared - 1) > 1e-4F) direction /= std::sqrt(squared);
  return true;
}

void repair_normals(MeshData& mesh) {
  std::vector<std::size_t> broken;
  for (std::size_t i = 0; i < mesh.normals.size(); ++i) {
    if (!make_unit(mesh.normals[i])) broken.push_back(i);
  }
  if (broken.size() == mesh.normals.size()) mesh.normals.clear();
  if (broken.empty() || mesh.normals.empty()) return;

  std::vector<Vec3> sums(mesh.normals.size(), Vec3(0));
  const std::size_t count = detail::corner_count(mesh);
  for (std::size_t first = 0; mesh.topology == Topology::triangles && first < count; first += 3) {
    std::array<std::size_t, 3> corners{first, first + 1, first + 2};
    for (std::size_t& corner : corners) corner = detail::vertex_at(mesh, corner);
    if (std::ranges::max(corners) >= std::min(sums.size(), mesh.positions.size())) return;
    const Vec3 origin = mesh.positions[corners[0]];
    const Vec3 area =
        glm::cross(mesh.positions[corners[1]] - origin, mesh.positions[corners[2]] - origin);
    for (const std::size_t corner : corners) sums[corner] += area;
  }
  for (const std::size_t i : broken) mesh.normals[i] = make_unit(sums[i]) ? sums[i] : Vec3(0, 1, 0);
}

void repair_tangents(MeshData& mesh) {
  for (Vec4& tangent : mesh.tangents) {
    Vec3 direction(tangent);
    if (mesh.normals.empty() || !make_unit(direction)) {
      mesh.tangents = {};  // The renderer derives them.
      return;
    }
    tangent = {direction, tangent.w < 0 ? -1 : 1};
  }
}

/// Returns the sum of the weights.
float clear_unused(std::array<std::uint16_t, 4>& joints, Vec4& weights) {
  for (int slot = 0; slot < 4; ++slot) {
    if (weights[slot] > 0 && std::isfinite(weights[slot])) continue;
    weights[slot] = 0;
    joints[slot] = 0;  // Exporters leave anything in unused slots.
  }
  return weights.x + weights.y + weights.z + weights.w;
}

void repair_weights(MeshData& mesh) {
  for (std::size_t i = 0; i < std::min(mesh.joints.size(), mesh.joint_weights.size()); ++i) {
    Vec4& weights = mesh.joint_weights[i];
    float sum = clear_unused(mesh.joints[i], weights);
    if (i < mesh.more_joints.size()) {
      sum += clear_unused(mesh.more_joints[i], mesh.more_joint_weights[i]);
      if (sum > 0) mesh.more_joint_weights[i] /= sum;
    }
    weights = sum > 0 ? weights / sum : Vec4(1, 0, 0, 0);
  }
}

template <class Item>
void zero_what_is_not_finite(std::vector<Item>& items, std::string_view what, Import& import) {
  bool found = false;
  for (float& number :
       std::span(reinterpret_cast<float*>(items.data()), items.size() * detail::numbers_in<Item>)) {
    if (std::isfinite(number)) continue;
    number = 0;
    found = true;
  }
  if (found) import.warn(fmt::format("{} that are not finite were set to 0", what));
}

}  // namespace

void repair(MeshData& mesh, Import& import) {
  drop_incomplete_face(mesh, import);
  repair_normals(mesh);
  repair_tangents(mesh);
  repair_weights(mesh);
  zero_what_is_not_finite(mesh.uvs, "texture coordinates", import);
  zero_what_is_not_finite(mesh.second_uvs, "texture coordinates", import);
  zero_what_is_not_finite(mesh.colors, "vertex colours", import);
  for (MorphTarget& target : mesh.morph_targets) {
    if (mesh.normals.empty()) target.normals = {};
    if (mesh.colors.empty()) target.colors = {};
    zero_what_is_not_finite(target.normals, "morph normals", import);
  }
}

void weld(MeshData& mesh) {
  const auto for_each_array = [&](auto visit) {
    const auto visit_all = [&](auto&... arrays) {
      ((arrays.empty() ? void() : visit(arrays)), ...);
    };
    visit_all(mesh.positions, mesh.normals, mesh.uvs, mesh.second_uvs, mesh.tangents, mesh.colors,
              mesh.joints, mesh.joint_weights, mesh.more_joints, mesh.more_joint_weights);
    for (MorphTarget& target : mesh.morph_targets)
      visit_all(target.positions, target.normals, target.uvs, target.colors);
    for (VertexScalars& scalars : mesh.scalars) std::visit(visit_all, scalars.values);
  };
  std::vector<meshopt_Stream> streams;
  for_each_array([&](auto& array) {
    streams.push_back({array.data(), sizeof array[0], sizeof array[0]});
  });
  if (streams.size() > 16) return;  // The library's limit.

  std::vector<unsigned> remap(mesh.positions.size());
  const std::size_t count =
      meshopt_generateVertexRemapMulti(remap.data(), mesh.indices.data(), mesh.indices.size(),
                                       remap.size(), streams.data(), streams.size());
  for (std::uint32_t& index : mesh.indices) index = remap[index];
  for_each_array([&](auto& array) {
    std::remove_reference_t<decltype(array)> welded(count);
    meshopt_remapVertexBuffer(welded.data(), array.data(), array.size(), sizeof array[0],
                              remap.data());
    array = std::move(welded);
  });
}

void add_influence(MeshData& mesh, std::size_t vertex, std::uint16_t joint, float weight,
                   Import& import) {
  if (!(weight > 0)) return;
  const auto weakest_of = [](Vec4& weights) {
    return std::min_element(&weights.x, &weights.x + 4);
  };
  float* weakest = weakest_of(mesh.joint_weights[vertex]);
  std::uint16_t* slot = &mesh.joints[vertex][weakest - &mesh.joint_weights[vertex].x];
  if (*weakest > 0) {
    mesh.more_joints.resize(mesh.joints.size());
    mesh.more_joint_weights.resize(mesh.joints.size(), Vec4(0));
    if (float* other = weakest_of(mesh.more_joint_weights[vertex]); *other < *weakest) {
      weakest = other;
      slot = &mesh.more_joints[vertex][other - &mesh.more_joint_weights[vertex].x];
    }
  }
  if (*weakest > 0) import.warn("vertices with more than eight joints keep the eight strongest");
  if (weight <= *weakest) return;
  *weakest = weight;
  *slot = joint;
}

}  // namespace gnomon::io
