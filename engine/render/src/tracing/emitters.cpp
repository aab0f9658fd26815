#include "tracing/emitters.hpp"

#include <algorithm>

#include "gnomon/scene/node.hpp"

namespace gnomon::detail {
namespace {

/// Each probe weighs them all. Any further ones are left to chance.
constexpr std::size_t most_emitters = 4096;
constexpr int most_cuts = 9;  // Into at most 512 pieces of one mesh.

struct GlowingTriangle {
  std::uint32_t index;
  Aabb box;
  float area;
  float luminance;
};

void cut_into_pieces(const TracedMesh& mesh, std::span<GlowingTriangle> triangles, int cuts,
                     std::vector<Emitters::Piece>& pieces) {
  Aabb box;
  float area = 0;
  for (const GlowingTriangle& triangle : triangles) {
    box.include(triangle.box);
    area += triangle.area;
  }
  const Vec3 half = box.half_size();
  if (area < glm::dot(half, half) && cuts < most_cuts) {
    const int axis = half.x >= std::max(half.y, half.z) ? 0 : half.y >= half.z ? 1 : 2;
    const auto middle = std::partition(triangles.begin(), triangles.end(), [&](const auto& each) {
      return each.box.center()[axis] < box.center()[axis];
    });
    if (middle != triangles.begin() && middle != triangles.end()) {
      cut_into_pieces(mesh, {triangles.begin(), middle}, cuts + 1, pieces);
      return cut_into_pieces(mesh, {middle, triangles.end()}, cuts + 1, pieces);
    }
  }
  Emitters::Piece& piece = pieces.emplace_back(Emitters::Piece{.box = box});
  float sum = 0;
  for (const GlowingTriangle& triangle : triangles) {
    const Vec3 normal = mesh.area_vector(triangle.index) / triangle.area;
    piece.triangles.push_back(triangle.index);
    piece.area_sums.push_back(sum += triangle.area);
    piece.facing_areas += normal * normal * triangle.area;
    piece.luminance += triangle.luminance * (triangle.area / area);
  }
}

}  // namespace

Emitters::Pieces::Pieces(const TracedMesh& mesh, const TracedMaterial& material)
    : of_triangle(mesh.triangle_count(), no_index) {
  std::vector<GlowingTriangle> glowing;
  for (std::uint32_t i = 0; i < mesh.triangle_count(); ++i) {
    GlowingTriangle triangle{i, {}, glm::length(mesh.area_vector(i)), 0};
    for (const Vec3 corner : mesh.corners(i)) triangle.box.include(corner);
    for (const Vec2 weights : {Vec2(2, 2), Vec2(1, 1), Vec2(4, 1), Vec2(1, 4)})
      triangle.luminance += luminance_of(material.emission_at(mesh, {0, i, weights / 6.0F})) / 4;
    if (triangle.luminance > 0 && std::isnormal(triangle.area)) glowing.push_back(triangle);
  }
  if (!glowing.empty()) cut_into_pieces(mesh, glowing, 0, all);
  for (std::uint32_t piece = 0; piece < all.size(); ++piece) {
    for (const std::uint32_t triangle : all[piece].triangles) of_triangle[triangle] = piece;
  }
}

void Emitters::update(const RayScene& scene) {
  auto before = std::exchange(pieces_, {});
  emitters_.clear();
  instances_.clear();
  const std::vector<TracedInstance>& all = scene.geometry()->instances;
  for (std::uint32_t i = 0; i < all.size() && emitters_.size() < most_emitters; ++i) {
    const TracedInstance& each = all[i];
    if (!each.material->emits()) continue;
    const Key key(each.mesh, each.material);
    if (!before.contains(key)) before[key] = std::make_shared<Pieces>(*each.mesh, *each.material);
    const Pieces& pieces = *(pieces_[key] = before[key]);
    instances_[i] = {&pieces, emitters_.size()};
    Vec3 stretch;
    for (int axis = 0; axis < 3; ++axis)
      stretch[axis] = glm::length(scene.area_vector(i, Mat3(1)[axis]));
    for (const Piece& piece : pieces.all) {
      const Aabb box = piece.box.transformed(each.axes, each.position);
      emitters_.push_back({&piece, i, box.center(), glm::length(box.half_size()),
                           glm::dot(piece.facing_areas, stretch)});
    }
  }
}

const Emitters::Emitter* Emitters::at(const InstanceHit& hit) const {
  const auto found = instances_.find(hit.instance);
  if (found == instances_.end()) return nullptr;
  const std::uint32_t piece = found->second.first->of_triangle[hit.triangle];
  return piece == no_index ? nullptr : &emitters_[found->second.second + piece];
}

Emitters::Sample Emitters::sample(const RayScene& scene, const Emitter& emitter, Vec3 random) {
  const Piece& piece = *emitter.piece;
  const TracedInstance& each = scene.instance(emitter.instance);
  const float area = piece.area_sums.back();
  const auto found = std::ranges::lower_bound(piece.area_sums, random.x * area);
  const Vec2 square(random.y, random.z);
  const TriangleHit point{.triangle = piece.triangles[found - piece.area_sums.begin()],
                          .weights = square.x + square.y > 1 ? 1.0F - square : square};
  return {each.position + each.axes * each.mesh->position(point),
          scene.area_vector(emitter.instance,
                            glm::normalize(each.mesh->area_vector(point.triangle)) * area),
          each.material->emission_at(*each.mesh, point) *
              each.material->opacity_of(scene.color_at({point, emitter.instance})),
          each.material->double_sided()};
}

}  // namespace gnomon::detail
