#include "gnomon/scene/bounds.hpp"

#include <unordered_map>

#include <glm/gtc/quaternion.hpp>

#include "gnomon/scene/internal/aabb.hpp"
#include "gnomon/scene/internal/graph.hpp"
#include "gnomon/scene/internal/sprite_set.hpp"
#include "gnomon/scene/item_sets.hpp"
#include "gnomon/scene/model.hpp"
#include "gnomon/scene/polygons.hpp"

namespace gnomon {
namespace detail {

MeshBounds::MeshBounds(const MeshData& mesh) {
  for (const Vec3& position : mesh.positions) rest_.include(position);
  const auto include = [&](const auto& joints, const std::vector<Vec4>& weights) {
    for (std::size_t vertex = 0; vertex < joints.size(); ++vertex) {
      for (int i = 0; i < 4; ++i) {
        const std::size_t joint = joints[vertex][i];
        if (joint >= by_joint_.size()) by_joint_.resize(joint + 1);
        if (weights[vertex][i] != 0) by_joint_[joint].include(mesh.positions[vertex]);
      }
    }
  };
  include(mesh.joints, mesh.joint_weights);
  include(mesh.more_joints, mesh.more_joint_weights);
  for (const MorphTarget& target : mesh.morph_targets) {
    Aabb offsets{Vec3(0), Vec3(0)};
    for (const Vec3& offset : target.positions) offsets.include(offset);
    morph_offsets_.push_back(offsets);
  }
}

Aabb MeshBounds::posed(std::span<const float> morph_weights,
                       std::span<const Mat4> joint_matrices) const {
  Aabb growth{Vec3(0), Vec3(0)};
  for (std::size_t i = 0; i < std::min(morph_weights.size(), morph_offsets_.size()); ++i) {
    const Aabb weighted = morph_offsets_[i].transformed(Mat3(morph_weights[i]), Vec3(0));
    growth = {growth.min + weighted.min, growth.max + weighted.max};
  }
  const auto morphed = [&](const Aabb& box) {
    return box.empty() ? box : Aabb{box.min + growth.min, box.max + growth.max};
  };
  if (joint_matrices.empty()) return morphed(rest_);

  // A skinned vertex is a weighted mean of points, each of which lies in one of these boxes.
  Aabb box;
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

WorldTransform place_of(const Instances& instances, std::size_t index) {
  const Vec3 scale = glm::max(instances.scales.value(index), 0.0F);
  const Mat3 turn = glm::mat3_cast(instances.rotations.value(index));
  return {instances.positions.value(index),
          {turn[0] * scale.x, turn[1] * scale.y, turn[2] * scale.z}};
}

}  // namespace detail

namespace {

using detail::Aabb;

/// Measures what single nodes show, along the world's axes and from the node's position.
class NodeMeasure {
 public:
  Aabb operator()(Node node, const Mat3& axes) {
    Aabb box;
    if (const auto* model = node.try_get<Model>()) box = of_model(*model, node, axes);
    if (const auto* sprite = node.try_get<Sprite>()) {
      const float scale = std::cbrt(std::abs(glm::determinant(axes)));
      box.include(
          Aabb{Vec3(0), Vec3(0)}.grown(scale * std::max(sprite->size.x, sprite->size.y) / 2));
    }
    if (const auto* sprites = node.try_get<detail::SpriteSet>()) {
      for (const detail::ItemBatch& batch : sprites->batches()) {
        const detail::ArrayState& places = batch.attributes[0];
        box.include(Aabb{places.min, places.max}.transformed(axes, Vec3(0)));
      }
    }
    return box;
  }

  // A set is measured from its own origin.
  static Aabb of_set(const Points& points, const Mat3& axes) {
    return of_places(points, points.positions, axes);
  }

  static Aabb of_set(const Lines& lines, const Mat3& axes) {
    Aabb box = of_places(lines, lines.starts, axes);
    box.include(of_places(lines, lines.ends, axes));
    return box;
  }

  static Aabb of_set(const Polygons& polygons, const Mat3& axes) {
    Aabb box;
    for (std::size_t i = 0; polygons.visible() && i < polygons.size(); ++i) {
      Aabb own;
      for (const Ring& ring : polygons.outline(i)) {
        for (const glm::dvec2 corner : ring)
          own.include(Vec3(DVec3(corner.x, 0, corner.y) - polygons.origin()));
      }
      if (own.empty()) continue;
      own.include(own.min + Vec3(0, polygons.heights.value(i), 0));
      box.include(own.transformed(axes, Vec3(0)));
    }
    return box;
  }

  Aabb of_set(const Instances& copies, const Mat3& axes) {
    if (!copies.visible() || !copies.model.visible || !copies.model.mesh) return {};
    const Aabb each = of_mesh(copies.model.mesh).at_rest();
    Aabb box;
    for (std::size_t i = 0; i < copies.size(); ++i) {
      const WorldTransform place = detail::place_of(copies, i);
      box.include(each.transformed(axes * place.axes, axes * Vec3(place.position)));
    }
    return box;
  }

 private:
  const detail::MeshBounds& of_mesh(const Mesh& mesh) {
    return by_mesh_.try_emplace(mesh.id(), *mesh).first->second;
  }

  Aabb of_model(const Model& model, Node node, const Mat3& axes) {
    if (!model.visible || !model.mesh) return {};
    const detail::MeshBounds& mesh = of_mesh(model.mesh);
    joints_.clear();
    if (const auto* skin = node.try_get<Skin>()) {
      detail::append_joint_matrices(*skin, node, mesh.joint_count(), joints_);
    }
    const auto* morph = node.try_get<Morph>();
    return mesh.posed(morph ? morph->weights : std::span<const float>(), joints_)
        .transformed(joints_.empty() ? axes : Mat3(1), Vec3(0));
  }

  static Aabb of_places(const AnimatedSet& set, const AnimatedArray<Vec3>& places,
                        const Mat3& axes) {
    if (!set.visible()) return {};
    Aabb box;
    for (std::size_t i = 0; i < set.size(); ++i) box.include(axes * places.value(i));
    return box;
  }

  std::unordered_map<std::uint64_t, detail::MeshBounds> by_mesh_;
  std::vector<Mat4> joints_;
};

}  // namespace

Bounds bounds(Node node) {
  detail::Graph& graph = detail::Graph::of(node);
  NodeMeasure measure;
  Bounds all;
  graph.walk(detail::Graph::index_of(node), [&](std::uint32_t index) {
    const WorldTransform& world = graph.world(index);
    const Node each = graph.handle(index);
    const auto include = [&](const Aabb& box, DVec3 from) {
      if (box.empty()) return;
      all.min = glm::min(all.min, from + DVec3(box.min));
      all.max = glm::max(all.max, from + DVec3(box.max));
    };
    const auto include_set = [&](const auto* set) {
      if (set != nullptr) include(measure.of_set(*set, world.axes), world.to_world(set->origin()));
    };
    include(measure(each, world.axes), world.position);
    include_set(each.try_get<Points>());
    include_set(each.try_get<Lines>());
    include_set(each.try_get<Polygons>());
    include_set(each.try_get<Instances>());
    return true;
  });
  return all;
}

}  // namespace gnomon
