#include "gltf/nodes.hpp"

#include <algorithm>
#include <numbers>

#include <fmt/format.h>

#include "gltf/accessor.hpp"
#include "gltf/meshes.hpp"

namespace gnomon::io::gltf {
namespace {

/// glTF's lights shine along −Z, and Gnomon's along +Z.
constexpr Transform half_turn{.rotation = {0, 0, 1, 0}};

Quat unit_rotation(Vec4 xyzw) {
  const double length = glm::length(glm::dvec4(xyzw));
  if (length == 0) return {1, 0, 0, 0};
  if (std::abs(length - 1) > 1e-6) xyzw = glm::dvec4(xyzw) / length;
  return {xyzw.w, xyzw.x, xyzw.y, xyzw.z};
}

Transform read_transform(Json node, Import& import) {
  if (node["matrix"]) {
    glm::dmat4 matrix(1);
    node["matrix"].read(std::span(&matrix[0].x, 16));
    if (matrix != glm::dmat4(1)) return decompose(matrix, import);
  }
  Transform transform;
  Vec4 rotation(0, 0, 0, 1);
  node["translation"].read(std::span(&transform.position.x, 3));
  node["rotation"].read(std::span(&rotation.x, 4));
  node["scale"].read(std::span(&transform.scale.x, 3));
  transform.rotation = unit_rotation(rotation);
  return transform;
}

/// Checks a component, so that its error names the place in the file.
template <class Component>
Component checked(const Component& component, Json json) {
  json.blame([&] { component.validate(); });
  return component;
}

Camera read_camera(Json json) {
  const std::string_view type = json["type"].text();
  if (type != "perspective" && type != "orthographic") json["type"].fail("is unknown");
  const Json lens = json[type];
  Camera camera;
  camera.near_plane = static_cast<float>(lens["znear"].number());
  if (const double far = lens["zfar"].number(0); far > 0)
    camera.far_plane = static_cast<float>(far);
  if (type == "perspective") {
    camera.field_of_view = std::min(radians(lens["yfov"].number()), degrees(179));
    if (camera.near_plane == 0) camera.near_plane = std::min(0.01F, camera.far_plane / 1000);
  } else {
    camera.projection = Projection::orthographic;
    camera.height = static_cast<float>(2 * std::abs(lens["ymag"].number()));
  }
  return checked(camera, json);
}

Light read_light(Json json) {
  const std::string_view type = json["type"].text();
  Light light{.type = type == "directional" ? LightType::directional
                      : type == "spot"      ? LightType::spot
                                            : LightType::point};
  if (light.type == LightType::point && type != "point") json["type"].fail("is unknown");
  json["color"].read(std::span(&light.color.r, 3));
  light.intensity = static_cast<float>(std::max(json["intensity"].number(1), 0.0));
  if (const double range = json["range"].number(0); range > 0)
    light.range = static_cast<float>(range);
  if (light.type == LightType::spot) {
    const Angle outer = radians(json["spot"]["outerConeAngle"].number(std::numbers::pi / 4));
    light.outer_cone = std::min(outer, degrees(90));
    light.inner_cone =
        std::min(radians(json["spot"]["innerConeAngle"].number(0)), light.outer_cone);
  }
  return checked(light, json);
}

class NodeImporter {
 public:
  NodeImporter(Buffers& buffers, Import& import)
      : root_(buffers.root()),
        nodes_(root_["nodes"]),
        buffers_(buffers),
        import_(import),
        meshes_(buffers, import) {}

  Placement run();

 private:
  std::uint64_t count_parts() const;
  void find_parents();
  std::vector<std::size_t> scene_roots() const;
  void place(std::size_t node, std::uint32_t parent);
  void place_tree(std::size_t top);
  std::uint32_t joint_part(std::size_t node);
  void attach(Json node, std::uint32_t part);
  void attach_mesh(Json node, std::uint32_t part);
  void add_instances(Json attributes, std::uint32_t part, std::span<const Surface> surfaces);
  std::uint32_t skin(Json index);

  Json root_;
  Json nodes_;
  Buffers& buffers_;
  Import& import_;
  Meshes meshes_;
  std::vector<std::uint32_t> parents_;  // By node, as is the next.
  std::vector<std::uint32_t> parts_;
  std::vector<std::size_t> placed_;
  std::map<std::size_t, std::uint32_t> skins_;
  std::map<std::size_t, std::uint32_t> lights_;
  Placement placement_;
  bool may_hide_nodes_ = false;
};

Placement NodeImporter::run() {
  import_.expect_parts(count_parts());
  parts_.assign(nodes_.size(), no_index);
  for (const Json name : root_["extensionsUsed"].items()) {
    may_hide_nodes_ |= name.text() == "KHR_node_visibility";
  }
  find_parents();
  for (const std::size_t top : scene_roots()) place_tree(top);
  // The file's own nodes come first, so that the names made up here give way to theirs.
  for (const std::size_t node : std::exchange(placed_, {})) attach(nodes_.item(node), parts_[node]);

  // A file may be a mere library of meshes.
  for (std::size_t mesh = 0; parts_.empty() && mesh < root_["meshes"].size(); ++mesh) {
    const std::string_view name = root_["meshes"].item(mesh)["name"].text("");
    import_.add_surfaces(import_.add_part(no_index, name), meshes_.get(mesh).surfaces);
  }
  meshes_.add_variants();
  std::map<std::uint32_t, std::size_t> material_numbers;
  for (const auto& [number, material] : meshes_.materials().all()) {
    if (material.index != no_index) material_numbers[material.index] = number;
  }
  for (std::uint32_t part = 0; part < import_.blueprint().parts.size(); ++part) {
    const auto number = material_numbers.find(import_.part(part).material);
    if (number != material_numbers.end()) placement_.material_users[number->second].push_back(part);
  }
  placement_.nodes = std::move(parts_);
  return std::move(placement_);
}

/// Near enough to refuse a file before any of them is made.
std::uint64_t NodeImporter::count_parts() const {
  const auto item = [&](const char* array, Json index) {
    return index.whole() < root_[array].size() ? root_[array].item(index.whole()) : Json();
  };
  double count = 0;
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    const Json node = nodes_.item(i);
    const Json attributes = node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
    double copies = 1;
    for (const char* name : {"TRANSLATION", "ROTATION", "SCALE"}) {
      if (attributes[name]) copies = item("accessors", attributes[name])["count"].number(1);
    }
    const std::size_t surfaces =
        node["mesh"] ? item("meshes", node["mesh"])["primitives"].size() : 0;
    count += std::max(copies * static_cast<double>(surfaces), 1.0);
  }
  for (std::size_t i = 0; nodes_.size() == 0 && i < root_["meshes"].size(); ++i) {
    count += static_cast<double>(root_["meshes"].item(i)["primitives"].size());
  }
  return static_cast<std::uint64_t>(std::min(count, 1e18));
}

void NodeImporter::find_parents() {
  parents_.assign(nodes_.size(), no_index);
  for (std::uint32_t node = 0; node < parents_.size(); ++node) {
    for (const Json child : nodes_.item(node)["children"].items()) {
      std::uint32_t& parent = parents_[child.index_into(nodes_)];
      if (parent != no_index && parent != node) {
        child.fail(fmt::format("node {} is a child of node {} too", child.whole(), parent));
      }
      parent = node;
    }
  }
  // Each climb marks its way, so all climbs together pass each node once.
  std::vector<std::uint32_t> climbed_by(parents_.size(), no_index);
  for (std::uint32_t start = 0; start < parents_.size(); ++start) {
    std::uint32_t node = start;
    for (; node != no_index && climbed_by[node] == no_index; node = parents_[node]) {
      climbed_by[node] = start;
    }
    if (node != no_index && climbed_by[node] == start) {
      nodes_.item(node).fail("is its own ancestor: the nodes form a cycle");
    }
  }
}

std::vector<std::size_t> NodeImporter::scene_roots() const {
  const Json scenes = root_["scenes"];
  const std::optional<int> chosen = import_.options().scene;
  if (chosen && (*chosen < 0 ||
                 static_cast<std::size_t>(*chosen) >= std::max<std::size_t>(scenes.size(), 1))) {
    throw Error(fmt::format("there is no scene {}: the file has {}", *chosen, scenes.size()));
  }
  std::vector<std::size_t> roots;
  if (scenes.size() == 0) {
    for (std::size_t node = 0; node < parents_.size(); ++node) {
      if (parents_[node] == no_index) roots.push_back(node);
    }
    return roots;
  }
  const std::size_t scene = chosen           ? *chosen
                            : root_["scene"] ? root_["scene"].index_into(scenes)
                                             : 0;
  for (const Json index : scenes.item(scene)["nodes"].items())
    roots.push_back(index.index_into(nodes_));
  // Some exporters list children too. Those must be met below their parents first.
  std::stable_partition(roots.begin(), roots.end(),
                        [&](std::size_t node) { return parents_[node] == no_index; });
  return roots;
}

void NodeImporter::place(std::size_t node, std::uint32_t parent) {
  const Json json = nodes_.item(node);
  const std::string_view name = json["name"].text("");
  parts_[node] = json.blame([&] {
    return import_.add_part(parent, name.empty() ? fmt::format("node {}", node) : name,
                            read_transform(json, import_));
  });
  import_.part(parts_[node]).visible =
      json["extensions"]["KHR_node_visibility"]["visible"].flag(true);
}

void NodeImporter::place_tree(std::size_t top) {
  for (std::vector<std::size_t> pending{top}; !pending.empty();) {
    const std::size_t node = pending.back();
    pending.pop_back();
    if (parts_[node] != no_index) continue;
    place(node, node == top ? no_index : parts_[parents_[node]]);
    placed_.push_back(node);
    const Json children = nodes_.item(node)["children"];
    for (std::size_t i = children.size(); i-- > 0;) pending.push_back(children.item(i).whole());
  }
}

/// A skeleton that the scene leaves out is brought in, bare.
std::uint32_t NodeImporter::joint_part(std::size_t node) {
  std::vector<std::uint32_t> missing;
  auto above = static_cast<std::uint32_t>(node);
  for (; above != no_index && parts_[above] == no_index; above = parents_[above]) {
    missing.push_back(above);
  }
  for (; !missing.empty(); missing.pop_back()) {
    place(missing.back(), above == no_index ? no_index : parts_[above]);
    above = missing.back();
  }
  return parts_[node];
}

void NodeImporter::attach(Json node, std::uint32_t part) {
  Blueprint& blueprint = import_.blueprint();
  if (node["mesh"]) attach_mesh(node, part);
  if (const Json index = node["camera"]) {
    import_.part(part).camera = blueprint.cameras.size();
    blueprint.cameras.push_back(
        read_camera(root_["cameras"].item(index.index_into(root_["cameras"]))));
    placement_.camera_users[index.whole()].push_back(part);
  }
  if (const Json index = node["extensions"]["KHR_lights_punctual"]["light"]) {
    const Json lights = root_["extensions"]["KHR_lights_punctual"]["lights"];
    const auto [light, is_new] =
        lights_.try_emplace(index.index_into(lights), blueprint.lights.size());
    if (is_new) blueprint.lights.push_back(read_light(lights.item(light->first)));
    const std::uint32_t holder = import_.add_part(part, "light", half_turn);
    // Nodes that share a light would be shown and hidden together.
    const bool may_hide = !is_new && may_hide_nodes_;
    import_.part(holder).light = may_hide ? blueprint.lights.size() : light->second;
    if (may_hide) blueprint.lights.push_back(Light(blueprint.lights[light->second]));
    placement_.light_users[light->first].push_back(holder);
  }
}

void NodeImporter::attach_mesh(Json node, std::uint32_t part) {
  const Meshes::Imported& mesh = meshes_.get(node["mesh"].index_into(root_["meshes"]));
  std::vector<Surface> surfaces = mesh.surfaces;
  for (Surface& surface : surfaces) surface.skin = node["skin"] ? skin(node["skin"]) : no_index;
  if (!mesh.weights.empty()) {
    import_.charge_planning(mesh.weights.size() * sizeof(float));
    import_.part(part).morph = import_.blueprint().morphs.size();
    Morph& morph = import_.blueprint().morphs.emplace_back(Morph{mesh.weights});
    node["weights"].read(morph.weights);
  }
  if (const Json attributes = node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]) {
    add_instances(attributes, part, surfaces);
  } else {
    import_.add_surfaces(part, surfaces);
  }
}

void NodeImporter::add_instances(Json attributes, std::uint32_t part,
                                 std::span<const Surface> surfaces) {
  std::optional<std::size_t> count;
  const auto open = [&](const char* name, int width) {
    if (!attributes[name]) return Accessor();
    const Accessor accessor(attributes[name], buffers_, width, width);
    if (count.value_or(accessor.count()) != accessor.count()) {
      attributes.fail("they differ in their number of instances");
    }
    count = accessor.count();
    import_.expect_parts(accessor.count() * std::max<std::size_t>(surfaces.size(), 1));
    return accessor;
  };
  const std::vector<Vec3> positions = open("TRANSLATION", 3).read(Vec3(0));
  const std::vector<Vec4> rotations = open("ROTATION", 4).read(Vec4(0));
  const std::vector<Vec3> scales = open("SCALE", 3).read(Vec3(0));
  for (std::size_t i = 0; i < count.value_or(1); ++i) {
    Transform transform;
    if (!positions.empty()) transform.position = positions[i];
    if (!rotations.empty()) transform.rotation = unit_rotation(rotations[i]);
    if (!scales.empty()) transform.scale = scales[i];
    const std::uint32_t instance =
        import_.add_part(part, fmt::format("instance {}", i + 1), checked(transform, attributes));
    import_.part(instance).morph = import_.part(part).morph;
    import_.add_surfaces(instance, surfaces);
  }
}

std::uint32_t NodeImporter::skin(Json index) {
  std::vector<Blueprint::Skeleton>& skeletons = import_.blueprint().skins;
  const auto [entry, is_new] =
      skins_.try_emplace(index.index_into(root_["skins"]), skeletons.size());
  if (!is_new) return entry->second;

  const Json json = root_["skins"].item(entry->first);
  Blueprint::Skeleton skeleton;
  for (const Json joint : json["joints"].items()) {
    skeleton.joints.push_back(joint_part(joint.index_into(nodes_)));
  }
  const std::size_t count = skeleton.joints.size();
  if (const Json matrices = json["inverseBindMatrices"]) {
    const Accessor accessor(matrices, buffers_, 16, 16);
    if (accessor.count() < count) {
      matrices.fail(fmt::format("has {} matrices for {} joints", accessor.count(), count));
    }
    import_.charge_planning(accessor.count() * sizeof(Mat4));
    skeleton.joint_from_mesh = accessor.read(Mat4(0));
  }
  skeleton.joint_from_mesh.resize(count, Mat4(1));
  checked(Skin{std::vector<Node>(count), skeleton.joint_from_mesh}, json);
  skeletons.push_back(std::move(skeleton));
  return entry->second;
}

}  // namespace

Placement import_nodes(Buffers& buffers, Import& import) {
  return NodeImporter(buffers, import).run();
}

}  // namespace gnomon::io::gltf
