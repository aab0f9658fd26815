#include "spatial_index.hpp"

#include <algorithm>
#include <cmath>

#include <glm/gtc/quaternion.hpp>

#include "gnomon/scene/internal/aabb.hpp"
#include "gnomon/scene/item_sets.hpp"

namespace gnomon::detail {
namespace {

std::uint64_t revision_of(const Instances& instances) {
  std::uint64_t latest = 0;
  for (const ItemBatch& batch : instances.batches()) latest = std::max(latest, batch.revision);
  return latest;
}

}  // namespace

SpatialIndex& SpatialIndex::of(Graph& graph) {
  std::shared_ptr<SpatialIndex>& index = graph.spatial_index();
  if (!index) index = std::make_shared<SpatialIndex>(graph);
  index->sync();
  return *index;
}

void SpatialIndex::sync() {
  mesh_of_node_.resize(graph_.capacity());
  const bool reshaped = refresh_meshes();
  const auto changes = graph_.changes_since(log_cursor_);
  if (reshaped || !changes) {
    for (std::uint32_t node = 0; node < graph_.capacity(); ++node) read(node);
    return;
  }
  moved_.clear();
  for (const NodeChange change : *changes) {
    if (change.moved == 0) {
      read(change.node);
    } else if (mesh_of_node_[change.node] != nullptr) {
      moved_.push_back(change.node);
    }
    for (auto link = skins_by_joint_.lower_bound({change.node, 0});
         link != skins_by_joint_.end() && link->first == change.node; ++link) {
      moved_.push_back(link->second);
    }
  }
  std::ranges::sort(moved_);
  moved_.erase(std::unique(moved_.begin(), moved_.end()), moved_.end());
  for (const std::uint32_t node : moved_) {
    if (mesh_of_node_[node] != nullptr) place(node);
  }
}

/// Returns whether a mesh in use has new bounds.
bool SpatialIndex::refresh_meshes() {
  const std::uint64_t latest = latest_revision();
  if (std::exchange(resources_seen_, latest) == latest) return false;
  bool reshaped = false;
  for (auto& [id, indexed] : meshes_) {
    if (indexed.revision == indexed.mesh.revision()) continue;
    indexed.revision = indexed.mesh.revision();
    indexed.bounds = MeshBounds(*indexed.mesh);
    indexed.triangles.reset();
    reshaped = true;
  }
  return reshaped;
}

void SpatialIndex::read(std::uint32_t node) {
  hold(mesh_of_node_[node], graph_.pool<Model>().of_node(node));
  place(node);
  note_joints(node);

  const Instances* instances = graph_.pool<Instances>().of_node(node);
  if (instances == nullptr && !instances_.contains(node)) return;
  IndexedInstances& indexed = instances_[node];
  hold(indexed.mesh, instances != nullptr ? &instances->model : nullptr);
  indexed.revision = 0;
  if (indexed.mesh == nullptr) instances_.erase(node);
}

void SpatialIndex::note_joints(std::uint32_t node) {
  if (const auto old = joints_by_skin_.extract(node)) {
    for (const std::uint32_t joint : old.mapped()) skins_by_joint_.erase({joint, node});
  }
  const Skin* skin = graph_.pool<Skin>().of_node(node);
  if (skin == nullptr || mesh_of_node_[node] == nullptr) return;
  for (const Node joint : skin->joints) {
    if (!joint) continue;
    joints_by_skin_[node].push_back(Graph::index_of(joint));
    skins_by_joint_.emplace(Graph::index_of(joint), node);
  }
}

void SpatialIndex::place(std::uint32_t node) {
  Bounds in_world;
  if (const IndexedMesh* mesh = mesh_of_node_[node]) {
    ++placings_;
    const Node handle = graph_.handle(node);
    const MeshPose pose(handle, mesh->bounds);
    const WorldTransform space = pose.space(handle);
    const Aabb box = pose.box(mesh->bounds);
    if (!box.empty()) in_world = Placement(space.axes, space.position).apply(box.min, box.max);
  }
  models_.set(node, std::isfinite(glm::length(in_world.size())) ? in_world : Bounds());
}

void SpatialIndex::hold(IndexedMesh*& held, const Model* model) {
  IndexedMesh* const before = std::exchange(held, nullptr);
  if (model != nullptr && model->mesh) {
    held = &meshes_.try_emplace(model->mesh.id(), model->mesh).first->second;
    ++held->users;
  }
  if (before != nullptr && --before->users == 0) meshes_.erase(before->mesh.id());
}

void SpatialIndex::search(const Probe& probe, const OverlapOptions& options,
                          const std::function<void(const Solid&)>& found) {
  const auto takes_part = [&](Node node, bool visible) {
    return (visible || options.include_invisible) && (!options.accept || options.accept(node));
  };
  models_.search(probe, [&](std::uint32_t index) {
    const Node node = graph_.handle(index);
    const auto& model = node.get<Model>();
    if (!takes_part(node, model.visible)) return;
    IndexedMesh* mesh = mesh_of_node_[index];
    MeshPose pose(node, mesh->bounds);
    const Placement probe_from_mesh = probe.probe_from_world.after(pose.space(node));
    found({node, std::nullopt, &model, mesh, probe_from_mesh, std::move(pose)});
  });
  for (const auto& [index, indexed] : instances_) {
    const Node node = graph_.handle(index);
    const auto& instances = node.get<Instances>();
    if (takes_part(node, instances.model.visible && instances.visible())) {
      search_instances(index, probe, found);
    }
  }
}

void SpatialIndex::search_instances(std::uint32_t node, const Probe& probe,
                                    const std::function<void(const Solid&)>& found) {
  const Instances& instances = *graph_.pool<Instances>().of_node(node);
  IndexedInstances& indexed = instances_.at(node);
  if (const std::uint64_t revision = revision_of(instances);
      revision == 0 || revision != indexed.revision) {
    std::vector<Aabb> boxes(instances.size());
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      const WorldTransform place = place_of(instances, i);
      boxes[i] = indexed.mesh->bounds.at_rest().transformed(place.axes, place.position);
    }
    indexed.tree = StaticBvh(boxes);
    indexed.revision = revision;
  }

  const WorldTransform& world = graph_.world(node);
  const Placement probe_from_node =
      probe.probe_from_world.after(WorldTransform{world.to_world(instances.origin()), world.axes});
  search_tree(indexed.tree.nodes(), 0, probe_from_node, probe.reach, [&](std::size_t i) {
    found({graph_.handle(node), i, &instances.model, indexed.mesh,
           probe_from_node.after(place_of(instances, i))});
  });
}

}  // namespace gnomon::detail
