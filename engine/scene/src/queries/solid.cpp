#include "solid.hpp"

#include <algorithm>

#include <glm/matrix.hpp>

#include "gnomon/scene/internal/mesh_corners.hpp"

namespace gnomon::detail {
namespace {

Vec3 posed_vertex(const MeshData& mesh, std::size_t vertex, const MeshPose& pose) {
  Vec3 position = mesh.positions[vertex];
  for (std::size_t i = 0; i < std::min(pose.morph_weights.size(), mesh.morph_targets.size()); ++i) {
    const std::vector<Vec3>& offsets = mesh.morph_targets[i].positions;
    if (!offsets.empty()) position += offsets[vertex] * pose.morph_weights[i];
  }
  if (pose.joints.empty()) return position;
  Vec4 skinned(0);
  for (int i = 0; i < 4; ++i) {
    skinned +=
        pose.joints[mesh.joints[vertex][i]] * Vec4(position, 1) * mesh.joint_weights[vertex][i];
    if (mesh.more_joints.empty()) continue;
    skinned += pose.joints[mesh.more_joints[vertex][i]] * Vec4(position, 1) *
               mesh.more_joint_weights[vertex][i];
  }
  return skinned.w > 0 ? Vec3(skinned) / skinned.w : Vec3(0);
}

}  // namespace

MeshPose::MeshPose(Node node, const MeshBounds& bounds) {
  if (const auto* morph = node.try_get<Morph>()) morph_weights = morph->weights;
  if (const auto* skin = node.try_get<Skin>()) {
    append_joint_matrices(*skin, node, bounds.joint_count(), joints);
  }
}

WorldTransform MeshPose::space(Node node) const {
  return joints.empty() ? node.world() : WorldTransform{.position = node.world().position};
}

void Solid::search(const Bounds& reach,
                   const std::function<void(std::size_t index, const Triangle&)>& found) const {
  const MeshData& data = *mesh->mesh;
  const auto report = [&](std::size_t triangle, const auto& place) {
    found(triangle, {place(vertex_at(data, 3 * triangle)), place(vertex_at(data, 3 * triangle + 1)),
                     place(vertex_at(data, 3 * triangle + 2))});
  };
  if (pose.at_rest()) {
    if (!mesh->triangles) mesh->triangles.emplace(data);
    search_tree(mesh->triangles->nodes(), 0, probe_from_mesh, reach, [&](std::size_t triangle) {
      report(triangle, [&](std::size_t i) { return probe_from_mesh.apply(data.positions[i]); });
    });
    return;
  }

  // A pose lasts one frame, so a tree would cost more than it saves.
  std::vector<DVec3> posed(data.positions.size());
  for (std::size_t i = 0; i < posed.size(); ++i) {
    posed[i] = probe_from_mesh.apply(posed_vertex(data, i, pose));
  }
  for (std::size_t triangle = 0; triangle < triangle_count(data); ++triangle) {
    report(triangle, [&](std::size_t i) { return posed[i]; });
  }
}

bool Solid::mirrored() const {
  const bool by_joints = !pose.joints.empty() && glm::determinant(Mat3(pose.joints[0])) < 0;
  return (glm::determinant(probe_from_mesh.axes()) < 0) != by_joints;
}

bool Solid::hides(DVec3 front) const {
  return !(model->material && model->material->double_sided) && (front.z > 0) != mirrored();
}

}  // namespace gnomon::detail
