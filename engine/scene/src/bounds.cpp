#include "gnomon/scene/bounds.hpp"

#include <unordered_map>

#include "gnomon/scene/internal/box.hpp"
#include "gnomon/scene/internal/graph.hpp"
#include "gnomon/scene/model.hpp"

namespace gnomon {
namespace detail {

MeshBounds::MeshBounds(const MeshData& mesh) {
  for (const Vec3& position : mesh.positions) rest_.include(position);
  for (std::size_t vertex = 0; vertex < mesh.joints.size(); ++vertex) {
    for (int i = 0; i < 4; ++i) {
      const std::size_t joint = mesh.joints[vertex][i];
      if (joint >= by_joint_.size()) by_joint_.resize(joint + 1);
      if (mesh.joint_weights[vertex][i] != 0) by_joint_[joint].include(mesh.positions[vertex]);
    }
  }
  for (const MorphTarget& target : mesh.morph_targets) {
    Box offsets{Vec3(0), Vec3(0)};
    for (const Vec3& offset : target.positions) offsets.include(offset);
    morph_offsets_.push_back(offsets);
  }
}

Box MeshBounds::posed(std::span<const float> morph_weights,
                      std::span<const Mat4> joint_matrices) const {
  Box growth{Vec3(0), Vec3(0)};
  for (std::size_t i = 0; i < std::min(morph_weights.size(), morph_offsets_.size()); ++i) {
    const Box weighted = morph_offsets_[i].transformed(Mat3(morph_weights[i]), Vec3(0));
    growth = {growth.min + weighted.min, growth.max + weighted.max};
  }
  const auto morphed = [&](const Box& box) {
    return box.empty() ? box : Box{box.min + growth.min, box.max + growth.max};
  };
  if (joint_matrices.empty()) return morphed(rest_);

  // A skinned vertex is a weighted mean of points, each of which lies in one of these boxes.
  Box box;
  for (std::size_t joint = 0; joint < by_joint_.size(); ++joint) {
    const Mat4& matrix = joint_matrices[joint];
    box.include(morphed(by_joint_[joint]).transformed(Mat3(matrix), Vec3(matrix[3])));
  }
  return box;
}

void append_joint_matrices(const Skin& skin, Node node, std::size_t count, std::vector<Mat4>& out) {
  const WorldTransform own = node.world();
  for (std::size_t i = 0; i < count; ++i) {
    if (i >= skin.joints.size() || !skin.joints[i]) {
      out.emplace_back(own.axes);
      continue;
    }
    const WorldTransform joint = skin.joints[i].world();
    Mat4 placed(joint.axes);
    placed[3] = Vec4(joint.position - own.position, 1);
    out.push_back(placed * skin.joint_from_mesh[i]);
  }
}

}  // namespace detail

Bounds bounds(Node node) {
  detail::Graph& graph = detail::Graph::of(node);
  std::unordered_map<std::uint64_t, detail::MeshBounds> by_mesh;
  std::vector<Mat4> joints;
  Bounds all;
  graph.walk(detail::Graph::index_of(node), [&](std::uint32_t index) {
    const Node part = graph.handle(index);
    const auto* model = part.try_get<Model>();
    if (model == nullptr || !model->visible || !model->mesh) return true;
    const auto& mesh = by_mesh.try_emplace(model->mesh.id(), *model->mesh).first->second;

    joints.clear();
    if (const auto* skin = part.try_get<Skin>()) {
      detail::append_joint_matrices(*skin, part, mesh.joint_count(), joints);
    }
    const auto* morph = part.try_get<Morph>();
    const WorldTransform& world = graph.world(index);
    const detail::Box box = mesh.posed(morph ? morph->weights : std::span<const float>(), joints)
                                .transformed(joints.empty() ? world.axes : Mat3(1), Vec3(0));
    if (!box.empty()) {
      all.min = glm::min(all.min, world.position + DVec3(box.min));
      all.max = glm::max(all.max, world.position + DVec3(box.max));
    }
    return true;
  });
  return all;
}

}  // namespace gnomon
