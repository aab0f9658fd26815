#include "tracing/scene_capture.hpp"

#include <algorithm>

#include "gnomon/scene/item_sets.hpp"
#include "gnomon/scene/particles.hpp"

#include "hash.hpp"
#include "work_counts.hpp"

namespace gnomon::detail {
namespace {

bool is_traced(const Drawables& drawables, std::uint32_t index) {
  if (drawables[index].box.empty() || drawables[index].deforms || drawables.is_cut(index))
    return false;
  const Batch& batch = drawables.batch_of(index);
  return may_cast(batch.features()) &&
         (batch.set() == nullptr ||
          (batch.set()->has_live_items && batch.set()->sprite == nullptr &&
           batch.set()->polygons == nullptr &&
           drawables.graph().pool<Particles>().of_node(drawables.node_of(index)) == nullptr));
}

}  // namespace

template <class Copy>
template <class Data, class Make>
std::shared_ptr<Copy> SceneCapture::Copies<Copy>::of(const Resource<Data>& resource,
                                                     const Make& make) {
  std::weak_ptr<Copy>& known = by_revision_[resource.revision()];
  std::shared_ptr<Copy> copy = known.lock();
  if (!copy) known = copy = make(*resource);
  return copy;
}

template <class Copy>
void SceneCapture::Copies<Copy>::sweep() {
  std::erase_if(by_revision_, [](const auto& entry) { return entry.second.expired(); });
}

bool SceneCapture::may_have_changed(const Drawables& drawables) {
  Graph& graph = drawables.graph();
  std::uint64_t signature = drawables.primitives().revision();
  for (std::uint32_t set = drawables.first_set(); set < drawables.size(); ++set) {
    if (!is_traced(drawables, set)) continue;
    signature =
        mix_hash(mix_hash(signature, drawables.batch_of(set).set()->batches.back().revision),
                 2 * drawables[set].primitive + (drawables[set].casts_shadows ? 1 : 0));
  }
  for (const std::uint32_t node : drawables.primitives().treatments.nodes()) {
    if (drawables[node].primitive != no_index && drawables.is_cut(node))
      signature = mix_hash(signature, node + 1);
  }
  signature = mix_hash(signature, drawables.waiting());
  const bool same_signature = std::exchange(signature_, signature) == signature;
  const auto changes = graph.changes_since(log_cursor_);
  return !same_signature || !changes || !geometry_ || geometry_->origin != drawables.origin() ||
         std::ranges::any_of(*changes, [&](NodeChange change) {
           return (change.node < has_node_.size() && has_node_[change.node]) ||
                  is_traced(drawables, change.node) ||
                  (change.moved == 0 && graph.pool<Layers>().of_node(change.node) != nullptr);
         });
}

// An edit that rays cannot see, such as one of the roughness, keeps the copy.
std::shared_ptr<const TracedMaterial> SceneCapture::copy_of(const Material& material) {
  MaterialCopy& known = materials_[material.id()];
  std::shared_ptr<const TracedMaterial> copy = known.copy.lock();
  if (std::exchange(known.checked, captures_) == captures_) return copy;
  static const MaterialData plain;
  TracedMaterial now(material ? *material : plain,
                     [&](const Texture& texture) { return thumbnails_.of(texture, thumbnail_of); });
  if (!copy || *copy != now) known.copy = copy = std::make_shared<TracedMaterial>(std::move(now));
  return copy;
}

void SceneCapture::add(const Drawables& drawables, std::uint32_t index, std::uint32_t layers,
                       std::vector<TracedInstance>& instances) {
  const std::uint32_t node = drawables.node_of(index);
  const Primitive& primitive = drawables.primitives()[drawables[index].primitive];
  const WorldTransform& world = drawables.graph().world(node);
  const TracedInstance whole{
      .id = node,
      .mesh = meshes_.of(primitive.mesh,
                         [](const MeshData& data) { return std::make_shared<TracedMesh>(data); }),
      .material = copy_of(primitive.material),
      .axes = world.axes,
      .position = world.position - drawables.origin(),
      .layers = layers,
      .casts_shadows = drawables[index].casts_shadows};
  has_node_[node] = true;
  instances.push_back(whole);
  if (primitive.set == nullptr) return;

  const Instances& set = *drawables.graph().pool<Instances>().of_node(node);
  for (std::size_t i = 0; i < set.size(); ++i) {
    TracedInstance& copy = i == 0 ? instances.back() : instances.emplace_back(whole);
    const WorldTransform place = place_of(set, i);
    const Color tint = set.colors.value(i);
    copy.id = (std::uint64_t{node} + 1) << 32 | i;
    copy.axes = whole.axes * place.axes;
    copy.position = world.to_world(set.origin() + place.position) - drawables.origin();
    copy.tint = {channels_of(tint), tint.a};
  }
}

const std::shared_ptr<const TracedGeometry>& SceneCapture::update(const Drawables& drawables,
                                                                  const LayerFilter& layers) {
  if (!may_have_changed(drawables)) return geometry_;
  ++captures_;
  ++work_counts().scenes_captured;
  has_node_.assign(drawables.first_set(), false);
  TracedGeometry now{drawables.origin()};
  now.instances.reserve(geometry_ ? geometry_->instances.size() : 0);
  for (std::uint32_t index = 0; index < drawables.size(); ++index) {
    if (is_traced(drawables, index))
      add(drawables, index, layers.mask_of(drawables, index), now.instances);
  }
  if (!geometry_ || *geometry_ != now) geometry_ = std::make_shared<TracedGeometry>(std::move(now));
  meshes_.sweep();
  thumbnails_.sweep();
  std::erase_if(materials_, [](const auto& entry) { return entry.second.copy.expired(); });
  return geometry_;
}

}  // namespace gnomon::detail
