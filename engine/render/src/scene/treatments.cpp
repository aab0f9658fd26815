#include "scene/treatments.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>
#include <glm/matrix.hpp>

#include "gnomon/core/log.hpp"

#include "hash.hpp"

namespace gnomon::detail {
namespace {

static_assert(clip_plane_count == max_clipping_planes);

glm::dvec4 plane_in_scene(const ClippingPlane& plane, const WorldTransform& world, DVec3 origin) {
  const glm::dmat3 axes(world.axes);
  // The cofactor matrix turns normals under any scale, and a mirror flips it.
  const glm::dmat3 cofactor(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                            glm::cross(axes[0], axes[1]));
  const DVec3 turned = cofactor * DVec3(plane.normal) * (glm::determinant(axes) < 0 ? -1.0 : 1.0);
  const double length = glm::length(turned);
  if (!(length > 0)) return {0, 0, 0, 1};
  const DVec3 normal = turned / length;
  return {normal, -glm::dot(normal, world.position - origin + axes * plane.point)};
}

/// How far before the plane the box's farthest corner is, or with a `side` of −1 its nearest.
double corner_height(const glm::dvec4& plane, const Aabb& box, double side) {
  return glm::dot(plane, glm::dvec4(box.center(), 1)) +
         side * glm::dot(glm::abs(DVec3(plane)), DVec3(box.half_size()));
}

void follow_colors(std::shared_ptr<ScalarMapping>& mapping, const ScalarColors& settings) {
  if (mapping && mapping->settings == settings) return;
  const bool new_map = !mapping || mapping->settings.map != settings.map;
  if (!mapping) mapping = std::make_shared<ScalarMapping>();
  mapping->cut_changed = mapping->cut_changed || mapping->settings.filter != settings.filter;
  mapping->settings = settings;
  for (int i = 0; new_map && i < scalar_map_colors; ++i) {
    const Color color = settings.map(i / (scalar_map_colors - 1.0));
    mapping->colors.at(i / 4)[i % 4] =
        std::bit_cast<std::uint32_t>(to_rgba8({color.r, color.g, color.b}));
  }
}

}  // namespace

void ScalarMapping::bind(ScalarRange values, double offset, bool with_colors) const {
  ScalarRange range = settings.range.value_or(values);
  if (range.min == range.max) {  // That value gets the middle of the map.
    const double margin = std::max(std::abs(range.min - offset) * 1e-3, 1e-20);
    range = {range.min - margin, range.max + margin};
  }
  const ScalarRange filter = settings.filter.value_or(values);
  // Interpolation rounds even between equal values, and the filter's ends must pass.
  const auto end = [&](double value, double side) {
    return value - offset + side * std::abs(value - offset) * 0x1p-22;
  };
  const glm::dvec4 numbers(range.min - offset, 1 / (range.max - range.min), end(filter.min, -1),
                           end(filter.max, 1));
  gpu::set_uniform(uniform_scalar_ranges, Vec4(glm::clamp(numbers, -3e38, 3e38)));
  gpu::set_uniform(uniform_scalar_switches,
                   glm::ivec2(settings.filter_only ? 0 : 1, settings.filter ? 1 : 0));
  if (with_colors) gpu::set_uniform(uniform_scalar_map, std::span<const glm::uvec4>(colors));
}

void ClipVolume::bind(Vec3 viewpoint) const {
  std::array<Vec4, max_clipping_planes> relative{};
  for (std::size_t i = 0; i < planes.size(); ++i)
    relative.at(i) = Vec4(Vec3(planes[i]), glm::dot(planes[i], glm::dvec4(viewpoint, 1)));
  gpu::set_uniform(uniform_clip_planes, std::span<const Vec4>(relative));
}

bool ClipVolume::cuts_part_of(const Aabb& box) const {
  return std::ranges::any_of(planes,
                             [&](const auto& plane) { return corner_height(plane, box, -1) < 0; });
}

bool ClipVolume::cuts_all_of(const Aabb& box) const {
  return std::ranges::any_of(planes,
                             [&](const auto& plane) { return corner_height(plane, box, 1) < 0; });
}

std::uint64_t Treatment::hash() const {
  const std::hash<const void*> address;
  return mix_hash(mix_hash(address(scalars.get()), mesh_scalars), address(clip.get()));
}

void Treatments::update(Graph& graph, DVec3 origin) {
  colors_.update(graph);
  clippings_.update(graph);
  list_heirs();
  std::erase_if(mappings_,
                [&](const auto& entry) { return colors_.owner_of(entry.first) != entry.first; });
  std::erase_if(volumes_,
                [&](const auto& entry) { return clippings_.owner_of(entry.first) != entry.first; });
  for_each_component<ScalarColors>(graph, [&](std::uint32_t node, const ScalarColors& settings) {
    follow_colors(mappings_[node], settings);
  });
  for_each_component<Clipping>(graph, [&](std::uint32_t node, const Clipping& /*clipping*/) {
    update_volume(graph, node, origin);
  });
}

void Treatments::update_volume(Graph& graph, std::uint32_t node, DVec3 origin) {
  std::shared_ptr<ClipVolume>& volume = volumes_[node];
  if (!volume) volume = std::make_shared<ClipVolume>();
  std::vector<glm::dvec4> planes;
  for (std::uint32_t owner = node; owner != no_index;
       owner = owner == Graph::root ? no_index : clippings_.owner_of(graph.parent(owner))) {
    for (const ClippingPlane& plane : clippings_.of(owner)->planes)
      planes.push_back(plane_in_scene(plane, graph.world(owner), origin));
  }
  if (planes.size() > max_clipping_planes) {
    if (!std::exchange(volume->warned, true)) {
      warn(fmt::format("node \"{}\" is under {} clipping planes; only the nearest {} cut it",
                       graph.handle(node).path(), planes.size(), max_clipping_planes));
    }
    planes.resize(max_clipping_planes);
  }
  volume->cut_changed = volume->cut_changed || planes != volume->planes;
  volume->planes = std::move(planes);
}

void Treatments::list_heirs() {
  nodes_.insert(nodes_.end(), colors_.nodes().begin(), colors_.nodes().end());
  nodes_.insert(nodes_.end(), clippings_.nodes().begin(), clippings_.nodes().end());
  std::ranges::sort(nodes_);
  nodes_.erase(std::unique(nodes_.begin(), nodes_.end()), nodes_.end());
}

void Treatments::settle() {
  nodes_.clear();
  list_heirs();
  for (auto& [node, mapping] : mappings_) mapping->cut_changed = false;
  for (auto& [node, volume] : volumes_) volume->cut_changed = false;
}

Treatment Treatments::of_set(std::uint32_t node, bool has_scalars) const {
  Treatment treatment;
  if (const std::uint32_t owner = colors_.owner_of(node); owner != no_index && has_scalars)
    treatment.scalars = mappings_.at(owner);
  if (const std::uint32_t owner = clippings_.owner_of(node); owner != no_index)
    treatment.clip = volumes_.at(owner);
  return treatment;
}

Treatment Treatments::of_model(std::uint32_t node, const MeshData& mesh) const {
  const ScalarColors* colors = colors_.of(node);
  const auto found = colors != nullptr
                         ? std::ranges::find(mesh.scalars, colors->name, &VertexScalars::name)
                         : mesh.scalars.end();
  Treatment treatment = of_set(node, found != mesh.scalars.end() && found->size() > 0);
  if (treatment.scalars) treatment.mesh_scalars = found - mesh.scalars.begin();
  return treatment;
}

}  // namespace gnomon::detail
