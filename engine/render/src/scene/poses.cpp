#include "scene/poses.hpp"

#include <bit>

#include <glm/matrix.hpp>

#include "slots.hpp"

namespace gnomon::detail {
namespace {

float as_bits(std::size_t number) {
  return std::bit_cast<float>(static_cast<std::uint32_t>(number));
}

}  // namespace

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
  joints_.clear();
  append_joint_matrices(skin != nullptr ? *skin : no_joints, node, mesh.bounds().joint_count(),
                        joints_);
  for (const Mat4& joint : joints_) {
    const Mat4 rows = glm::transpose(joint);
    texels_.insert(texels_.end(), {rows[0], rows[1], rows[2]});
  }

  const Mat3 axes = node.world().axes;
  const std::string_view numbers(reinterpret_cast<const char*>(texels_.data() + header + 1),
                                 (texels_.size() - header - 1) * sizeof(Vec4));
  const std::uint64_t hash = std::hash<std::string_view>()(numbers);
  pose = {.first_texel = static_cast<std::uint32_t>(header),
          .box = mesh.bounds()
                     .posed(weights, joints_)
                     .transformed(joints_.empty() ? axes : Mat3(1), Vec3(0)),
          .mirrored = glm::determinant(joints_.empty() ? axes : Mat3(joints_.front())) < 0,
          .changed = hash != pose.hash,
          .hash = hash};
}

void PoseTable::upload() {
  if (!texels_.empty()) table_.assign(gpu::bytes_of(texels_));
}

void PoseTable::bind() const {
  if (!texels_.empty()) table_.bind(unit_poses);
}

}  // namespace gnomon::detail
