#include "scene/primitives.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

#include "hash.hpp"
#include "work_counts.hpp"

namespace gnomon::detail {
namespace {

template <class Visit>
void for_each_resource(const Primitive& primitive, const Visit& visit) {
  visit(primitive.mesh);
  if (!primitive.material) return;
  visit(primitive.material);
  const MaterialData& material = *primitive.material;
  if (material.shading.shader) visit(material.shading.shader);
  for (const ShaderParameter& parameter : material.shading.parameters) {
    const auto* texture = std::get_if<Texture>(&parameter.value);
    if (texture != nullptr && *texture) visit(*texture);
  }
  for (const MaterialMap& map : material_map_table) {
    if (const Texture& texture = (material.*map.member).texture) visit(texture);
  }
}

std::uint64_t current_revision(const Primitive& primitive) {
  std::uint64_t latest = 0;
  for_each_resource(primitive,
                    [&](const auto& resource) { latest = std::max(latest, resource.revision()); });
  return latest;
}

bool is_glossy(const MaterialData& material, Features features) {
  return !has_any(features, feature::unlit) &&
         (material.roughness < matte_roughness || material.metallic_roughness_map.texture ||
          has_any(features, feature::clearcoat | feature::custom_surface));
}

bool casts_by_time(const Batch& batch) {
  return has_any(batch.caster_features(), feature::custom_shading) &&
         batch.shading()->shader().compiled->reads_time();
}

}  // namespace

std::uint32_t Primitives::acquire(const Model& model, const DrawnSet* set,
                                  const Treatment& treatment) {
  const std::tuple ids(model.mesh.id(), model.material.id(), set, treatment);
  auto found = by_ids_.find(ids);
  if (found == by_ids_.end()) {
    if (vacant_.empty()) {
      vacant_.push_back(primitives_.size());
      primitives_.emplace_back();
    }
    found = by_ids_.emplace(ids, vacant_.back()).first;
    vacant_.pop_back();
    primitives_[found->second] = {
        .mesh = model.mesh, .material = model.material, .set = set, .treatment = treatment};
    unused_.push_back(found->second);  // In case preparing it throws.
  }
  const std::uint32_t index = found->second;
  if (primitives_[index].revision != current_revision(primitives_[index])) prepare(index);
  ++primitives_[index].users;
  return index;
}

void Primitives::release(std::uint32_t index) {
  assert(primitives_[index].users > 0);
  if (--primitives_[index].users == 0) unused_.push_back(index);
}

std::uint32_t Primitives::pin(const Model& model, const DrawnSet* set, const Treatment& treatment) {
  const std::uint32_t index = acquire(model, set, treatment);
  if (!pinned_.insert(index).second) release(index);
  return index;
}

void Primitives::unpin_all() {
  for (const std::uint32_t index : pinned_) release(index);
  pinned_.clear();
}

void Primitives::prepare(std::uint32_t index) {
  ++work_counts().primitives_prepared;
  ++revision_;
  Primitive& primitive = primitives_[index];
  std::vector<std::uint64_t> ids;
  for_each_resource(primitive, [&](const auto& resource) {
    ResourceAccess::watch(resource);
    ids.push_back(resource.id());
  });
  set_dependencies(index, std::move(ids));

  static const MaterialData plain;
  const MaterialData& material = primitive.material ? *primitive.material : plain;
  const Shader& source = material.shading.shader;
  const auto shader = source ? resources_.shader(source, ShaderRole::material) : nullptr;
  primitive.mesh_copy = resources_.mesh(primitive.mesh);
  // An edit may have taken them away. Its nodes are then read again, and get another treatment.
  const std::size_t scalars = primitive.treatment.mesh_scalars;
  if (primitive.treatment.scalars && primitive.set == nullptr &&
      scalars < primitive.mesh->scalars.size())
    primitive.mesh_copy->mesh->upload_scalars(*primitive.mesh, scalars);
  const std::shared_ptr<GpuMesh>& mesh = primitive.mesh_copy->mesh;
  const BatchKey key(*mesh, material, primitive.set, shader ? shader->compiled->features() : 0,
                     primitive.treatment);
  const std::shared_ptr<Batch> batch =
      batches_.get(key, [&] { return std::make_unique<Batch>(key, resources_, variants_); });
  batch->refresh(resources_);

  primitive.batched = batched_meshes_.get({batch.get(), mesh.get()}, [&] {
    return std::make_unique<BatchedMesh>(BatchedMesh{batch, mesh});
  });
  primitive.features = key.features;
  primitive.triangles = mesh->triangle_count(0);
  const MaterialFactors factors = factors_of(material);
  if (primitive.users > 0 && (primitive.factors != factors || primitive.uv != key.uv))
    recolored_.push_back(index);
  primitive.factors = factors;
  primitive.uv = key.uv;
  primitive.revision = current_revision(primitive);
  set_glossy(primitive, is_glossy(material, key.features));
  const Vec3 half = mesh->bounds().at_rest().half_size();
  primitive.margin = has_any(key.features, feature::custom_displacement)
                         ? material.max_displacement.value_or(std::max({half.x, half.y, half.z}))
                         : 0;
  primitive.bounds = mesh->bounds().at_rest().grown(primitive.margin);
  primitive.caster_hash = caster_hash_of(primitive);
  const bool has_holes =
      has_any(batch->caster_features(), feature::cut_out | feature::custom_shading);
  if (casts_by_time(*batch) || (has_holes && batch->has_live_texture())) {
    animated_casters_.insert(index);
  } else {
    animated_casters_.erase(index);
  }
}

void Primitives::set_glossy(Primitive& primitive, bool glossy) {
  glossy_count_ += (glossy ? 1 : 0) - (std::exchange(primitive.glossy, glossy) ? 1 : 0);
}

void Primitives::set_dependencies(std::uint32_t index, std::vector<std::uint64_t> ids) {
  std::vector<std::uint64_t>& known = primitives_[index].resource_ids;
  if (ids == known) return;
  for (const std::uint64_t id : known) dependents_.erase({id, index});
  for (const std::uint64_t id : ids) dependents_.emplace(id, index);
  known = std::move(ids);
}

std::uint64_t Primitives::caster_hash_of(const Primitive& primitive) const {
  const Batch& batch = primitive.batch();
  const std::uint64_t of_mesh = mix_hash(primitive.gpu_mesh().hash(), primitive.treatment.hash());
  if (!has_any(batch.caster_features(), feature::cut_out | feature::custom_shading)) return of_mesh;
  const std::uint64_t of_material = mix_hash(primitive.material.id(), primitive.revision);
  return mix_hash(mix_hash(mix_hash(of_mesh, of_material), batch.live_version()),
                  std::bit_cast<std::uint32_t>(casts_by_time(batch) ? time_ : 0));
}

void Primitives::refresh_one(std::uint32_t index) {
  Primitive& primitive = primitives_[index];
  if (primitive.users == 0) return;
  const std::uint64_t before = primitive.caster_hash;
  try {
    if (primitive.revision != current_revision(primitive)) prepare(index);
    primitive.caster_hash = caster_hash_of(primitive);
  } catch (const Error&) {
    ++primitive
          .caster_hash;  // Its nodes are read again, and `acquire` throws if one still uses it.
  }
  if (primitive.caster_hash != before) reshaped_.push_back(index);
}

std::span<const std::uint32_t> Primitives::refresh(float time) {
  time_ = time;
  resources_.textures().refresh_live();
  // Gathered first, since preparing a primitive changes the sets.
  stale_.assign(animated_casters_.begin(), animated_casters_.end());
  if (const std::vector<std::uint64_t>* ids = log_.read()) {
    changed_.assign(ids->begin(), ids->end());
    std::ranges::sort(changed_);
    changed_.erase(std::unique(changed_.begin(), changed_.end()), changed_.end());
    for (const std::uint64_t id : changed_) {
      for (auto next = dependents_.lower_bound({id, 0});
           next != dependents_.end() && next->first == id; ++next) {
        stale_.push_back(next->second);
      }
    }
  } else {
    for (std::uint32_t index = 0; index < primitives_.size(); ++index) stale_.push_back(index);
  }
  reshaped_.clear();
  for (const std::uint32_t index : stale_) refresh_one(index);
  return reshaped_;
}

void Primitives::collect_garbage() {
  for (const std::uint32_t index : unused_) {
    Primitive& primitive = primitives_[index];
    if (primitive.users > 0 || !primitive.mesh) continue;
    by_ids_.erase(
        {primitive.mesh.id(), primitive.material.id(), primitive.set, primitive.treatment});
    set_dependencies(index, {});
    animated_casters_.erase(index);
    set_glossy(primitive, false);
    primitive = {};
    vacant_.push_back(index);
  }
  unused_.clear();
  recolored_.clear();
}

Features Primitives::features() const {
  Features all = when(glossy_count_ > 0, feature::glossy);
  for (const auto& [variant, use] : variants_) all |= variant.features;
  return all;
}

bool Primitives::admit_variants() {
  bool any = false;
  for (auto& [variant, use] : variants_) any = !std::exchange(use.admitted, true) || any;
  return any;
}

}  // namespace gnomon::detail
