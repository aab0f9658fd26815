#include "looks.hpp"

#include <algorithm>
#include <bit>

#include "gnomon/scene/detail/component_pool.hpp"

namespace gnomon::detail {
namespace {

std::uint64_t current_revision(const Look& look) {
  const std::uint64_t of_map = look.material ? look.material->color_map.texture.revision() : 0;
  return std::max({look.mesh.revision(), look.material.revision(), of_map});
}

}  // namespace

std::uint32_t Looks::acquire(const Model& model, const DrawnSet* set) {
  const std::tuple ids(model.mesh.id(), model.material.id(), set);
  auto found = by_ids_.find(ids);
  if (found == by_ids_.end()) {
    Look look{.mesh = model.mesh, .material = model.material, .set = set};
    prepare(look);
    if (vacant_.empty()) {
      vacant_.push_back(looks_.size());
      looks_.emplace_back();
    }
    found = by_ids_.emplace(ids, vacant_.back()).first;
    vacant_.pop_back();
    looks_[found->second] = std::move(look);
  }
  ++looks_[found->second].users;
  return found->second;
}

void Looks::release(std::uint32_t index) {
  if (--looks_[index].users == 0) unused_.push_back(index);
}

void Looks::prepare(Look& look) {
  static const MaterialData plain;
  const MaterialData& material = look.material ? *look.material : plain;
  std::shared_ptr<GpuMesh> mesh = meshes_by_revision_.get(look.mesh.revision(), [&] {
    const std::uint64_t hash = content_hash(*look.mesh);
    return meshes_by_content_.get(hash,
                                  [&] { return std::make_shared<GpuMesh>(*look.mesh, hash); });
  });
  const BatchKey key(std::move(mesh), material, look.set);
  std::shared_ptr<Batch> batch =
      batches_.get(key, [&] { return std::make_shared<Batch>(key, textures_); });

  has_garbage_ = has_garbage_ || (look.batch && look.batch != batch);
  look.batch = std::move(batch);
  look.factors = factors_of(material);
  look.revision = current_revision(look);
  const bool solid = material.alpha_mode == AlphaMode::opaque;
  look.silhouette =
      mix_hash(key.mesh->hash(), solid ? 0 : mix_hash(look.revision, look.batch->live_version()));
}

bool Looks::refresh() {
  const std::uint64_t latest = latest_revision();
  const bool repainted = textures_.refresh_live();
  if (latest == revision_seen_ && !repainted) return false;
  if (latest != revision_seen_) textures_.refresh();
  bool any_reshaped = false;
  for (Look& look : looks_) {
    const std::uint64_t before = look.silhouette;
    if (look.users > 0 &&
        (look.revision != current_revision(look) || (repainted && look.batch->live_version() != 0)))
      prepare(look);
    look.reshaped = look.silhouette != before;
    any_reshaped = any_reshaped || look.reshaped;
  }
  revision_seen_ = latest;
  return any_reshaped;
}

void Looks::collect_garbage() {
  for (const std::uint32_t index : unused_) {
    Look& look = looks_[index];
    if (look.users > 0 || !look.batch) continue;
    by_ids_.erase({look.mesh.id(), look.material.id(), look.set});
    look = {};
    vacant_.push_back(index);
    has_garbage_ = true;
  }
  unused_.clear();
  if (!std::exchange(has_garbage_, false)) return;
  batches_.sweep();
  meshes_by_revision_.sweep();
  meshes_by_content_.sweep();
  textures_.refresh();
}

}  // namespace gnomon::detail
