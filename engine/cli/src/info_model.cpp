#include <algorithm>
#include <set>

#include <nlohmann/json.hpp>

#include "gnomon/core/log.hpp"
#include "gnomon/document/scene_file.hpp"
#include "gnomon/io/internal/loading.hpp"
#include "gnomon/scene/animator.hpp"
#include "gnomon/scene/bounds.hpp"
#include "gnomon/scene/internal/mesh_corners.hpp"
#include "gnomon/scene/item_sets.hpp"
#include "gnomon/scene/scene.hpp"

#include "commands.hpp"
#include "files.hpp"

namespace gnomon::cli {
namespace {

using Facts = nlohmann::ordered_json;

/// Keeps warnings for the report, in place of the log.
class WarningList {
 public:
  WarningList()
      : outer_(set_log_handler([this](LogLevel level, std::string_view message) {
          if (level == LogLevel::warning) messages_.emplace_back(message);
        })) {}
  WarningList(const WarningList&) = delete;
  WarningList& operator=(const WarningList&) = delete;
  ~WarningList() { set_log_handler(outer_); }

  const std::vector<std::string>& messages() const { return messages_; }

 private:
  std::vector<std::string> messages_;
  LogHandler outer_;
};

/// Shapes count each time they are drawn, and resources once.
void count_geometry(const Scene& scene, Facts& facts) {
  std::size_t triangles = 0;
  std::size_t lines = 0;
  std::size_t points = 0;
  std::set<std::uint64_t> meshes;
  std::set<std::uint64_t> materials;
  std::set<std::uint64_t> textures;
  const auto count = [&](const Model& model, std::size_t copies) {
    if (!model.mesh) return;
    const MeshData& mesh = *model.mesh;
    const std::size_t corners = detail::corner_count(mesh);
    if (mesh.topology == Topology::triangles) triangles += corners / 3 * copies;
    if (mesh.topology == Topology::lines) lines += corners / 2 * copies;
    if (mesh.topology == Topology::points) points += corners * copies;
    meshes.insert(model.mesh.id());
    if (!model.material || !materials.insert(model.material.id()).second) return;
    for (const auto map : detail::material_maps) {
      if (const Texture& texture = (*model.material.*map).texture) textures.insert(texture.id());
    }
  };
  for (const Node node : scene.nodes_with<Model>()) count(node.get<Model>(), 1);
  for (const Node node : scene.nodes_with<Instances>())
    count(node.get<Instances>().model, node.get<Instances>().size());
  for (const Node node : scene.nodes_with<Lines>()) lines += node.get<Lines>().size();
  for (const Node node : scene.nodes_with<Points>()) points += node.get<Points>().size();
  facts["triangles"] = triangles;
  if (lines > 0) facts["lines"] = lines;
  if (points > 0) facts["points"] = points;
  facts["meshes"] = meshes.size();
  facts["materials"] = materials.size();
  facts["textures"] = textures.size();
}

Facts describe_bounds(const Bounds& box) {
  if (box.empty()) return nullptr;
  const auto list = [](DVec3 point) { return Facts{point.x, point.y, point.z}; };
  return {{"min", list(box.min)}, {"max", list(box.max)}, {"size", list(box.size())}};
}

Facts describe_light(Node node) {
  constexpr std::array types{"point", "spot", "directional", "headlight"};
  const Light& light = node.get<Light>();
  return {{"node", node.path()},
          {"type", types.at(static_cast<std::size_t>(light.type))},
          {"intensity", light.intensity}};
}

Facts describe_camera(Node node) {
  const bool perspective = node.get<Camera>().projection == Projection::perspective;
  return {{"node", node.path()}, {"projection", perspective ? "perspective" : "orthographic"}};
}

/// Parents before their children.
Facts list_paths(const Scene& scene) {
  Facts paths = Facts::array();
  for (std::vector<Node> pending{scene.root()}; !pending.empty();) {
    const Node node = pending.back();
    pending.pop_back();
    if (node != scene.root()) paths.push_back(node.path());
    const std::size_t first = pending.size();
    for (const Node child : node.children()) pending.push_back(child);
    std::reverse(pending.begin() + first, pending.end());
  }
  return paths;
}

Facts describe_scene(const Scene& scene, const char* kind) {
  Facts facts{{"kind", kind}, {"nodes", scene.size()}};
  count_geometry(scene, facts);
  facts["bounds"] = describe_bounds(bounds(scene.root()));
  for (const char* list : {"cameras", "lights", "clips"}) facts[list] = Facts::array();
  for (const Node node : scene.nodes_with<Camera>())
    facts["cameras"].push_back(describe_camera(node));
  for (const Node node : scene.nodes_with<Light>()) facts["lights"].push_back(describe_light(node));
  std::set<std::uint64_t> listed;
  for (const Node node : scene.nodes_with<Animator>()) {
    for (const Clip& clip : node.get<Animator>().clips()) {
      if (!listed.insert(clip.id()).second) continue;
      facts["clips"].push_back({{"name", clip->name}, {"seconds", clip->duration().count()}});
    }
  }
  for (const Node node : scene.nodes_with<Model>()) {
    const Mesh& mesh = node.get<Model>().mesh;
    if (!mesh || !listed.insert(mesh.id()).second) continue;
    for (const VertexScalars& scalars : mesh->scalars) facts["scalars"].push_back(scalars.name);
  }
  std::set<std::string> variants;
  for (const Node node : scene.nodes_with<ModelInstance>()) {
    for (const std::string& name : node.get<ModelInstance>().file().variants()) {
      if (variants.insert(name).second) facts["variants"].push_back(name);
    }
  }
  facts["node_paths"] = list_paths(scene);
  return facts;
}

}  // namespace

nlohmann::ordered_json describe_model(const InfoOptions& options) {
  const std::filesystem::path& file = options.file;
  const WarningList warnings;
  Scene scene;
  if (kind_of(file) == FileKind::scene) {
    scene = load_scene(file, {.confine_to = options.confine_to, .asset_root = options.asset_root})
                .scene;
  } else {
    const ModelFile model = load_model(file, {.confine_to = options.confine_to});
    detail::ModelFileAccess::build(model, detail::ModelFileAccess::snapshot(model), scene.root());
  }
  Facts facts = describe_scene(scene, kind_of(file) == FileKind::scene ? "scene" : "model");
  facts["warnings"] = warnings.messages();
  return facts;
}

}  // namespace gnomon::cli
