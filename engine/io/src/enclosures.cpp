#include "enclosures.hpp"

#include <algorithm>
#include <cmath>

#include "gnomon/scene/internal/aabb.hpp"
#include "gnomon/scene/internal/mesh_corners.hpp"
#include "gnomon/scene/light.hpp"
#include "gnomon/scene/queries.hpp"

namespace gnomon::io {
namespace {

using detail::Blueprint;

bool may_glow(const MaterialData& material) {
  const Color& color = material.emissive;
  return material.unlit || std::max({color.r, color.g, color.b}) * material.emissive_strength > 0;
}

/// Whether the middle of a triangle glows. A house with lit windows does so only here and there.
bool glows_at(const Model& model, std::size_t triangle) {
  const TextureMap& map = model.material->emissive_map;
  const MeshData& mesh = *model.mesh;
  const std::vector<Vec2>& uvs = map.uv_set == 0 ? mesh.uvs : mesh.second_uvs;
  if (model.material->unlit || !map.texture || uvs.empty()) return true;
  Vec2 uv(0);
  for (std::size_t i = 0; i < 3; ++i)
    uv += uvs[detail::vertex_at(mesh, 3 * triangle + i)] * map.scale / 3.0F;
  const float cos = std::cos(map.rotation.radians());
  const float sin = std::sin(map.rotation.radians());
  uv = glm::fract(glm::mat2(cos, -sin, sin, cos) * uv + map.offset);
  const Size size = map.texture->size();
  if (size.empty() || !std::isfinite(uv.x + uv.y)) return true;
  const Rgba8 texel = map.texture->at(std::min<int>(uv.x * size.width, size.width - 1),
                                      std::min<int>(uv.y * size.height, size.height - 1));
  return std::max({texel.r, texel.g, texel.b}) > 0;
}

/// Whether a mesh's fronts face its middle, as those of a dome do.
bool faces_inwards(const MeshData& mesh, Vec3 middle) {
  const std::size_t corners = detail::corner_count(mesh);
  double volume = 0;
  double unsigned_volume = 0;
  for (std::size_t i = 0; i + 2 < corners; i += 3) {
    const auto corner = [&](std::size_t k) {
      return DVec3(mesh.positions[detail::vertex_at(mesh, i + k)] - middle);
    };
    const double part = glm::dot(corner(0), glm::cross(corner(1), corner(2)));
    volume += part;
    unsigned_volume += std::abs(part);
  }
  return volume < -0.9 * unsigned_volume;
}

/// A model's parts in place. One mesh at a time is put into the scene, for rays to meet.
class Enclosures {
 public:
  explicit Enclosures(const Blueprint& blueprint);
  bool encloses_light(std::size_t part);

 private:
  Bounds bounds_of(std::size_t part) const;
  /// The share of the directions from a point, up to `spread` from straight up, in which the part
  /// glows.
  double glowing_share(std::size_t part, DVec3 point, Angle spread);

  const Blueprint& blueprint_;
  Scene scene_;
  std::vector<Node> nodes_;                // By part.
  std::vector<detail::Aabb> mesh_bounds_;  // By mesh.
  std::vector<DVec3> lamps_;               // By rising x.
  Bounds centers_;                         // Of all parts with a mesh.
  std::size_t mesh_parts_ = 0;
};

Enclosures::Enclosures(const Blueprint& blueprint) : blueprint_(blueprint) {
  for (const auto& mesh : blueprint.meshes) {
    detail::Aabb& box = mesh_bounds_.emplace_back();
    for (const Vec3 position : mesh.handle->positions) box.include(position);
  }
  for (const Blueprint::Part& part : blueprint.parts) {
    Node parent = part.parent == detail::no_index ? scene_.root() : nodes_[part.parent];
    const DVec3 position = nodes_.emplace_back(parent.add("", part.transform)).world().position;
    if (part.light != detail::no_index &&
        blueprint.lights[part.light].type != LightType::directional &&
        std::isfinite(position.x + position.y + position.z)) {
      lamps_.push_back(position);
    }
    if (part.mesh == detail::no_index || mesh_bounds_[part.mesh].empty()) continue;
    const DVec3 center = bounds_of(nodes_.size() - 1).center();
    centers_ = {glm::min(centers_.min, center), glm::max(centers_.max, center)};
    ++mesh_parts_;
  }
  std::ranges::sort(lamps_, {}, [](DVec3 lamp) { return lamp.x; });
}

Bounds Enclosures::bounds_of(std::size_t part) const {
  const WorldTransform world = nodes_[part].world();
  const detail::Aabb box =
      mesh_bounds_[blueprint_.parts[part].mesh].transformed(world.axes, Vec3(0));
  return {world.position + DVec3(box.min), world.position + DVec3(box.max)};
}

double Enclosures::glowing_share(std::size_t part, DVec3 point, Angle spread) {
  constexpr int rays = 48;
  constexpr double golden_angle = 2.39996323;
  const Model model = blueprint_.model_of(blueprint_.parts[part]);
  if (!nodes_[part].has<Model>()) nodes_[part].set(model);
  int glowing = 0;
  for (int i = 0; i < rays; ++i) {
    const double up = 1 - (1 - std::cos(spread.radians())) * (i + 0.5) / rays;
    const double side = std::sqrt(1 - up * up);
    const DVec3 way(side * std::cos(golden_angle * i), up, side * std::sin(golden_angle * i));
    const auto hit =
        ray_cast(scene_, {point, way}, {[&](Node node) { return node == nodes_[part]; }});
    glowing += hit && glows_at(model, hit->triangle) ? 1 : 0;
  }
  return static_cast<double>(glowing) / rays;
}

bool Enclosures::encloses_light(std::size_t part) {
  constexpr int most_lamps_tried = 8;  // Keeps a large mesh among many lamps from taking long.
  const Bounds box = bounds_of(part);
  if (box.empty() || !std::isfinite(glm::length(box.size()) + glm::length(box.center())))
    return false;
  const auto holds = [&](DVec3 point) { return glm::clamp(point, box.min, box.max) == point; };
  auto lamp = std::ranges::lower_bound(lamps_, box.min.x, {}, [](DVec3 at) { return at.x; });
  for (int tried = 0; lamp != lamps_.end() && lamp->x <= box.max.x && tried < most_lamps_tried;
       ++lamp) {
    if (!holds(*lamp)) continue;
    if (glowing_share(part, *lamp, degrees(180)) >= 0.6) return true;
    ++tried;
  }

  // A dome may be half a ball, and the ground may lie a little below its rim.
  const double floor = box.min.y + box.size().y / 16;
  if (centers_.min.y > box.center().y + box.size().y / 16 || centers_.min.y < floor - box.size().y)
    return false;
  const auto raised = [&](DVec3 point) {
    return DVec3(point.x, std::max(point.y, floor), point.z);
  };
  if (!holds(raised(centers_.min)) || !holds(raised(centers_.max))) return false;
  const std::uint32_t mesh = blueprint_.parts[part].mesh;
  if (mesh_parts_ == 1 &&
      !faces_inwards(*blueprint_.meshes[mesh].handle, mesh_bounds_[mesh].center()))
    return false;
  return glowing_share(part, raised(centers_.center()), degrees(85)) >= 0.9;
}

}  // namespace

void let_light_through_enclosures(Blueprint& blueprint) {
  std::optional<Enclosures> enclosures;
  for (std::size_t i = 0; i < blueprint.parts.size(); ++i) {
    Blueprint::Part& part = blueprint.parts[i];
    if (part.mesh == detail::no_index || part.material == detail::no_index ||
        blueprint.meshes[part.mesh].handle->topology != Topology::triangles ||
        !may_glow(*blueprint.materials[part.material].handle)) {
      continue;
    }
    if (!enclosures) enclosures.emplace(blueprint);
    part.casts_shadows = !enclosures->encloses_light(i);
  }
}

}  // namespace gnomon::io
