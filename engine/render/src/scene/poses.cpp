#include "scene/poses.hpp"

#include <bit>

#include <glm/matrix.hpp>

#include "parallel_chunks.hpp"
#include "slots.hpp"

namespace gnomon::detail {
namespace {

float as_bits(std::size_t number) {
  return std::bit_cast<float>(static_cast<std::uint32_t>(number));
}

}  // namespace

void PoseTable::clear() {
  texels_.clear();
  added_.clear();
  joints_.clear();
}

void PoseTable::add(Node node, const GpuMesh& mesh, Pose& pose) {
  const std::size_t header = texels_.size();
  texels_.emplace_back();

  const auto* morph = node.try_get<Morph>();
  const auto weights = morph != nullptr ? morph->weights : std::span<const float>();
  for (std::size_t i = 0; i < std::min(weights.size(), mesh.morph_target_count()); ++i) {
    if (weights[i] != 0)
      texels_.emplace_back(as_bits(mesh.morph_texel(i)), weights[i], as_bits(mesh.morph_stride()),
                           0);
  }
  texels_[header] = {as_bits(texels_.size() - header - 1), as_bits(texels_.size()), 0, 0};

  static const Skin no_joints;
  const auto* skin = node.try_get<Skin>();
  const std::size_t joint_count = mesh.bounds().joint_count();
  added_.push_back({&mesh, &pose, node.world().axes, weights, joints_.size(), texels_.size()});
  append_joint_matrices(skin != nullptr ? *skin : no_joints, node, joint_count, joints_);
  texels_.resize(texels_.size() + 3 * joint_count);
  pose.first_texel = header;
}

void PoseTable::complete(const Added& added) {
  const MeshBounds& bounds = added.mesh->bounds();
  const auto joints =
      std::span<const Mat4>(joints_).subspan(added.first_joint, bounds.joint_count());
  std::size_t end = added.first_joint_texel;
  for (const Mat4& joint : joints) {
    const Mat4 rows = glm::transpose(joint);
    for (int row = 0; row < 3; ++row) texels_[end++] = rows[row];
  }

  Pose& pose = *added.pose;
  const std::string_view numbers(
      reinterpret_cast<const char*>(texels_.data() + pose.first_texel + 1),
      (end - pose.first_texel - 1) * sizeof(Vec4));
  const std::uint64_t hash = std::hash<std::string_view>()(numbers);
  pose.box = bounds.posed(added.weights, joints)
                 .transformed(joints.empty() ? added.axes : Mat3(1), Vec3(0));
  pose.mirrored = glm::determinant(joints.empty() ? added.axes : Mat3(joints.front())) < 0;
  pose.changed = std::exchange(pose.hash, hash) != hash;
}

void PoseTable::finish() {
  for_each_chunk(added_.size(), 32, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) complete(added_[i]);
  });
  if (!texels_.empty()) table_.assign(gpu::bytes_of(texels_));
}

void PoseTable::bind() const {
  if (!texels_.empty()) table_.bind(unit_poses);
}

}  // namespace gnomon::detail
