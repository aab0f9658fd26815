#include "looks.hpp"

#include <algorithm>
#include <bit>

#include "gnomon/scene/detail/component_pool.hpp"

namespace gnomon::detail {
namespace {

std::uint64_t current_revision(const Look& look) {
  std::uint64_t latest = std::max(look.mesh.revision(), look.material.revision());
  if (!look.material) return latest;
  const Shading& shading = look.material->shading;
  for (const ShaderParameter& parameter : shading.parameters) {
    const auto* texture = std::get_if<Texture>(&parameter.value);
    if (texture != nullptr) latest = std::max(latest, texture->revision());
  }
  for (const auto map : material_maps)
    latest = std::max(latest, (*look.material.*map).texture.revision());
  return std::max(latest, shading.shader.revision());
}

}  // namespace

std::uint32_t Looks::acquire(const Model& model, const DrawnSet* set) {
  const std::tuple ids(model.mesh.id(), model.material.id(), set);
  auto found = by_ids_.find(ids);
  if (found == by_ids_.end()) {
    Look fresh{.mesh = model.mesh, .material = model.material, .set = set};
    prepare(fresh);
    if (vacant_.empty()) {
      vacant_.push_back(looks_.size());
      looks_.emplace_back();
    }
    found = by_ids_.emplace(ids, vacant_.back()).first;
    vacant_.pop_back();
    looks_[found->second] = std::move(fresh);
  }
  Look& look = looks_[found->second];
  if (look.revision != current_revision(look)) prepare(look);
  ++look.users;
  return found->second;
}

void Looks::release(std::uint32_t index) {
  if (--looks_[index].users == 0) unused_.push_back(index);
}

// Equal meshes share a copy, until one is changed while it is drawn. From then on that one has its
// own, which is refilled in place.
std::shared_ptr<GpuMesh> Looks::gpu_mesh_of(const Look& look) {
  const Mesh& mesh = look.mesh;
  const std::uint64_t revision = mesh.revision();
  if ((look.batch && look.mesh_revision != revision) || changing_meshes_.contains(mesh.id())) {
    std::shared_ptr<GpuMesh> copy = changing_meshes_.get(
        mesh.id(), [&] { return std::make_shared<GpuMesh>(*mesh, revision, true); });
    if (copy->hash() != revision) copy->assign(*mesh, revision);
    return copy;
  }
  return meshes_by_revision_.get(revision, [&] {
    const std::uint64_t hash = content_hash(*mesh);
    return meshes_by_content_.get(hash, [&] { return std::make_shared<GpuMesh>(*mesh, hash); });
  });
}

void Looks::prepare(Look& look) {
  static const MaterialData plain;
  const MaterialData& material = look.material ? *look.material : plain;
  const Shader& source = material.shading.shader;
  const auto shader = source ? shaders_.get(source, ShaderRole::material) : nullptr;
  const BatchKey key(gpu_mesh_of(look), material, look.set, shader ? shader->features() : 0);
  std::shared_ptr<Batch> batch =
      batches_.get(key, [&] { return std::make_shared<Batch>(key, textures_, shader); });

  has_garbage_ = has_garbage_ || (look.batch && look.batch != batch);
  look.batch = std::move(batch);
  look.factors = factors_of(material);
  look.revision = current_revision(look);
  look.mesh_revision = look.mesh.revision();
  const Vec3 half = key.mesh->bounds().at_rest().half_size();
  look.margin = has_any(key.features, feature::custom_displacement)
                    ? material.max_displacement.value_or(std::max({half.x, half.y, half.z}))
                    : 0;
  look.silhouette = silhouette_of(look);
}

std::uint64_t Looks::silhouette_of(const Look& look) const {
  const Batch& batch = *look.batch;
  const bool custom =
      has_any(batch.caster_features(), feature::custom_displacement | feature::custom_surface);
  const std::uint64_t of_mesh = batch.mesh().hash();
  if (!custom && !has_any(batch.caster_features(), feature::cut_out)) return of_mesh;
  const float time = custom && batch.shading()->shader().reads_time() ? time_ : 0;
  const std::uint64_t of_material = mix_hash(look.material.id(), look.revision);
  return mix_hash(mix_hash(mix_hash(of_mesh, of_material), batch.live_version()),
                  std::bit_cast<std::uint32_t>(time));
}

bool Looks::refresh(float time) {
  const std::uint64_t latest = latest_revision();
  const bool repainted = textures_.refresh_live();
  const bool aged = std::exchange(time_, time) != time && shaders_.any_reads_time();
  if (latest == revision_seen_ && !repainted && !aged) return false;
  if (latest != revision_seen_) {
    textures_.refresh();
    shaders_.refresh();
  }
  bool any_reshaped = false;
  for (Look& look : looks_) {
    const std::uint64_t before = look.silhouette;
    try {
      if (look.users > 0 && look.revision != current_revision(look)) prepare(look);
      if (look.users > 0) look.silhouette = silhouette_of(look);
    } catch (const Error&) {
      ++look.silhouette;  // Its nodes are read again, and `acquire` throws if one still uses it.
    }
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
  changing_meshes_.sweep();
  shaders_.refresh();
  textures_.refresh();
}

}  // namespace gnomon::detail
