#include "gltf/meshes.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "geometry/mesh_repair.hpp"
#include "gltf/accessor.hpp"
#include "gltf/draco.hpp"

namespace gnomon::io::gltf {
namespace {

enum class Mode { points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan };

/// Draco can pack a regular mesh into less than a bit a vertex, but not this tightly.
constexpr std::uint64_t best_draco_ratio = 1000;

/// The separate lines or triangles of a strip, loop or fan, by section 3.7.2.1 of the
/// specification.
std::vector<std::uint32_t> separate(Mode mode, const std::vector<std::uint32_t>& run) {
  std::vector<std::uint32_t> list;
  if (mode == Mode::line_strip || mode == Mode::line_loop) {
    for (std::size_t i = 0; i + 1 < run.size(); ++i) list.insert(list.end(), {run[i], run[i + 1]});
    if (mode == Mode::line_loop && run.size() > 1) list.insert(list.end(), {run.back(), run[0]});
    return list;
  }
  for (std::size_t i = 0; i + 2 < run.size(); ++i) {
    if (mode == Mode::triangle_fan) {
      list.insert(list.end(), {run[i + 1], run[i + 2], run[0]});
    } else {
      list.insert(list.end(), {run[i], run[i + 1 + i % 2], run[i + 2 - i % 2]});
    }
  }
  return list;
}

/// A primitive whose accessors are checked, and not yet read.
class Primitive {
 public:
  Primitive(Json json, const UvSets& uv_sets, Buffers& buffers);

  std::uint64_t decoded_bytes() const;
  MeshData decode(Import& import);

 private:
  Accessor vertex_accessor(Json index, Buffers& buffers, int least, int most);
  void read_influences(MeshData& mesh, Import& import);

  Mode mode_ = Mode::triangles;
  Json draco_;
  BufferView* compressed_ = nullptr;
  std::uint64_t known_count_ = 0;
  std::array<std::string, 2> uv_names_;
  std::map<std::string, Accessor> attributes_;
  Accessor indices_;
  bool morphs_second_uvs_ = false;
  std::vector<std::array<Accessor, 4>> targets_;  // Positions, normals, UVs and colours.
};

Primitive::Primitive(Json json, const UvSets& uv_sets, Buffers& buffers)
    : draco_(json["extensions"]["KHR_draco_mesh_compression"]),
      uv_names_{fmt::format("TEXCOORD_{}", uv_sets[0]), fmt::format("TEXCOORD_{}", uv_sets[1])} {
  if (json["mode"].whole(4) > 6) json["mode"].fail("must be from 0 to 6");
  mode_ = static_cast<Mode>(json["mode"].whole(4));
  if (draco_) {
    compressed_ = &buffers.view(draco_["bufferView"]);
    known_count_ = compressed_->size() * best_draco_ratio;
  }

  const Json attributes = json["attributes"];
  attributes_["POSITION"] = Accessor(attributes["POSITION"], buffers, 3, 3, known_count_);
  const auto add = [&](const std::string& name, int least, int most) {
    if (attributes[name])
      attributes_[name] = vertex_accessor(attributes[name], buffers, least, most);
    return attributes_.contains(name);
  };
  if (add("NORMAL", 3, 3)) add("TANGENT", 4, 4);
  for (const std::string& name : uv_names_) add(name, 2, 2);
  add("COLOR_0", 3, 4);
  for (int set = 0; set < 8 && add(fmt::format("JOINTS_{}", set), 4, 4); ++set) {
    if (!add(fmt::format("WEIGHTS_{}", set), 4, 4)) attributes.fail("has joints without weights");
  }
  if (json["indices"]) {
    indices_ = Accessor(json["indices"], buffers, 1, 1, known_count_);
    indices_.require_unsigned();
  }
  for (const Json target : json["targets"].items()) {
    targets_.push_back({vertex_accessor(target["POSITION"], buffers, 3, 3),
                        vertex_accessor(target["NORMAL"], buffers, 3, 3),
                        vertex_accessor(target[uv_names_[0]], buffers, 2, 2),
                        vertex_accessor(target["COLOR_0"], buffers, 3, 4)});
    morphs_second_uvs_ |= static_cast<bool>(target[uv_names_[1]]);
  }
}

Accessor Primitive::vertex_accessor(Json index, Buffers& buffers, int least, int most) {
  if (!index) return {};
  const std::size_t vertices = attributes_["POSITION"].count();
  Accessor accessor(index, buffers, least, most, vertices);
  if (accessor.count() != vertices) {
    index.fail(fmt::format("has {} items, but POSITION has {}", accessor.count(), vertices));
  }
  return accessor;
}

std::uint64_t Primitive::decoded_bytes() const {
  std::uint64_t numbers = indices_ ? indices_.count() : attributes_.at("POSITION").count();
  if (mode_ != Mode::triangles) numbers *= 3;
  for (const auto& [name, accessor] : attributes_) numbers += accessor.count() * accessor.width();
  // On the GPU every target has all offsets for each vertex. The sum must not wrap around.
  const bool wide = std::ranges::any_of(targets_, [](const auto& t) { return t[2] || t[3]; });
  for (std::size_t i = 0; i < targets_.size(); ++i) {
    numbers = std::min<std::uint64_t>(
        numbers + (wide ? 12 : 6) * attributes_.at("POSITION").count(), 1ULL << 60);
  }
  return numbers * 4;
}

void Primitive::read_influences(MeshData& mesh, Import& import) {
  for (int set = 0; attributes_.contains(fmt::format("JOINTS_{}", set)); ++set) {
    const Accessor& accessor = attributes_[fmt::format("JOINTS_{}", set)];
    accessor.require_unsigned();
    auto joints = accessor.read<std::array<std::uint16_t, 4>, std::uint16_t>();
    auto weights = attributes_[fmt::format("WEIGHTS_{}", set)].read(Vec4(0));
    if (set == 0) {
      mesh.joints = std::move(joints);
      mesh.joint_weights = std::move(weights);
      continue;
    }
    const std::size_t count =
        std::min({joints.size(), weights.size(), mesh.joints.size(), mesh.joint_weights.size()});
    for (std::size_t i = 0; i < count; ++i) {
      for (int slot = 0; slot < 4; ++slot) {
        add_influence(mesh, i, joints[i][slot], weights[i][slot], import);
      }
    }
  }
}

MeshData Primitive::decode(Import& import) {
  MeshData mesh;
  std::optional<DracoMesh> draco;
  if (draco_) {
    draco.emplace(draco_, compressed_->bytes().read(), attributes_["POSITION"].count(),
                  indices_.count());
    for (auto& [name, accessor] : attributes_) draco->supply(name, accessor);
    mesh.indices = draco->indices();
    mode_ = Mode::triangles;
  } else {
    mesh.indices = indices_.read<std::uint32_t, std::uint32_t>();
  }
  if ((draco || indices_) && mesh.indices.empty()) return {};

  mesh.positions = attributes_["POSITION"].read(Vec3(0));
  mesh.normals = attributes_["NORMAL"].read(Vec3(0));
  mesh.tangents = attributes_["TANGENT"].read(Vec4(0));
  mesh.uvs = attributes_[uv_names_[0]].read(Vec2(0));
  mesh.second_uvs = attributes_[uv_names_[1]].read(Vec2(0));
  mesh.colors = attributes_["COLOR_0"].read(Color());
  read_influences(mesh, import);
  for (const auto& [positions, normals, uvs, colors] : targets_) {
    mesh.morph_targets.push_back(
        {positions.read(Vec3(0)), normals.read(Vec3(0)), uvs.read(Vec2(0)), colors.read(Vec4(0))});
  }
  if (morphs_second_uvs_) import.warn("morphs of the second UV set are not supported");

  mesh.topology = mode_ == Mode::points     ? Topology::points
                  : mode_ < Mode::triangles ? Topology::lines
                                            : Topology::triangles;
  if (mode_ != Mode::points && mode_ != Mode::lines && mode_ != Mode::triangles) {
    if (mesh.indices.empty()) {
      mesh.indices.resize(mesh.positions.size());
      std::iota(mesh.indices.begin(), mesh.indices.end(), 0);
    }
    mesh.indices = separate(mode_, mesh.indices);
    if (mesh.indices.empty()) return {};
  }
  repair(mesh, import);
  return mesh;
}

bool is_empty(Json primitive, Json accessors) {
  const auto has_none = [&](Json index) {
    return index && accessors.item(index.index_into(accessors))["count"].whole() == 0;
  };
  return has_none(primitive["attributes"]["POSITION"]) || has_none(primitive["indices"]);
}

/// Sets that the primitive lacks all give the same mesh.
UvSets present_sets(Json primitive, UvSets sets) {
  for (std::uint64_t& set : sets) {
    if (!primitive["attributes"][fmt::format("TEXCOORD_{}", set)]) set = UINT64_MAX;
  }
  return sets;
}

/// Equal for primitives that decode to the same mesh.
std::string geometry_key(Json primitive, const UvSets& uv_sets) {
  std::string key = fmt::format("{} {} ", uv_sets[0], uv_sets[1]);
  for (const char* name : {"attributes", "indices", "mode", "targets", "extensions"}) {
    key += primitive[name] ? detail::json_text(primitive[name].value()) : "\n";
  }
  return key;
}

}  // namespace

std::uint32_t Meshes::add_geometry(Json mesh, Json json, const UvSets& uv_sets) {
  Primitive primitive(json, uv_sets, buffers_);
  const std::uint64_t bytes = primitive.decoded_bytes();
  return import_.add_mesh(mesh["name"].text(""), bytes,
                          [primitive = std::move(primitive), &import = import_]() mutable {
                            return primitive.decode(import);
                          });
}

void Meshes::add_variants() {
  Blueprint& blueprint = import_.blueprint();
  const Json names = buffers_.root()["extensions"]["KHR_materials_variants"]["variants"];
  for (const Json variant : names.items())
    blueprint.variant_names.emplace_back(variant["name"].text(""));
  for (const auto& [mesh, primitive, usual] : with_variants_) {
    Blueprint::Variants variants;
    std::map<UvSets, std::uint32_t> meshes{
        {present_sets(primitive, materials_.get(primitive["material"]).uv_sets), usual}};
    for (const Json mapping :
         primitive["extensions"]["KHR_materials_variants"]["mappings"].items()) {
      import_.charge_steps(primitive["attributes"].members().size() +
                           16 * primitive["targets"].size());
      const Materials::Imported material = materials_.get(mapping["material"]);
      const auto [found, is_new] = meshes.try_emplace(present_sets(primitive, material.uv_sets));
      if (is_new) found->second = add_geometry(mesh, primitive, material.uv_sets);
      for (const Json number : mapping["variants"].items())
        variants[number.index_into(names)] = {found->second, material.index};
    }
    blueprint.variants.push_back(std::move(variants));
  }
}

const Meshes::Imported& Meshes::get(std::size_t number) {
  const auto [entry, is_new] = meshes_.try_emplace(number);
  Imported& imported = entry->second;
  if (!is_new) return imported;

  const Json mesh = buffers_.root()["meshes"].item(number);
  std::size_t targets = 0;
  for (const Json json : mesh["primitives"].items()) {
    if (!json["attributes"]["POSITION"]) {
      import_.warn("a primitive without positions is left out");
      continue;
    }
    if (is_empty(json, buffers_.root()["accessors"])) {
      import_.warn(fmt::format("{} is empty, and is left out", json.place()));
      continue;
    }
    const Materials::Imported material = materials_.get(json["material"]);
    const auto [geometry, is_first] =
        by_geometry_.try_emplace(geometry_key(json, material.uv_sets));
    if (is_first) geometry->second = add_geometry(mesh, json, material.uv_sets);
    imported.surfaces.push_back({geometry->second, material.index});
    if (json["extensions"]["KHR_materials_variants"]) {
      imported.surfaces.back().variants = with_variants_.size();
      with_variants_.emplace_back(mesh, json, geometry->second);
    }
    targets = std::max(targets, json["targets"].size());
  }
  for (const Json weight : mesh["weights"].items()) {
    imported.weights.push_back(static_cast<float>(weight.number()));
  }
  imported.weights.resize(targets);
  return imported;
}

}  // namespace gnomon::io::gltf
