#include "geometry/polygons.hpp"

#include <algorithm>
#include <cfloat>
#include <numeric>

#include "gnomon/core/internal/triangulate.hpp"

#include "geometry/mesh_repair.hpp"

namespace gnomon::io {
namespace {

constexpr std::string_view not_finite_warning = "points that are not finite are left out";

/// Makes one vertex of corners that agree in all their indices.
class MeshBuilder {
 public:
  MeshBuilder(const Vertices& from, const Polygons& polygons, Import& import)
      : from_(from), polygons_(polygons), import_(import) {
    const auto [low, high] = std::ranges::minmax(polygons.positions);
    lowest_ = low;
    latest_.resize(std::min<std::size_t>(high - low + 1, polygons.positions.size()), no_index);
    has_normals_ = has(polygons.normals, from.normals);
  }

  MeshData run(DVec3 origin, bool with_colors) {
    mesh_.topology = polygons_.topology;
    mesh_.indices.reserve(polygons_.positions.size());
    const std::vector<std::uint32_t>& sizes = polygons_.sizes;
    for (std::size_t ring = 0, first = 0; ring < sizes.size(); first += points_.size()) {
      if (ring % 65536 == 0) import_.report(0);
      ring_ends_.clear();
      std::uint32_t count = 0;
      do {
        ring_ends_.push_back(count += sizes[ring] & ~Polygons::hole);
      } while (++ring < sizes.size() && (sizes[ring] & Polygons::hole) != 0);
      add_face(first, count);
    }
    latest_ = {};
    fill_attributes(origin, with_colors);
    return std::move(mesh_);
  }

 private:
  template <class Item>
  bool has(const std::vector<std::uint32_t>& indices, const std::vector<Item>& items) const {
    return !items.empty() && (from_.by_position || !indices.empty());
  }

  std::uint32_t index_in(const std::vector<std::uint32_t>& indices, std::size_t corner) const {
    if (corner < indices.size()) return indices[corner];
    return indices.empty() && from_.by_position ? polygons_.positions[corner] : no_index;
  }

  bool agree(std::size_t a, std::size_t b) const {
    const auto same = [&](const std::vector<std::uint32_t>& indices) {
      return indices.empty() || index_in(indices, a) == index_in(indices, b);
    };
    return same(polygons_.positions) && same(polygons_.uvs) && same(polygons_.normals) &&
           same(polygons_.colors) && same(polygons_.second_uvs);
  }

  std::uint32_t vertex_for(std::uint32_t corner) {
    constexpr int longest_search = 16;  // The tip of a cone may have a million normals.
    std::uint32_t bucket = polygons_.positions[corner] - lowest_;
    if (bucket >= latest_.size()) bucket %= latest_.size();
    // Among corners with normals, one without gets its own face's from the mesh's repair.
    const bool is_flat = has_normals_ && index_in(polygons_.normals, corner) == no_index;
    std::uint32_t vertex = is_flat ? no_index : latest_[bucket];
    for (int i = 0; i < longest_search && vertex != no_index; ++i, vertex = earlier_[vertex]) {
      if (agree(corners_[vertex], corner)) return vertex;
    }
    corners_.push_back(corner);
    earlier_.push_back(latest_[bucket]);
    return latest_[bucket] = corners_.size() - 1;
  }

  void add_face(std::uint32_t first, std::uint32_t count) {
    points_.resize(count);
    for (std::uint32_t i = 0; i < count; ++i) {
      points_[i] = from_.positions[polygons_.positions[first + i]];
    }
    if (!std::ranges::all_of(points_, fits_floats)) return import_.warn(not_finite_warning);
    const auto add = [&](std::uint32_t i) { mesh_.indices.push_back(vertex_for(first + i)); };
    if (mesh_.topology == Topology::lines) {
      for (std::uint32_t i = 1; i < count; ++i) {
        add(i - 1);
        add(i);
      }
    } else if (mesh_.topology == Topology::points || (count == 3 && ring_ends_.size() == 1)) {
      for (std::uint32_t i = 0; i < count; ++i) add(i);
    } else {
      triangles_.clear();
      if (!detail::triangulate(points_, ring_ends_, triangles_)) {
        import_.warn("a face is too intricate to be cut into triangles exactly");
      }
      for (const std::uint32_t i : triangles_) add(i);
    }
  }

  template <class Item>
  std::vector<Item> gather(const std::vector<std::uint32_t>& indices,
                           const std::vector<Item>& items, Item missing = {}) const {
    std::vector<Item> gathered(has(indices, items) ? corners_.size() : 0, missing);
    for (std::size_t i = 0; i < gathered.size(); ++i) {
      const std::uint32_t index = index_in(indices, corners_[i]);
      if (index < items.size()) gathered[i] = items[index];
    }
    return gathered;
  }

  void fill_attributes(DVec3 origin, bool with_colors) {
    const std::vector<std::uint32_t>& positions = polygons_.positions;
    mesh_.positions.reserve(corners_.size());
    for (const std::uint32_t corner : corners_) {
      mesh_.positions.emplace_back(from_.positions[positions[corner]] - origin);
    }
    mesh_.normals = gather(polygons_.normals, from_.normals, Vec3(0));
    mesh_.uvs = gather(polygons_.uvs, from_.uvs, Vec2(0));
    mesh_.second_uvs = gather(polygons_.second_uvs, from_.second_uvs, Vec2(0));
    for (Vec2& uv : mesh_.uvs) uv.y = 1 - uv.y;
    for (Vec2& uv : mesh_.second_uvs) uv.y = 1 - uv.y;
    if (with_colors) mesh_.colors = gather(polygons_.colors, from_.colors, MaterialData().color);
    for (const MorphTarget& target : from_.morph_targets) {
      mesh_.morph_targets.push_back({gather(positions, target.positions, Vec3(0)),
                                     gather(polygons_.normals, target.normals, Vec3(0))});
    }
    for (const VertexScalars& scalars : from_.scalars) {
      std::visit(
          [&](const auto& all) {
            mesh_.scalars.push_back({scalars.name, gather(positions, all)});
          },
          scalars.values);
    }
    if (from_.influences.empty()) return;
    mesh_.joints.resize(corners_.size());
    mesh_.joint_weights.resize(corners_.size(), Vec4(0));
    for (std::size_t i = 0; i < corners_.size(); ++i) {
      for (const auto [joint, weight] : from_.influences[positions[corners_[i]]]) {
        add_influence(mesh_, i, joint, weight, import_);
      }
    }
  }

  const Vertices& from_;
  const Polygons& polygons_;
  Import& import_;
  MeshData mesh_;
  bool has_normals_ = false;
  // A hash table by position, which keeps neighbours together in memory.
  std::uint32_t lowest_ = 0;
  std::vector<std::uint32_t> latest_;   // By bucket: a vertex.
  std::vector<std::uint32_t> earlier_;  // By vertex: another of its bucket.
  std::vector<std::uint32_t> corners_;  // By vertex: the corner that it was made for.
  std::vector<DVec3> points_;           // These three are of one face.
  std::vector<std::uint32_t> ring_ends_;
  std::vector<std::uint32_t> triangles_;
};

std::uint64_t bytes_per_vertex(const Vertices& vertices) {
  return 32 + (vertices.influences.empty() ? 0 : 24) + 24 * vertices.morph_targets.size() +
         4 * vertices.scalars.size();
}

/// Keeps the items of the finite positions.
template <class Item>
std::vector<Item> of_finite(std::vector<Item> items, const std::vector<DVec3>& positions) {
  if (items.size() != positions.size()) return {};
  std::size_t kept = 0;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (fits_floats(positions[i])) items[kept++] = items[i];
  }
  items.resize(kept);
  return items;
}

MeshData point_cloud(Vertices from, DVec3 origin, bool with_colors, Import& import) {
  MeshData mesh{.topology = Topology::points};
  mesh.positions.reserve(from.positions.size());
  for (const DVec3& position : from.positions) {
    if (fits_floats(position)) mesh.positions.emplace_back(position - origin);
  }
  if (mesh.positions.size() < from.positions.size()) import.warn(not_finite_warning);
  mesh.normals = of_finite(std::move(from.normals), from.positions);
  mesh.uvs = of_finite(std::move(from.uvs), from.positions);
  for (Vec2& uv : mesh.uvs) uv.y = 1 - uv.y;
  if (with_colors) mesh.colors = of_finite(std::move(from.colors), from.positions);
  mesh.scalars = std::move(from.scalars);
  for (VertexScalars& scalars : mesh.scalars) {
    std::visit([&](auto& all) { all = of_finite(std::move(all), from.positions); }, scalars.values);
  }
  repair(mesh, import);
  return mesh;
}

}  // namespace

std::uint32_t add_polygons(std::shared_ptr<const Vertices> vertices, Polygons polygons,
                           const MeshRecipe& recipe, Import& import) {
  const std::uint64_t corners = polygons.positions.size();
  if (corners >= Polygons::hole) throw Error("a mesh has more than 2 billion corners");
  const bool has_seams = !polygons.uvs.empty() || !polygons.normals.empty() ||
                         !polygons.colors.empty() || !polygons.second_uvs.empty();
  const std::uint64_t most_vertices =
      has_seams ? corners : std::min<std::uint64_t>(corners, vertices->positions.size());
  const std::uint64_t bytes = most_vertices * bytes_per_vertex(*vertices) + 4 * corners;
  return import.add_mesh(
      recipe.name, bytes,
      [vertices = std::move(vertices), polygons = std::move(polygons), recipe, &import]() mutable {
        if (polygons.positions.empty()) return MeshData();
        MeshData mesh =
            MeshBuilder(*vertices, polygons, import).run(recipe.origin, recipe.with_colors);
        polygons = {};
        vertices.reset();
        if (mesh.indices.empty()) return MeshData();
        repair(mesh, import);
        if (recipe.weld && mesh.topology == Topology::triangles) weld(mesh);
        return mesh;
      });
}

std::uint32_t add_points(std::shared_ptr<Vertices> vertices, const MeshRecipe& recipe,
                         Import& import) {
  const std::uint64_t bytes = vertices->positions.size() * bytes_per_vertex(*vertices);
  return import.add_mesh(recipe.name, bytes, [vertices = std::move(vertices), recipe, &import] {
    return point_cloud(std::move(*vertices), recipe.origin, recipe.with_colors, import);
  });
}

DVec3 origin_among(std::size_t count, const std::function<DVec3(std::size_t)>& position,
                   DVec3 near) {
  // Medians of a sample, since a scan may hold stray points at zero.
  constexpr std::size_t most_samples = 101;
  std::vector<DVec3> samples;
  for (std::size_t i = 0, taken = std::min(count, most_samples); i < taken; ++i) {
    const DVec3 sample = position(i * count / taken);
    if (fits_floats(sample)) samples.push_back(sample);
  }
  if (samples.empty()) return near;
  const auto median = [&](const auto& key) {
    std::ranges::nth_element(samples, samples.begin() + samples.size() / 2, {}, key);
    return key(samples[samples.size() / 2]);
  };
  DVec3 middle(0);
  for (int axis = 0; axis < 3; ++axis) middle[axis] = median([&](DVec3 p) { return p[axis]; });
  const double spread = median([&](DVec3 p) { return glm::distance(p, middle); });
  const double distance = glm::distance(middle, near);
  // Nearer than this, a float is finer than a thousandth of a unit, and the file's pivot stays.
  constexpr double far = 10'000;
  const bool is_far =
      distance > far ? distance > 8 * spread : spread > 0 && distance > far * spread;
  return !is_far ? near : distance > far ? glm::round(middle) : middle;
}

DVec3 origin_among(const std::vector<DVec3>& positions) {
  return origin_among(positions.size(), [&](std::size_t i) { return positions[i]; });
}

std::uint32_t add_root(const glm::dmat3& metres_from_file, DVec3 origin, Import& import) {
  Transform transform = decompose(metres_from_file, import);
  transform.position = metres_from_file * origin;
  return import.add_part(no_index, "root", transform);
}

glm::dmat3 metres_from_options(UpAxis usual, const ModelOptions& options) {
  const bool z_up = options.up_axis.value_or(usual) == UpAxis::z;
  return (z_up ? glm::dmat3(1, 0, 0, 0, 0, -1, 0, 1, 0) : glm::dmat3(1)) * options.unit;
}

bool fits_floats(DVec3 position) {
  constexpr double most = FLT_MAX / 2;  // So that the difference of two fits as well.
  return std::abs(position.x) <= most && std::abs(position.y) <= most &&
         std::abs(position.z) <= most;
}

Color color_from_srgb(DVec3 channels, double white) {
  const auto linear = [&](double value) {
    static const std::array<float, 256> by_byte = [] {
      std::array<float, 256> table{};
      for (int i = 0; i < 256; ++i) table[i] = linear_from_srgb(static_cast<float>(i) / 255);
      return table;
    }();
    if (!(value > 0)) return 0.0F;
    const double in_bytes = std::min(value * 255 / white, 255.0);
    const auto byte = static_cast<std::size_t>(in_bytes);
    return in_bytes == static_cast<double>(byte)
               ? by_byte[byte]
               : linear_from_srgb(static_cast<float>(in_bytes / 255));
  };
  return {linear(channels.r), linear(channels.g), linear(channels.b)};
}

Mat4 narrowed(const glm::dmat4& matrix) {
  Mat4 floats(1);
  for (int i = 0; i < 16; ++i) floats[i / 4][i % 4] = narrowed(matrix[i / 4][i % 4]);
  return floats;
}

float narrowed(double number) {
  return std::abs(number) > FLT_MAX ? HUGE_VALF : static_cast<float>(number);
}

}  // namespace gnomon::io
