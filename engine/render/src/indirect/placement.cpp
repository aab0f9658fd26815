#include "indirect/placement.hpp"

#include <algorithm>

#include <glm/packing.hpp>

namespace gnomon::detail {
namespace {

// A Fibonacci lattice. No two of its points share a row or a column, so it finds thin things.
constexpr int lattice_points = 21;
constexpr int lattice_step = 13;
constexpr std::size_t most_layers = 12;  // That one ray finds.
constexpr std::size_t most_samples = 32;
constexpr int most_probes_facing_one_way = 4;
constexpr float sight_range = 2.3F;  // In cells: to the far corner of the cells that use a probe.

struct Candidate {
  Vec3 position;
  Vec3 normal;
  Vec3 albedo;
  float area;          // In cells.
  float clearance;     // Metres that a ray from it starts off the surface.
  float headroom = 0;  // Metres that it can be lifted, up to the height of a probe.

  Vec3 above(float height) const { return position + normal * std::max(height, clearance); }
};

int dominant_axis(Vec3 normal) {
  const Vec3 size = glm::abs(normal);
  return size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
}

/// Points spread evenly over the site's surfaces, by the way that they face most.
std::array<std::vector<Candidate>, 6> find_surfaces(const RayScene& scene, GridPoint site) {
  std::array<std::vector<Candidate>, 6> by_facing;
  std::vector<InstanceHit> hits;
  const float size = site.size();
  for (int i = 0; i < 3 * lattice_points; ++i) {
    const int axis = i / lattice_points;
    TracedRay ray{site.site().min, Mat3(1)[axis], size};
    // Off the middle of its row, or it could run exactly along a wall at a round number.
    for (const auto& [turn, step] : {std::pair(1, 1), std::pair(2, lattice_step)}) {
      const auto row = static_cast<float>((i * step + lattice_points / 2) % lattice_points);
      ray.origin[(axis + turn) % 3] += (row + 0.4571F) / lattice_points * size;
    }
    hits.clear();
    scene.all_hits(ray, most_layers, hits);
    for (const InstanceHit& hit : hits) {
      const TracedMaterial& material = *scene.instance(hit.instance).material;
      const Vec3 front = scene.normal_at(hit);
      if (material.unlit() || dominant_axis(front) != axis) continue;
      for (const Vec3 normal : {front, -front}) {
        Candidate point{ray.at(hit.distance), normal, scene.albedo_at(hit),
                        1 / (lattice_points * std::abs(normal[axis])),
                        1e-3F * size + scene.rounding_at(hit)};
        const auto above = scene.nearest({point.above(0), normal, 2 * probe_lift * size});
        point.headroom = above ? above->distance / 2 : probe_lift * size;
        by_facing[2 * axis + (normal[axis] < 0 ? 1 : 0)].push_back(point);
        if (!material.double_sided()) break;
      }
    }
  }
  return by_facing;
}

/// Moves the candidates that lie on one surface with the most central of them to the front, with
/// that one first, and returns their number.
std::size_t gather_members(const RayScene& scene, std::span<Candidate> candidates, float size) {
  Vec3 middle(0);
  for (const Candidate& each : candidates) middle += each.position - candidates[0].position;
  middle = candidates[0].position + middle / static_cast<float>(candidates.size());
  std::swap(candidates[0], *std::ranges::min_element(candidates, {}, [&](const Candidate& each) {
              return glm::distance(each.position, middle);
            }));
  const Candidate seed = candidates[0];
  const Vec3 lookout = seed.above(seed.headroom);
  // A narrow gap, as under a rug or over a ceiling lamp, has a light of its own.
  const auto is_cramped = [&](const Candidate& each) {
    return each.headroom < 0.9F * probe_lift * size;
  };
  const auto belongs = [&](const Candidate& each) {
    const float alike = glm::dot(each.normal, seed.normal);
    const float gap = glm::dot(each.position - seed.position, each.normal + seed.normal);
    if (alike < 0.5F || std::abs(gap) > 0.2F * size || is_cramped(each) != is_cramped(seed))
      return false;
    return !scene.blocked(TracedRay::between(each.above(each.headroom), lookout));
  };
  return std::partition(candidates.begin() + 1, candidates.end(), belongs) - candidates.begin();
}

/// Fills in `sight`. Returns false for a surface inside a solid, which nobody can see.
bool look_around(const RayScene& scene, ProbeShape& probe) {
  constexpr int side = 2 * sight_steps + 1;
  const Vec3 lookout = probe.position + probe.normal() * (probe.lift * probe.size);
  const auto point_at = [](int x, int y) {
    return octahedron_at(Vec2(x, y) / float{sight_steps} - 1.0F);
  };
  std::array<std::array<float, side>, side> closeness{};
  const auto raise = [&](int x, int y, float value) {
    closeness[y][x] = std::max(closeness[y][x], value / most_closeness);
  };
  bool sees_out = false;
  int insides = 0;
  for (int i = 0; i < side * side; ++i) {
    const int x = i % side;
    const int y = i / side;
    const Vec3 point = point_at(x, y);
    const auto hit =
        scene.nearest({lookout, probe.axes * glm::normalize(point), sight_range * probe.size});
    const float own = glm::length(point) / (hit ? hit->distance / probe.size : sight_range);
    raise(x, y, own);
    const bool meets_inside =
        hit && !hit->front && !scene.instance(hit->instance).material->double_sided();
    sees_out = sees_out || (point.z > 0.5F && !meets_inside);
    insides += meets_inside ? 1 : 0;
    if (!hit) continue;
    // A wall may end anywhere before the next ray, so its plane counts up to there.
    const Vec3 wall = scene.normal_at(*hit) * probe.axes;
    for (int near_y = std::max(y - 1, 0); near_y < std::min(y + 2, side); ++near_y) {
      for (int near_x = std::max(x - 1, 0); near_x < std::min(x + 2, side); ++near_x) {
        const float ratio = glm::dot(wall, point_at(near_x, near_y)) / glm::dot(wall, point);
        if (ratio > 0) raise(near_x, near_y, own * std::min(ratio, 2.0F));
      }
    }
  }
  for (int quad = 0; quad < sight_quads; ++quad) {
    const int quadrant = quad / (sight_steps * sight_steps);
    const glm::ivec2 way(quadrant % 2 == 0 ? 1 : -1, quadrant < 2 ? 1 : -1);
    const glm::ivec2 inner =
        sight_steps + way * glm::ivec2(quad % sight_steps, quad / sight_steps % sight_steps);
    for (int row = 0; row < 2; ++row) {
      const auto& line = closeness[inner.y + row * way.y];
      probe.sight[quad][row] = glm::packUnorm2x16({line[inner.x], line[inner.x + way.x]});
    }
  }
  probe.confined = insides > side * side / 8 || probe.lift < 0.9F * probe_lift;
  return sees_out;
}

ProbeShape probe_over(const RayScene& scene, std::span<const Candidate> members, float size) {
  const Candidate& seed = members.front();
  ProbeShape probe{.position = seed.position, .size = size};
  probe.lift = std::max(seed.headroom, seed.clearance) / size;
  // The other side of a wall, or the floor below, is not this surface.
  const auto behind =
      scene.nearest({seed.position - seed.normal * seed.clearance, -seed.normal, size});
  const bool is_solid =
      behind && !behind->front && !scene.instance(behind->instance).material->double_sided();
  probe.depth =
      std::clamp(behind ? 0.7F * behind->distance / size : 1, 0.03F, is_solid ? 0.3F : 0.08F);

  Vec3 normal(0);
  Vec2 turn(0, 1e-6F);
  const std::size_t count = std::min(members.size(), most_samples);
  probe.samples.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Candidate& each = members[i * members.size() / count];
    const Vec3 offset = (each.position - seed.position) / size;
    probe.samples.push_back({each.above(0), each.normal});
    probe.area += each.area * static_cast<float>(members.size()) / static_cast<float>(count);
    probe.albedo += each.albedo / static_cast<float>(count);
    probe.depth = std::max(probe.depth, -glm::dot(offset, each.normal + seed.normal));
    normal += each.normal;
    turn += Vec2(glm::dot(each.normal - seed.normal, offset), glm::dot(offset, offset));
  }
  probe.area = std::min(probe.area, 1.0F);
  probe.bend = std::clamp(2 * turn.x / turn.y, 0.0F, most_bend);
  probe.axes = probe_axes_for(glm::normalize(normal));
  return probe;
}

}  // namespace

std::vector<ProbeShape> place_probes(const RayScene& scene, GridPoint site) {
  std::vector<ProbeShape> probes;
  if (!scene.touches(site.site())) return probes;
  for (std::vector<Candidate>& facing : find_surfaces(scene, site)) {
    std::span<Candidate> rest = facing;
    const auto first = std::ssize(probes);
    for (int tries = 0; tries < 2 * most_probes_facing_one_way && !rest.empty(); ++tries) {
      const std::size_t count = gather_members(scene, rest, site.size());
      ProbeShape probe = probe_over(scene, rest.first(count), site.size());
      rest = rest.subspan(count);
      if (look_around(scene, probe)) probes.push_back(std::move(probe));
    }
    std::stable_sort(probes.begin() + first, probes.end(),
                     [](const ProbeShape& a, const ProbeShape& b) { return a.area > b.area; });
    probes.resize(std::min<std::size_t>(probes.size(), first + most_probes_facing_one_way));
  }
  return probes;
}

}  // namespace gnomon::detail
