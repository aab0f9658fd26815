#pragma once

#include <map>

#include "tracing/ray_scene.hpp"

namespace gnomon::detail {

/// A scene's glowing surfaces as lights to aim rays at, since few rays would find a small one by
/// chance. A mesh is cut into compact pieces, so that each of its bulbs is a light of its own.
class Emitters {
 public:
  struct Piece {
    std::vector<std::uint32_t> triangles;
    std::vector<float> area_sums;  ///< Up to and with each.
    Aabb box;
    Vec3 facing_areas{0};  ///< The parts of its area that face along each axis.
    float luminance = 0;
  };
  struct Emitter {
    const Piece* piece;
    std::uint32_t instance;
    Vec3 center;
    float radius;
    float area;
  };
  struct Sample {
    Vec3 position;
    Vec3 area_vector;  ///< Over the density with which it was picked.
    Vec3 radiance;
    bool double_sided;
  };

  /// It keeps the pieces of the meshes that the scene still has.
  void update(const RayScene& scene);

  std::span<const Emitter> all() const { return emitters_; }
  /// Null if no ray is aimed at this triangle.
  const Emitter* at(const InstanceHit& hit) const;
  /// `random` is from 0 to 1.
  static Sample sample(const RayScene& scene, const Emitter& emitter, Vec3 random);

 private:
  struct Pieces {
    Pieces(const TracedMesh& mesh, const TracedMaterial& material);

    std::vector<Piece> all;
    std::vector<std::uint32_t> of_triangle;
  };
  using Key = std::pair<std::shared_ptr<const TracedMesh>, std::shared_ptr<const TracedMaterial>>;

  std::map<Key, std::shared_ptr<const Pieces>> pieces_;
  std::vector<Emitter> emitters_;
  /// By instance: its pieces, and the first of its emitters.
  std::map<std::uint32_t, std::pair<const Pieces*, std::size_t>> instances_;
};

}  // namespace gnomon::detail
